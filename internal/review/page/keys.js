// Turns key presses into the names of actions.

const moves = { s: "next", j: "next", arrowdown: "next", k: "previous", arrowup: "previous", arrowleft: "pointBack", arrowright: "pointOn" };
const commands = {
  a: "accept", r: "reject", n: "noAbbreviation", t: "otherKind", c: "clear", e: "edit", u: "undo",
  "+": "add", "=": "add", "/": "search", "?": "help",
};
const places = { Equal: "=", Slash: "/" };

export function listenToKeys(onAction) {
  let byPointer = false;
  document.addEventListener("pointerdown", () => (byPointer = true));
  document.addEventListener("keydown", (event) => {
    byPointer = false;
    const action = actionFor(event);
    if (!action) return;
    event.preventDefault();
    onAction(...action);
  });
  // What was clicked would keep the focus, and take the next key, or Space, for itself.
  document.addEventListener("change", ({ target }) => byPointer && target.matches("select:not(dialog *)") && target.blur());
  document.addEventListener("click", ({ target, detail }) => detail && target.closest("button:not(dialog *), summary, [type=checkbox]")?.blur());
}

function actionFor(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || document.querySelector("dialog[open]")) return;
  // A field keeps the focus for a moment after its dialog has closed.
  if (event.target.matches(":is(input:not([type=checkbox]), select):not(dialog *)")) {
    // Safari sends the key that ends a composition after its end, with only this code to tell.
    if (event.keyCode === 229 || (event.key !== "Escape" && event.key !== "Enter")) return;
    event.target.blur();
    return event.target.id === "search" && [event.key === "Enter" ? "searched" : "endSearch"];
  }
  // With a Chinese input method on, a key may have no value, but it still has a place.
  const key = (event.key === "Process" ? (places[event.code] ?? event.code.replace(/^Key/, "")) : event.key).toLowerCase();
  if (Object.hasOwn(moves, key)) return [moves[key]];
  if (event.repeat) return; // a key held down must not decide cards unseen
  if (key === "escape") return ["endSearch"];
  const digit = event.code.match(/^Digit([1-9])$/)?.[1] ?? key.match(/^[1-9]$/)?.[0];
  if (digit) return [event.shiftKey ? "tick" : "take", digit - 1];
  return Object.hasOwn(commands, key) && [commands[key]];
}
