// Carries out the reviewer's actions, and keeps the page's parts in step.

import { get } from "./api.js";
import { drawCard } from "./card.js";
import { edition, findCardInAnyCase, formsOf, inBand, inScope, isEmpty, isNoAbbreviation, likeness, queueFor, search, setCards } from "./cards.js";
import { forgetUses, loadDetails, prepareUses } from "./details.js";
import { byId } from "./dom.js";
import { openDownloads } from "./download.js";
import { Draft } from "./draft.js";
import { openEditor } from "./editor.js";
import { drawHistogram } from "./histogram.js";
import { listenToKeys } from "./keys.js";
import { clearMessages, say, showError, showNotice } from "./messages.js";
import { Queue } from "./queue.js";
import { canUndo, save, undo } from "./saving.js";
import { language, setLanguage, text } from "./text.js";

const pollMilliseconds = 2000;
// For so long after an update has changed the card on show, a key was meant for the old one.
const surpriseMilliseconds = 1000;

const form = byId("filters");
const queue = new Queue((card) => run(() => goTo(card)));
let list, filters;
let band = [0, 1];
let draft = new Draft();
// During a search: its folded forms, whether it found them exactly, and the card to return to.
let searching;
let deafUntil = 0;
let progressDrawn;

// Actions run one after another, so that a key pressed during a save is not lost. A failure
// drops those that wait: they were meant for the cards after the one that is still on show.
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
      if (error.card) goTo(error.card);
      showError(error);
    }
    if (filters) draw();
  });
}

function drawProgress() {
  const state = JSON.stringify([edition, filters, language()]);
  if (state === progressDrawn) return;
  progressDrawn = state;
  const scope = inScope(filters);
  const cards = scope.filter((card) => inBand(card, band));
  let [whole, left, settled] = [0, 0, 0];
  for (const card of cards) {
    whole += card.firstGain;
    left += card.gain;
    settled += !card.open;
  }
  const done = whole ? 1 - left / whole : settled / cards.length || 0;
  byId("progress").textContent = text("progress", Math.floor(100 * done + 1e-9), settled);
  byId("progress-bar").value = done;
  drawHistogram(scope, list.threshold, band, (picked) => run(() => pickBand(picked)));
}

function renewDraft() {
  const card = queue.current;
  if (card === draft.card && (!card || card.candidates === draft.candidates)) return;
  const sought = (c) => likeness(card, c, searching.forms);
  draft = new Draft(card, searching && card?.candidates.toSorted((a, b) => sought(b) - sought(a))[0]);
}

const cardHandlers = {
  onTick: (candidate) => run(() => draft.candidates.includes(candidate) && draft.tick(candidate)),
  onKind: (candidate) => run(() => draft.candidates.includes(candidate) && draft.switchKind(candidate)),
};

function draw() {
  const card = queue.current;
  renewDraft();
  drawProgress();
  queue.show();
  prepareUses(queue.cards.slice(queue.index, searching ? queue.index + 1 : undefined));
  // Examples that cannot be loaded must not hide that a decision was not saved.
  drawCard(draft, cardHandlers).catch((error) => byId("error").hidden && showError(error));
  queue.cards.slice(queue.index + 1, queue.index + 3).forEach(loadDetails);

  const skipped = queue.cards.filter((c) => c.open).length;
  const end = !queue.cards.length ? text(searching ? "notFound" : "nothing") : skipped ? text("endWithSkipped", skipped) : text("end");
  Object.assign(byId("empty"), { textContent: end, hidden: Boolean(card) });
  Object.assign(byId("offer"), { textContent: text("offer", form.elements.search.value), hidden: !searching || searching.exact });
  for (const label of document.querySelectorAll(".only-new")) label.textContent = list.filter.since ? text("since", list.filter.since) : text("onlyNew");
  const enabled = { undo: canUndo(), add: true, next: card || skipped, accept: draft.ticked.length };
  for (const button of document.querySelectorAll("[data-action]")) button.disabled = !(enabled[button.dataset.action] ?? card);
}

async function applyFilters() {
  const { search: query, show, order, kind, source, minDocs } = Object.fromEntries(new FormData(form));
  filters = { show, order, kind, source, minDocs: Number(minDocs), onlyNew: form.elements.new.checked, band };
  const back = searching ? searching.back : queue.current;
  const forms = formsOf(query).length ? formsOf((await get("key", { text: query })).toLowerCase()) : [];
  if (forms.length) {
    const { cards, exact } = search(forms);
    searching = { forms, exact, back };
    queue.fill(cards);
  } else {
    queue.fill(queueFor(filters), searching && back);
    searching = undefined;
  }
  draft = new Draft();
  clearMessages();
}

function pickBand(picked) {
  band = String(picked) === String(band) ? [0, 1] : picked;
  return applyFilters();
}

function goTo(card) {
  if (isEmpty(card)) queue.remove(card);
  else queue.moveTo(card);
  clearMessages();
}

function moveBy(step) {
  queue.moveBy(step);
  clearMessages();
}

// Goes to the next card, and from the end back to the first that was skipped.
function next() {
  const skipped = !queue.current && queue.cards.find((c) => c.open);
  if (skipped) goTo(skipped);
  else moveBy(1);
}

function sayOutcome(card) {
  const fulls = (review) => card.candidates.filter((c) => c.review === review).map((c) => c.full).join("、");
  const review = fulls("accepted") ? "accepted" : "rejected";
  say(isNoAbbreviation(card) ? text("outcome", text("noAbbreviation"), card.short) : text("outcome", text(review), `${card.short} = ${fulls(review)}`), review);
}

