// The page's copy of the list, one card for each abbreviation. A card keeps its identity when
// the server sends it again, so the queue can hold on to it.

const byKey = new Map();
// It counts the changes, for what is too slow to draw after every key.
export let edition = 0;

export const findCard = (key) => byKey.get(key);

export const findCardInAnyCase = (key) => byKey.get(key) ?? [...byKey.values()].find((c) => c.key.toLowerCase() === key.toLowerCase());

export function putCard(card) {
  edition++;
  byKey.set(card.key, Object.assign(byKey.get(card.key) ?? {}, card));
  return byKey.get(card.key);
}

// Takes the whole list, in the server's order of gain.
export function setCards(cards) {
  const kept = cards.map(putCard);
  byKey.clear();
  for (const card of kept) byKey.set(card.key, card);
}

export const isEmpty = (card) => !card.candidates.length && !card.decisions.length;

// The candidate that stands for the card: the first that is listed, or else the likeliest.
export const leadOf = (card) => card.candidates.find((c) => c.listed) ?? card.candidates[0];

export const isNoAbbreviation = (card) => card.decisions.some((d) => !d.full) && !leadOf(card)?.listed;

// One of unreviewed and nearMiss for an open card, and of accepted and rejected for a settled one.
export function stateOf(card) {
  const listed = leadOf(card)?.listed;
  return card.open ? (listed ? "unreviewed" : "nearMiss") : listed ? "accepted" : "rejected";
}

export const tickOf = (state) => ({ accepted: "✓", rejected: "✗" })[state] ?? "";

// A pair that the miner never met has no score.
export const scoreText = (candidate) => (candidate?.score ? candidate.score.toFixed(2) : "");

export const scoreOf = (card) => leadOf(card)?.score ?? 0;

export const inBand = (card, [from, to]) => scoreOf(card) >= from && (scoreOf(card) < to || to >= 1);

// The cards that pass the filters on what a pair is, whatever their score and state.
export function inScope({ kind, source, onlyNew, minDocs }) {
  const passes = (c) => (!kind || c.kind === kind) && (!source || c.source === source) && (!onlyNew || c.new);
  return [...byKey.values()].filter((card) =>
    !isEmpty(card) && (!(kind || source || onlyNew) || card.candidates.some(passes)) && (card.docs >= minDocs || stateOf(card) === "accepted"));
}

function isShown(card, show) {
  if (show === "accepted" || show === "rejected") return card.decisions.some((d) => d.verdict === show);
  return show === "open" ? card.open : !show || stateOf(card) === show;
}

const orders = {
  gain: () => 0,
  lowScore: (a, b) => scoreOf(a) - scoreOf(b),
  highScore: (a, b) => scoreOf(b) - scoreOf(a),
  docs: (a, b) => b.docs - a.docs,
};

export const queueFor = (filters) =>
  inScope(filters).filter((card) => inBand(card, filters.band) && isShown(card, filters.show)).sort(orders[filters.order]);

// Cuts "市府 = 市政府" or "市府 市政府" into its forms.
export const formsOf = (query) => query.split(/[=＝]/.test(query) ? /[=＝]/ : /\s+/).map((form) => form.trim()).filter(Boolean);

// Counts the forms that a candidate's pair has exactly, or returns -1 if it lacks one even as a part.
export function likeness(card, candidate, forms) {
  const keys = [card.key.toLowerCase(), candidate?.key.toLowerCase() ?? ""];
  if (!forms.every((form) => keys.some((key) => key.includes(form)))) return -1;
  return forms.filter((form) => keys.includes(form)).length;
}

// Searches every card, whatever the filters, for forms in lower case and folded. Exact matches
// come first, and exact says whether there is one.
export function search(forms) {
  const hits = [...byKey.values()].filter((card) => !isEmpty(card)).map((card) => ({
    card,
    likeness: Math.max(likeness(card, undefined, forms), ...card.candidates.map((c) => likeness(card, c, forms))),
    isShort: card.key.toLowerCase() === forms[0],
  })).filter((hit) => hit.likeness >= 0);
  hits.sort((a, b) => b.likeness - a.likeness || b.isShort - a.isShort || scoreOf(b.card) - scoreOf(a.card));
  return { cards: hits.map((hit) => hit.card), exact: hits[0]?.likeness === forms.length && (forms.length > 1 || hits[0].isShort) };
}
