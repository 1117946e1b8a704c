// What the reviewer has ticked on a card and not yet saved.

import { leadOf } from "./cards.js";

export class Draft {
  #ticks = new Map();
  #kinds = new Map();

  // The candidate that is pointed at has its uses shown, and is the one that gets corrected.
  constructor(card, pointed = card && leadOf(card)) {
    this.card = card;
    this.candidates = card?.candidates ?? [];
    this.pointed = pointed;
  }

  isTicked(candidate) {
    return this.#ticks.get(candidate) ?? Boolean(candidate.listed);
  }

  get ticked() {
    return this.candidates.filter((c) => this.isTicked(c));
  }

  kindOf(candidate) {
    return this.#kinds.get(candidate) ?? candidate.kind;
  }

  tick(candidate, ticked = !this.isTicked(candidate)) {
    this.#ticks.set(candidate, ticked);
    this.pointed = candidate;
  }

  switchKind(candidate) {
    this.#kinds.set(candidate, this.kindOf(candidate) === "name" ? "term" : "name");
    this.tick(candidate, true);
  }

  pointBy(step) {
    this.pointed = this.candidates.at((this.candidates.indexOf(this.pointed) + step) % this.candidates.length);
  }

  // Accepts what is ticked and rejects what would be listed without a tick. A near miss that
  // was passed over stays undecided, since it may be one more right wording.
  get changes() {
    return this.candidates.filter((c) => this.isTicked(c) || c.listed || c.mined)
      .map((c) => ({ full: c.full, kind: this.kindOf(c), verdict: this.isTicked(c) ? "accepted" : "rejected" }));
  }
}
