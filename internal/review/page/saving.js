// Saves decisions and takes them back. Nothing on the page changes until the server says that
// they are on disk, and it refuses them if the card is no longer as the page last saw it.

import { get, post } from "./api.js";
import { findCard, putCard } from "./cards.js";
import { clearMessages, say } from "./messages.js";
import { text } from "./text.js";

const mostSteps = 500;
// The address holds the server's token, so the steps of another list are not found.
const historyKey = `history ${location.pathname}`;
// A step holds a card's key and its decisions before and after.
const history = JSON.parse(sessionStorage.getItem(historyKey) ?? "[]");

const storeHistory = () => sessionStorage.setItem(historyKey, JSON.stringify(history.slice(-mostSteps)));

export const canUndo = () => history.length > 0;

async function send(request) {
  say(text("saving"));
  try {
    const card = putCard(await post("decisions", request));
    clearMessages();
    return card;
  } catch (error) {
    say("");
    const card = error.code === "conflict" ? putCard(await get("card", { short: request.short })) : undefined;
    throw Object.assign(new Error(text("notSaved", error.message), { cause: error }), { card });
  }
}

// Saves { changes, typed } or { restore } as one step, and returns the card as it then is.
export async function save(key, revision) {
  const before = findCard(key)?.decisions ?? [];
  const card = await send({ short: key, seen: before, ...revision });
  history.push({ key, before, after: card.decisions });
  storeHistory();
  return card;
}

export async function undo() {
  const { key, before, after } = history.at(-1);
  const drop = () => history.pop() && storeHistory();
  try {
    const card = await send({ short: key, seen: after, restore: before });
    drop();
    return card;
  } catch (error) {
    if (error.card) drop(); // it can never succeed, and would bar the way to the steps before it
    throw error;
  }
}
