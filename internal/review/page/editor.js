// The dialog in which a pair is typed: a new one, or the correction of a full form.

import { byId } from "./dom.js";
import { text } from "./text.js";

const form = byId("edit");

// Opens the dialog on { short, full, kind, replaces }, and calls onSubmit with what it then holds.
export function openEditor(pair, onSubmit) {
  const { short, full, kind } = form.elements;
  [short.value, full.value, kind.value] = [pair.short, pair.full, pair.kind];
  short.readOnly = Boolean(pair.replaces);
  byId("editor-heading").textContent = text(pair.replaces ? "editKeyHelp" : "addKeyHelp");
  byId("editor-help").textContent = text(pair.replaces ? "editHelp" : "addHelp");
  form.onsubmit = (event) => {
    event.preventDefault();
    byId("editor").close();
    onSubmit({ ...pair, short: short.value.trim(), full: full.value.trim(), kind: kind.value, kindChosen: pair.kindChosen || kind.value !== pair.kind });
  };
  byId("editor").showModal();
  (pair.short ? full : short).focus();
}
