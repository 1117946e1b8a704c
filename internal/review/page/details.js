// Loads and keeps the examples and evidence of the cards near the front of the queue.

import { get, post } from "./api.js";

const mostDetails = 200;
// The server reads all kept articles once for each batch.
const usesBatch = 150;
const details = new Map();
const uses = new Map();

// Details are kept by the card's candidates, which are new each time the server sends the card.
export function loadDetails(card) {
  if (!details.has(card.candidates)) {
    if (details.size >= mostDetails) details.delete(details.keys().next().value);
    const { candidates } = card;
    const loading = get("details", { short: card.key });
    details.set(candidates, loading);
    loading.catch(() => details.delete(candidates)); // drawCard reports it, and the next call tries again
  }
  return details.get(card.candidates);
}

const lacksUses = (card) => card.candidates.some((c) => !uses.get(card.key)?.fulls.includes(c.key));

// Starts to load the uses of the coming cards, once the first few of them lack theirs.
export function prepareUses(coming) {
  if (!coming.slice(0, usesBatch / 5).some(lacksUses)) return;
  const wanted = coming.slice(0, usesBatch).filter(lacksUses).map((card) => ({ short: card.key, fulls: card.candidates.map((c) => c.key) }));
  // A card can be judged by the list's own examples, so a failure here is not reported.
  const loading = post("uses", wanted).catch(() => []);
  wanted.forEach(({ short, fulls }, i) => uses.set(short, { fulls, loading: loading.then((found) => found[i]) }));
}

export const loadUses = (card) => uses.get(card.key)?.loading;

export const forgetUses = () => uses.clear();
