// What the page says about itself: errors and notices above the card, and the last step below it.

import { byId } from "./dom.js";

const show = (id, message) => Object.assign(byId(id), { textContent: message, hidden: !message });

export const showError = (error) => show("error", error.message);

export const showNotice = (message) => show("notice", message);

export function clearMessages() {
  show("error", "");
  show("notice", "");
}

export function say(message, className = "") {
  Object.assign(byId("status"), { textContent: message, title: message, className });
}
