// Turns keys and clicks into moves and decisions, and keeps the page's parts in step.

import { get, postDecisions } from "./api.js";
import { drawCard, loadDetails } from "./card.js";
import { byId } from "./dom.js";
import { openDownloads } from "./download.js";
import { drawHistogram } from "./histogram.js";
import { addPairs, familyOf, findPair, inBand, inScope, queueFor, replacePairs, rivalsOf, stateOf } from "./pairs.js";
import { Queue } from "./queue.js";
import { language, setLanguage, text } from "./text.js";

const form = byId("filters");
const queue = new Queue(pick);
// Each step holds the pair that was on show and the decisions that take the step back.
const history = JSON.parse(sessionStorage.getItem("history") ?? "[]");
let list, filters;
let band = [0, 1];

// Actions run one after another, so that a key pressed during a save is not lost. A failure
// drops those that wait: they were meant for the pairs after the one that is still on show.
let waiting = Promise.resolve();
let failures = 0;

function run(action) {
  const failuresBefore = failures;
  waiting = waiting.then(async () => {
    if (failures !== failuresBefore) return;
    try {
      await action();
    } catch (error) {
      failures++;
      showError(error);
    }
    if (filters) draw();
  });
}

function showError(error) {
  Object.assign(byId("error"), { textContent: error.message, hidden: false });
}

function say(message, className = "") {
  Object.assign(byId("status"), { textContent: message, className });
}

function drawProgress() {
  const scope = inScope({ ...filters, searchKey: "" }); // a search is a detour, so it leaves the progress alone
  const counts = { accepted: 0, rejected: 0, unreviewed: 0, nearMiss: 0 };
  for (const p of scope) if (inBand(p, band)) counts[stateOf(p)]++;
  const done = counts.accepted + counts.rejected;
  const total = done + counts[filters.review === "nearMiss" ? "nearMiss" : "unreviewed"];
  byId("progress").textContent = text("progress", done, total, counts.accepted, counts.rejected);
  Object.assign(byId("progress-bar"), { max: total || 1, value: done });
  drawHistogram(scope, list.threshold, band, (picked) => run(() => pickBand(picked)));
}

function draw() {
  const pair = queue.current;
  drawProgress();
  queue.show();
  drawCard(pair, pick).catch(showError);
  queue.pairs.slice(queue.index + 1, queue.index + 3).forEach(loadDetails);
  const skipped = queue.pairs.filter((p) => stateOf(p) === "unreviewed").length;
  const end = !queue.pairs.length ? text("nothing") : skipped ? text("endWithSkipped", skipped) : text("end");
  Object.assign(byId("empty"), { textContent: end, hidden: Boolean(pair) });
  for (const button of document.querySelectorAll("[data-action]")) {
    button.disabled = button.dataset.action === "undo" ? !history.length : !pair && !(skipped && button.dataset.action === "next");
  }
}

async function applyFilters() {
  const { search, review, order, kind, source, minDocs } = Object.fromEntries(new FormData(form));
  const searchKey = search.trim() && (await get("key", { text: search }));
  filters = { searchKey, review, order, kind, source, minDocs: Number(minDocs), onlyNew: form.elements.new.checked, band };
  queue.pairs = queueFor(filters);
  queue.index = 0;
  stopEditing();
}

function pickBand(picked) {
  band = String(picked) === String(band) ? [0, 1] : picked;
  const { review } = form.elements;
  if (review.value === "unreviewed" && band[1] <= list.threshold) review.value = "nearMiss";
  else if (review.value === "nearMiss" && band[1] > list.threshold && band[0] >= list.threshold) review.value = "unreviewed";
  return applyFilters();
}

function pick(pair) {
  run(() => {
    stopEditing();
    queue.moveTo(pair);
  });
}

// Nothing on the page changes until the server says that the decisions are on disk.
async function save(decisions) {
  say(text("saving"));
  let answer;
  try {
    answer = await postDecisions(decisions);
  } catch (error) {
    say("");
    throw new Error(text("notSaved", error.message), { cause: error });
  }
  byId("error").hidden = true;
  for (const [shortKey, pairs] of Object.entries(answer.pairs)) replacePairs(shortKey, pairs);
  queue.keepOnly((p) => !Object.hasOwn(answer.pairs, p.shortKey) || findPair(p.shortKey, p.fullKey) === p);
  return answer.undo;
}

function storeHistory() {
  sessionStorage.setItem("history", JSON.stringify(history.slice(-500)));
}

const decision = (pair, review, changes) => ({ short: pair.short, full: pair.full, review, kind: pair.kind, ...changes });

// Saves decisions about the current pair as one step, and moves on.
async function decide(...decisions) {
  const pair = queue.current;
  const undo = await save(decisions);
  history.push({ shortKey: pair.shortKey, fullKey: pair.fullKey, undo });
  storeHistory();
  const { short, review } = decisions.at(-1);
  say(`${text(review)}: ${short} = ${decisions.filter((d) => d.review === review).map((d) => d.full).join("、")}`, review);
  // In a queue of undecided pairs, pass those that were decided out of turn.
  const undecidedOnly = !filters.searchKey && ["unreviewed", "nearMiss"].includes(filters.review);
  if (review !== "unreviewed") queue.advance((p) => !undecidedOnly || p.review === "unreviewed");
}

