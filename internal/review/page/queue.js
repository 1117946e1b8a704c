// The list of cards at the side. Only the rows in sight exist, so its length costs nothing.

import { isNoAbbreviation, leadOf, scoreText, stateOf, tickOf } from "./cards.js";
import { byId, element, span } from "./dom.js";

const rowHeight = 30; // --row in style.css
const spareRows = 5;

export class Queue {
  cards = [];
  index = 0; // cards.length when the end has been reached
  #box = byId("queue");
  #onPick;

  constructor(onPick) {
    this.#onPick = onPick;
    this.#box.addEventListener("scroll", () => this.#draw());
    new ResizeObserver(() => this.#draw()).observe(this.#box);
  }

  get current() {
    return this.cards[this.index];
  }

  moveBy(step) {
    this.index = Math.max(0, Math.min(this.cards.length, this.index + step));
  }

  // Goes to a card, which joins the queue here if the filters had left it out.
  moveTo(card) {
    if (!this.cards.includes(card)) this.cards.splice(this.index, 0, card);
    this.index = this.cards.indexOf(card);
  }

  // Goes to the next card that is wanted, or else to the end.
  advance(wanted) {
    do this.moveBy(1);
    while (this.current && !wanted(this.current));
  }

  // Starts afresh, at the given card if it is among them.
  fill(cards, card) {
    this.cards = cards;
    this.index = Math.max(0, cards.indexOf(card));
  }

  remove(card) {
    const at = this.cards.indexOf(card);
    if (at < 0) return;
    this.cards.splice(at, 1);
    if (at < this.index) this.index--;
  }

  // Draws the rows, with the current one and a few on either side of it in sight.
  show() {
    byId("queue-rows").style.height = `${this.cards.length * rowHeight}px`;
    const box = this.#box;
    const top = this.index * rowHeight;
    const margin = rowHeight * Math.min(3, Math.floor(box.clientHeight / rowHeight / 3));
    box.scrollTop = Math.min(Math.max(box.scrollTop, top + rowHeight + margin - box.clientHeight), top - margin);
    this.#draw();
  }

  #draw() {
    const first = Math.max(0, Math.floor(this.#box.scrollTop / rowHeight) - spareRows);
    const count = Math.ceil(this.#box.clientHeight / rowHeight) + 2 * spareRows;
    byId("queue-rows").replaceChildren(...this.cards.slice(first, first + count).map((card, i) => {
      const lead = isNoAbbreviation(card) ? undefined : leadOf(card);
      const row = element("div",
        { className: stateOf(card), role: "option", ariaSelected: card === this.current, onclick: () => this.#onPick(card) },
        span("tick", tickOf(stateOf(card))), span("corpus", element("b", {}, card.short), lead?.full ?? ""), span("score", scoreText(lead)));
      row.style.top = `${(first + i) * rowHeight}px`;
      return row;
    }));
  }
}
