// The pair under review, with what is needed to judge it.

import { get } from "./api.js";
import { byId, element, span } from "./dom.js";
import { familyOf, rivalsOf, scoreOf, stateOf, tickOf } from "./pairs.js";
import { language, text } from "./text.js";

const mostReasons = 6;
const cachedDetails = 200;
const details = new Map();
let shown;

export function loadDetails(pair) {
  if (!details.has(pair)) {
    if (details.size >= cachedDetails) details.delete(details.keys().next().value);
    const loading = get("details", { short: pair.shortKey, full: pair.fullKey });
    details.set(pair, loading);
    loading.catch(() => details.delete(pair)); // drawCard reports it, and the next call tries again
  }
  return details.get(pair);
}

// Draws the pair at once, and its details when they have come.
export async function drawCard(pair, onPick) {
  const changed = pair !== shown;
  shown = pair;
  byId("card").hidden = !pair;
  byId("other-kind").textContent = text(pair?.kind === "name" ? "acceptAsTerm" : "acceptAsName");
  if (!pair) return;
  byId("short").textContent = pair.short;
  byId("full").replaceChildren(...marked(pair));
  byId("short-heading").textContent = text("articlesWith", pair.short, pair.shortDocs);
  byId("full-heading").textContent = text("articlesWith", pair.full, pair.fullDocs);
  drawFacts(pair);
  fill("rivals", rivalsOf(pair).map((rival, i) => rivalItem(rival, i + 1, onPick)), "noRivals");
  const family = familyOf(pair).length;
  byId("family").hidden = family === 1;
  byId("accept-all").textContent = text("acceptAll", family);
  byId("reject-all").textContent = text("rejectAll", family);
  if (changed) {
    for (const id of ["short-examples", "full-examples", "reasons", "synonyms"]) byId(id).replaceChildren();
    document.querySelector("main").scrollTop = 0;
  }

  const d = await loadDetails(pair);
  if (pair !== shown) return;
  fill("short-examples", d.shortExamples.map((e) => exampleItem(e, pair.full)), "noExamples");
  fill("full-examples", d.fullExamples.map((e) => exampleItem(e, pair.short)), "noExamples");
  const stop = d.stoppedBy ? [element("li", { className: "rejected" }, text("stoppedBy", d.stoppedBy[language()]))] : [];
  fill("reasons", [...stop, ...reasonItems(d.reasons)], "noReasons");
  byId("synonyms").textContent = d.synonyms.length ? text("synonyms", d.synonyms.join("、")) : "";
}

function fill(id, items, ifNone) {
  byId(id).replaceChildren(...(items.length ? items : [element("li", {}, element("small", {}, text(ifNone)))]));
}

// The full form with the characters that the abbreviation keeps marked.
function marked(pair) {
  return [...pair.full].map((char, i) => (pair.kept?.includes(i) ? element("mark", {}, char) : char));
}

function drawFacts(pair) {
  const state = stateOf(pair);
  byId("facts").replaceChildren(...[
    state !== "unreviewed" && span(`chip ${state}`, `${tickOf(pair)} ${text(state)}`),
    pair.score && span("chip", text("score", scoreOf(pair))),
    span("chip", text(pair.kind)),
    pair.source !== "inferred" && span("chip", text(pair.source)),
    pair.ambiguous && span("chip", text("ambiguous")),
    pair.score && span("", text("counts", pair.bothDocs, pair.addedDocs)),
  ].filter(Boolean));
}

// A sentence is cut to what a glance takes in. Pointing at it shows the rest.
function exampleItem({ before, form, after, article, date, category }, otherForm) {
  const underlined = (part) => part.split(otherForm).flatMap((piece, i) => (i ? [element("u", {}, otherForm), piece] : piece));
  return element("li", { title: `${before}${form}${after}\n${article}` },
    ...underlined(before.replace(/^.+(.{24})$/su, "…$1")), element("mark", {}, form), ...underlined(after.replace(/^(.{20}).{2,}$/su, "$1…")),
    element("small", {}, [date, category].filter(Boolean).join(" · ")));
}

function rivalItem(rival, digit, onPick) {
  return element("li", {}, element("button", { className: stateOf(rival), onclick: () => onPick(rival) },
    element("kbd", {}, String(digit)), span("corpus", ...marked(rival), " ", tickOf(rival)),
    element("small", {}, text(stateOf(rival))), span("score", scoreOf(rival))));
}

// The heaviest reasons, those in favour first.
function reasonItems(reasons) {
  const heaviest = Math.max(1, ...reasons.map((r) => Math.abs(r.weight)));
  return reasons.slice(0, mostReasons).sort((a, b) => b.weight - a.weight).map(({ words, value, weight }) => {
    const side = weight >= 0 ? "accepted" : "rejected";
    const bar = span(side);
    bar.style.width = `${(100 * Math.abs(weight)) / heaviest}%`;
    return element("li", { title: Number(value.toFixed(2)) }, span(`weight ${side}`, (weight >= 0 ? "+" : "−") + Math.abs(weight).toFixed(1)), span("track", bar),
      span("", words[language()]));
  });
}
