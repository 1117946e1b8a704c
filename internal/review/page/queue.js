// The list of pairs at the side. Only the rows in sight exist, so its length costs nothing.

import { byId, element, span } from "./dom.js";
import { scoreOf, stateOf, tickOf } from "./pairs.js";

const rowHeight = 30; // --row in style.css
const spareRows = 5;

export class Queue {
  pairs = [];
  index = 0; // pairs.length when the end has been reached
  #box = byId("queue");
  #onPick;

  constructor(onPick) {
    this.#onPick = onPick;
    this.#box.addEventListener("scroll", () => this.#draw());
    new ResizeObserver(() => this.#draw()).observe(this.#box);
  }

  get current() {
    return this.pairs[this.index];
  }

  moveBy(step) {
    this.index = Math.max(0, Math.min(this.pairs.length, this.index + step));
  }

  // Goes to a pair, which joins the queue here if the filters had left it out.
  moveTo(pair) {
    if (!this.pairs.includes(pair)) this.pairs.splice(this.index, 0, pair);
    this.index = this.pairs.indexOf(pair);
  }

  // Goes to the next pair that is wanted, or else to the end.
  advance(wanted) {
    do this.moveBy(1);
    while (this.current && !wanted(this.current));
  }

  keepOnly(wanted) {
    this.index = this.pairs.slice(0, this.index).filter(wanted).length;
    this.pairs = this.pairs.filter(wanted);
  }

  // Draws the rows, with the current one and a few on either side of it in sight.
  show() {
    byId("queue-rows").style.height = `${this.pairs.length * rowHeight}px`;
    const box = this.#box;
    const top = this.index * rowHeight;
    const margin = Math.min(3 * rowHeight, box.clientHeight / 3);
    box.scrollTop = Math.min(Math.max(box.scrollTop, top + rowHeight + margin - box.clientHeight), top - margin);
    this.#draw();
  }

  #draw() {
    const first = Math.max(0, Math.floor(this.#box.scrollTop / rowHeight) - spareRows);
    const count = Math.ceil(this.#box.clientHeight / rowHeight) + 2 * spareRows;
    byId("queue-rows").replaceChildren(...this.pairs.slice(first, first + count).map((pair, i) => {
      const row = element("div",
        { className: stateOf(pair), role: "option", ariaSelected: pair === this.current, onclick: () => this.#onPick(pair) },
        span("tick", tickOf(pair)), span("corpus", element("b", {}, pair.short), pair.full), span("score", scoreOf(pair)));
      row.style.top = `${(first + i) * rowHeight}px`;
      return row;
    }));
  }
}