// Saves a revision of the card on show, and moves on.
async function settle(revision) {
  sayOutcome(await save(draft.card.key, revision));
  if (searching) return;
  // In a queue of open cards, pass those that were settled out of turn.
  const openOnly = ["open", "unreviewed", "nearMiss"].includes(filters.show);
  queue.advance((card) => !openOnly || card.open);
}

const rejections = (candidates) => candidates.map((c) => ({ full: c.full, verdict: "rejected" }));

function type(pair) {
  const opened = draft;
  openEditor(pair, (typed) => run(async () => {
    try {
      const folded = await get("key", { text: typed.short });
      const key = folded === opened.card?.key ? folded : (findCardInAnyCase(folded)?.key ?? folded);
      if (key === opened.card?.key && opened === draft) return await settle({ changes: draft.changes, typed });
      const card = await save(key, { typed });
      goTo(card);
      sayOutcome(card);
    } catch (error) {
      type(typed); // what was typed is not lost
      throw error.cause ? error : new Error(text("notSaved", error.message));
    } finally {
      if (searching) searching.exact = search(searching.forms).exact;
    }
  }));
}

function addSought() {
  const [short = "", ...full] = formsOf(form.elements.search.value);
  type({ short, full: full.join(" "), kind: "name" });
}

const onCard = (action) => (place) => draft.card && action(draft.candidates[place]);
const onPointed = (action) => () => draft.pointed && action(draft.pointed);

const actions = {
  accept: onCard(() => (draft.ticked.length ? settle({ changes: draft.changes }) : say(text("tickFirst")))),
  take: onCard((candidate) => {
    if (!candidate) return;
    draft.tick(candidate, true);
    return actions.accept();
  }),
  tick: onCard((candidate) => candidate && draft.tick(candidate)),
  reject: onPointed(() => settle({ changes: rejections(draft.candidates) })),
  noAbbreviation: onCard(() => settle({ changes: rejections([...draft.candidates.filter((c) => c.review === "accepted"), { full: "" }]) })),
  otherKind: onPointed((candidate) => draft.switchKind(candidate)),
  pointBack: onPointed(() => draft.pointBy(-1)),
  pointOn: onPointed(() => draft.pointBy(1)),
  edit: onPointed((c) => type({ short: draft.card.short, full: c.full, kind: draft.kindOf(c), replaces: c.full })),
  add: () => (searching && !searching.exact ? addSought() : type({ short: draft.card?.short ?? "", full: "", kind: draft.pointed?.kind ?? "name" })),
  clear: onCard(async () => {
    if (!draft.card.decisions.length) return;
    const { key, short } = draft.card;
    goTo(await save(key, { restore: [] }));
    say(text("outcome", text("cleared"), short));
  }),
  async undo() {
    if (!canUndo()) return;
    const card = await undo();
    goTo(card);
    say(text("outcome", text("undone"), card.short));
  },
  previous: () => moveBy(-1),
  next,
  help: () => byId("help").showModal(),
  searched: () => searching && !queue.cards.length && addSought(),
  endSearch() {
    form.elements.search.value = "";
    return searching && applyFilters();
  },
};

function act(name, place) {
  if (name === "search") {
    // At once, or the first letters typed would be taken for keys.
    byId("search").focus();
    byId("search").select();
  } else if (performance.now() >= deafUntil) {
    run(() => actions[name](place));
    if (name === "edit" || name === "add") {
      // Letters typed before a slow save lets the editor open must not be taken for keys.
      deafUntil = Infinity;
      waiting.then(() => (deafUntil = 0));
    }
  }
}

function listen() {
  listenToKeys(act);
  // The second click of a double click would fall on the next card.
  for (const button of document.querySelectorAll("[data-action]")) button.onclick = (event) => event.detail > 1 || act(button.dataset.action);
  form.oninput = (event) => event.isComposing || run(applyFilters);
  form.addEventListener("compositionend", () => run(applyFilters));
  form.onsubmit = (event) => event.preventDefault();
  byId("offer").onclick = () => run(addSought);
  byId("language").onchange = (event) => run(() => {
    setLanguage(event.target.value);
    clearMessages();
    say("");
  });
  byId("open-help").onclick = () => act("help");
  byId("open-download").onclick = () => run(() => openDownloads(list.formats));
}

async function load() {
  list = await get("list");
  setCards(list.cards);
  forgetUses();
}

async function refresh() {
  const looks = () => JSON.stringify([queue.current?.key, queue.current?.candidates.map((c) => [c.key, c.listed])]);
  const [card, before] = [queue.current, looks()];
  await load();
  await applyFilters();
  queue.fill(queue.cards, card);
  if (looks() !== before) {
    failures++;
    deafUntil = performance.now() + surpriseMilliseconds;
  }
  showNotice(text("updated"));
}

async function watchForRuns() {
  const latest = await get("run").catch(() => list.run); // the next decision reports a server that has gone
  if (latest !== list.run && !byId("editor").open) run(() => latest === list.run || refresh());
  setTimeout(watchForRuns, pollMilliseconds);
}

async function start() {
  await load();
  byId("list-name").textContent = list.name;
  document.title = `${list.name} – suoxie`;
  byId("more").open = matchMedia("(width >= 860px)").matches;
  const { review, kind, source, minDocs, minScore } = list.filter;
  const show = review === "accepted" || review === "rejected" ? review : "open";
  for (const [name, value] of Object.entries({ show, kind, source, minDocs })) form.elements[name].value = value;
  form.elements.new.checked = list.filter.new;
  band = [minScore, 1];
  await applyFilters();
  listen();
  watchForRuns();
  document.body.dataset.loaded = "";
}

setLanguage(language());
run(start);
