// The abbreviation under review, with what is needed to judge it.

import { isNoAbbreviation, scoreText, tickOf } from "./cards.js";
import { loadDetails, loadUses } from "./details.js";
import { byId, element, span } from "./dom.js";
import { language, text } from "./text.js";

const mostReasons = 4;
const mostExamples = 3;
let shown; // the draft on show, and as much of its details and uses as has come

// Draws the card at once, and again when its details and its uses have come.
export async function drawCard(draft, handlers) {
  byId("card").hidden = !draft.card;
  byId("accept-label").textContent = draft.ticked.length > 1 ? text("acceptSome", draft.ticked.length) : text("accept");
  if (shown?.draft !== draft) {
    shown = { draft };
    document.querySelector("main").scrollTop = 0;
  }
  if (!draft.card) return;
  const mine = shown;
  const draw = () => mine === shown && drawParts(mine, handlers);
  draw();
  if (mine.details) return;
  loadUses(draft.card)?.then((uses) => Object.assign(mine, { uses }) && draw());
  mine.details = await loadDetails(draft.card);
  draw();
}

function drawParts({ draft, details, uses }, handlers) {
  const { card, pointed } = draft;
  byId("short").textContent = card.short;
  byId("facts").replaceChildren(...[
    isNoAbbreviation(card) && span("chip rejected", `✗ ${text("noAbbreviation")}`),
    span("", text("articles", card.docs)),
    card.asked > 0 && span("", text("asked", card.asked)),
    noteOn(card.decisions.find((d) => !d.full)),
  ].filter(Boolean));

  const senses = Map.groupBy(card.candidates, (c) => c.sense).values();
  byId("senses").replaceChildren(...senses.map((sense) => {
    const [head, ...wordings] = sense.map((candidate) => candidateItem(draft, candidate, handlers));
    return element("ul", {}, head, fullExample(details?.candidates[sense[0].key]?.examples[0], card), ...wordings);
  }));

  const own = details?.candidates[pointed?.key];
  const stored = details?.examples ?? [];
  const hasBoth = (e) => [card.short, pointed.full].every((form) => sentenceOf(e).includes(form));
  const both = uses?.both[pointed?.key] ?? (pointed ? [...stored, ...(own?.examples ?? [])].filter(hasBoth) : []);
  const others = distinct([...both, ...stored, ...(uses?.any ?? [])]).filter((e) => !both.includes(e));
  fill("both", text("withBoth", pointed?.full ?? ""), distinct(both).map((e) => exampleItem(e, e.form === pointed.full ? card.short : pointed.full)));
  fill("short", text(both.length ? "otherUses" : "uses"), others.slice(0, mostExamples).map((e) => exampleItem(e, pointed?.full)));

  const stop = own?.stoppedBy ? [element("li", {}, element("small", {}, text("stoppedBy", own.stoppedBy[language()])))] : [];
  byId("reasons-heading").textContent = text("reasons", pointed?.full ?? "");
  byId("reasons").replaceChildren(...reasonItems(own?.reasons ?? []), ...stop);
  byId("synonyms").textContent = own?.synonyms.length ? text("synonyms", own.synonyms.join("、")) : "";
  byId("reasons").parentElement.hidden = !byId("reasons").children.length && !byId("synonyms").textContent;
}

function fill(name, heading, items) {
  byId(`${name}-heading`).textContent = heading;
  byId(`${name}-examples`).replaceChildren(...items);
  byId(`${name}-examples`).parentElement.hidden = !items.length;
}

const sentenceOf = ({ before, form, after }) => before + form + after;

const distinct = (examples) => examples.filter((e, i) => examples.findIndex((other) => sentenceOf(other) === sentenceOf(e)) === i);

const noteOn = (decision) => decision?.note && span("note", text("note", decision.note));

function candidateItem(draft, candidate, { onTick, onKind }) {
  const place = draft.candidates.indexOf(candidate) + 1;
  const { review, source } = candidate;
  const state = review !== "unreviewed" ? span(review, `${tickOf(review)} ${text(review)}`) : candidate.listed ? span("listed", text("listed")) : "";
  const kept = [...candidate.full].map((char, i) => (candidate.kept?.includes(i) ? element("mark", {}, char) : char));
  const kind = element("button", { className: "chip", title: text("otherKindHelp"), tabIndex: -1, onclick: () => onKind(candidate) }, text(draft.kindOf(candidate)));
  return element("li", { className: candidate === draft.pointed ? "candidate pointed" : "candidate" },
    element("label", {},
      place <= 9 ? element("kbd", {}, String(place)) : "",
      element("input", { type: "checkbox", checked: draft.isTicked(candidate), onchange: () => onTick(candidate) }),
      span("full corpus", ...kept)),
    state, source === "inferred" || (source === "manual" && candidate.score) ? "" : element("small", {}, text(source)), kind,
    element("small", { className: "counts", title: text("countsTitle") }, `${candidate.bothDocs} / ${candidate.fullDocs}`),
    span("score", scoreText(candidate)),
    noteOn(draft.card.decisions.find((d) => d.key.toLowerCase() === candidate.key.toLowerCase())) || "");
}

// The line is there before its example comes, so that the candidates below it do not move.
function fullExample(example, card) {
  return Object.assign(example ? exampleItem(example, card.short, 10) : element("li"), { className: "full-example corpus" });
}

// A sentence is cut to what a glance takes in. Pointing at it shows the rest.
function exampleItem(example, otherForm, width = 22) {
  const underlined = (part) => (otherForm ? part.split(otherForm).flatMap((piece, i) => (i ? [element("u", {}, otherForm), piece] : piece)) : [part]);
  const [before, after] = [[...example.before], [...example.after]];
  return element("li", { title: `${sentenceOf(example)}\n${example.article}` },
    ...underlined(before.length > width ? `…${before.slice(-width).join("")}` : example.before),
    element("mark", {}, example.form),
    ...underlined(after.length > width ? `${after.slice(0, width).join("")}…` : example.after),
    element("small", {}, [example.date, example.category].filter(Boolean).join(" · ")));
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
