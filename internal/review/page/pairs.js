// The page's copy of the list. A pair keeps its identity when the server sends it again,
// so the queue can hold on to it.

const byShort = new Map();
let all; // every pair, or undefined after a change

const allPairs = () => (all ??= [...byShort.values()].flat());

export const findPair = (shortKey, fullKey) => byShort.get(shortKey)?.find((p) => p.fullKey === fullKey);

// One of accepted, rejected, unreviewed and nearMiss.
export const stateOf = (pair) => (pair.review === "unreviewed" && !pair.listed ? "nearMiss" : pair.review);

export const tickOf = (pair) => ({ accepted: "✓", rejected: "✗" })[pair.review] ?? "";

// A pair that the miner never met has no score.
export const scoreOf = (pair) => (pair.score ? pair.score.toFixed(2) : "");

// Adds the pairs that the page does not have yet.
export function addPairs(pairs) {
  all = undefined;
  for (const pair of pairs) {
    if (!byShort.has(pair.shortKey)) byShort.set(pair.shortKey, []);
    if (!findPair(pair.shortKey, pair.fullKey)) byShort.get(pair.shortKey).push(pair);
  }
}

// Replaces every pair of one abbreviation.
export function replacePairs(shortKey, pairs) {
  if (pairs.length !== byShort.get(shortKey)?.length || !pairs.every((p) => findPair(shortKey, p.fullKey))) all = undefined;
  const absent = { listed: false, new: false, ambiguous: false }; // the server omits what is false
  byShort.set(shortKey, pairs.map((p) => Object.assign(findPair(shortKey, p.fullKey) ?? {}, absent, p)));
}

// The abbreviation's other full forms, one for each digit key. Hopeless ones only fill up three places.
export function rivalsOf(pair) {
  return (byShort.get(pair.shortKey) ?? [])
    .filter((p) => p !== pair)
    .sort((a, b) => (b.listed ?? false) - (a.listed ?? false) || b.score - a.score)
    .filter((p, place) => place < 3 || p.score >= 0.1 || stateOf(p) !== "nearMiss")
    .slice(0, 9);
}

// The pair and those of its rivals that are waiting for review too.
export const familyOf = (pair) => [pair, ...rivalsOf(pair).filter((p) => stateOf(p) === "unreviewed")];

const gain = (pair) => (1 - pair.score) * pair.addedDocs;

const orders = {
  gain: (a, b) => gain(b) - gain(a) || a.score - b.score,
  lowScore: (a, b) => a.score - b.score,
  highScore: (a, b) => b.score - a.score,
  docs: (a, b) => b.shortDocs - a.shortDocs,
};

// Near misses are nearly all doubtful; the ones to read first would likeliest add articles rightly.
const byPromise = (a, b) => b.score * b.addedDocs - a.score * a.addedDocs;

// The pairs that pass the filters on what a pair is, whatever its score and state.
export function inScope({ searchKey, kind, source, onlyNew, minDocs }) {
  const words = searchKey.toLowerCase().split(/[\s=]+/).filter(Boolean);
  const matches = (p) => words.every((word) => `${p.shortKey} ${p.fullKey}`.toLowerCase().includes(word));
  return allPairs().filter((p) =>
    (!kind || p.kind === kind) && (!source || p.source === source) && (!onlyNew || p.new) &&
    (p.shortDocs >= minDocs || p.review === "accepted") && matches(p));
}

export const inBand = (pair, [from, to]) => pair.score >= from && (pair.score < to || to >= 1);

// The queue for a set of filters. A search looks through every state, exact matches first.
export function queueFor(filters) {
  const { searchKey, review, band, order } = filters;
  const inState = (p) => (review ? stateOf(p) === review : stateOf(p) !== "nearMiss");
  const pairs = inScope(filters).filter((p) => inBand(p, band) && (searchKey || inState(p)));
  pairs.sort(review === "nearMiss" && order === "gain" ? byPromise : orders[order]);
  if (!searchKey) return pairs;
  const rank = (p) => (p.shortKey === searchKey || p.fullKey === searchKey ? 0 : 2) + (stateOf(p) === "nearMiss" ? 1 : 0);
  return pairs.sort((a, b) => rank(a) - rank(b) || b.score - a.score);
}
