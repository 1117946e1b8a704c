import { scoreOf, stateOf } from "./cards.js";
import { byId, element, span } from "./dom.js";
import { text } from "./text.js";

const bins = 20;
const states = ["accepted", "rejected", "unreviewed", "nearMiss"];

// Draws the scores of cards as stacked bars. A click on one calls onBand with its scores.
export function drawHistogram(cards, threshold, [from, to], onBand) {
  const counts = Array.from({ length: bins }, () => Object.fromEntries(states.map((state) => [state, 0])));
  for (const card of cards) {
    if (scoreOf(card)) counts[Math.min(bins - 1, Math.floor(scoreOf(card) * bins))][stateOf(card)]++;
  }
  // Near misses far outnumber the list, so they do not set the scale, and their bars are cut off.
  const tallest = Math.max(1, ...counts.map((c) => c.accepted + c.rejected + c.unreviewed));

  byId("bars").replaceChildren(...counts.map((count, bin) => {
    const band = [bin / bins, (bin + 1) / bins];
    const total = states.reduce((sum, state) => sum + count[state], 0);
    const parts = states.filter((state) => count[state]).map((state) => {
      const part = span(state);
      part.style.height = `max(1px, ${(80 * count[state]) / Math.max(tallest, total)}%)`;
      return part;
    });
    const title = [bandText(band), ...states.filter((s) => count[s]).map((s) => `${text(s)}: ${count[s]}`)].join("\n");
    const className = band[1] <= from || band[0] >= to ? "outside" : "";
    return element("button", { type: "button", title, className, tabIndex: -1, onclick: () => onBand(band) }, ...parts);
  }));

  const line = byId("threshold");
  line.style.left = `${100 * threshold}%`;
  line.classList.toggle("high", threshold > 0.65);
  line.firstChild.textContent = text("threshold", threshold.toFixed(2));

  const whole = from === 0 && to === 1;
  Object.assign(byId("band"), {
    textContent: whole ? text("histogram") : `${bandText([from, to])} ✕`, disabled: whole, onclick: () => onBand([0, 1]),
  });
}

const bandText = ([from, to]) => text("score", `${from.toFixed(2)}–${to.toFixed(2)}`);