async function undo() {
  const step = history.at(-1);
  if (!step) return;
  await save(step.undo);
  history.pop();
  storeHistory();
  say(`${text("undone")}: ${step.undo[0].short} = ${step.undo[0].full}`);
  const pair = findPair(step.shortKey, step.fullKey);
  if (pair) queue.moveTo(pair);
}

// Goes to the next pair, and from the end back to the first that was skipped.
function next() {
  if (queue.current) return queue.moveBy(1);
  const skipped = queue.pairs.find((p) => stateOf(p) === "unreviewed");
  if (skipped) queue.moveTo(skipped);
}

function startSearching() {
  byId("search").focus();
  byId("search").select();
}

function startEditing(pair) {
  byId("full").hidden = true;
  byId("edit").hidden = false;
  byId("edit-full").value = pair.full;
  byId("edit-full").focus();
}

function stopEditing() {
  byId("edit-full").blur();
  byId("edit").hidden = true;
  byId("full").hidden = false;
}

// Rejects the pair and accepts its abbreviation with another full form.
async function correct(pair, full) {
  const same = (await get("key", { text: full })) === pair.fullKey;
  await decide(...(same ? [] : [decision(pair, "rejected")]), decision(pair, "accepted", { full }));
  stopEditing();
}

const onPair = (action) => () => queue.current && action(queue.current);

const actions = {
  accept: onPair((pair) => decide(decision(pair, "accepted"))),
  reject: onPair((pair) => decide(decision(pair, "rejected"))),
  acceptAll: onPair((pair) => decide(...familyOf(pair).map((p) => decision(p, "accepted")))),
  rejectAll: onPair((pair) => decide(...familyOf(pair).map((p) => decision(p, "rejected")))),
  otherKind: onPair((pair) => decide(decision(pair, "accepted", { kind: pair.kind === "name" ? "term" : "name" }))),
  clear: onPair((pair) => pair.review !== "unreviewed" && decide(decision(pair, "unreviewed"))),
  edit: onPair(startEditing),
  previous: () => queue.moveBy(-1),
  next,
  undo,
};

const takeRival = (digit) => onPair((pair) => {
  const rival = rivalsOf(pair)[digit - 1];
  return rival && decide(decision(pair, "rejected"), decision(rival, "accepted"));
});

const moves = { s: "next", j: "next", arrowdown: "next", k: "previous", arrowup: "previous" };
const commands = { a: "accept", r: "reject", g: "acceptAll", x: "rejectAll", t: "otherKind", c: "clear", e: "edit", u: "undo" };

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || document.querySelector("dialog[open]")) return;
  if (event.target.matches("input:not([type=checkbox]), select")) {
    if (event.key !== "Escape" && !(event.key === "Enter" && event.target.form === form)) return;
    event.target.blur();
    return stopEditing();
  }
  // With a Chinese input method on, a key may have no value, but it still has a place.
  const key = (event.key === "Process" ? event.code.replace(/^(Key|Digit)/, "") : event.key).toLowerCase();
  let action;
  if (key === "/") startSearching();
  else if (key === "?") byId("help").showModal();
  else if (key in moves) action = actions[moves[key]];
  else if (event.repeat) return; // a key held down must not decide pairs unseen
  else if (key in commands) action = actions[commands[key]];
  else if (/^[1-9]$/.test(key)) action = takeRival(Number(key));
  else return;
  event.preventDefault();
  if (action) act(action);
}

function act(action) {
  run(() => {
    stopEditing();
    return action();
  });
}

function listen() {
  document.addEventListener("keydown", onKey);
  // A menu or button that kept the focus would take the next key for itself.
  document.addEventListener("change", (event) => event.target.matches("select, [type=checkbox]") && event.target.blur());
  for (const button of document.querySelectorAll("[data-action]")) button.onclick = () => act(actions[button.dataset.action]);
  form.oninput = (event) => event.isComposing || run(applyFilters);
  form.addEventListener("compositionend", () => run(applyFilters));
  form.onsubmit = (event) => event.preventDefault();
  byId("full").onclick = () => act(actions.edit);
  byId("edit").onsubmit = (event) => {
    event.preventDefault();
    const [pair, full] = [queue.current, byId("edit-full").value.trim()];
    run(() => pair === queue.current && correct(pair, full));
  };
  byId("language").onchange = (event) => run(() => {
    setLanguage(event.target.value);
    say("");
  });
  byId("open-help").onclick = () => byId("help").showModal();
  byId("open-download").onclick = () => run(() => openDownloads(list.formats));
}

async function start() {
  list = await get("list");
  addPairs(list.pairs);
  byId("list-name").textContent = list.name;
  document.title = `${list.name} – suoxie`;
  const { review, kind, source, minDocs, minScore } = list.filter;
  for (const [name, value] of Object.entries({ review: review || "unreviewed", kind, source, minDocs })) form.elements[name].value = value;
  form.elements.new.checked = list.filter.new;
  band = [minScore, 1];
  await applyFilters();
  listen();
  get("near-misses").then((pairs) => run(() => {
    addPairs(pairs);
    document.body.dataset.loaded = "";
    return filters.review === "nearMiss" && applyFilters();
  }), showError);
}

setLanguage(language());
run(start);
