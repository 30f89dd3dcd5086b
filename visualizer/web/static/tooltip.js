// Point at a sample, or touch it, for its z and the updates that it caused.
import { element } from "./controls.js";
import { counted, plain, signed } from "./format.js";
import { clamp, score } from "./maths.js";
import { WORDS, features } from "./narration.js";
import { run } from "./replay.js";

const LISTED = 12;

export function hideTooltip() {
  element("tooltip").hidden = true;
}

/** @param {PointerEvent} event @param {number[][]} places @param {number} settled @param {number} known */
export function showTooltip(event, places, settled, known) {
  let [row, nearest] = [-1, 24];
  places.forEach(([x, y], candidate) => {
    const distance = Math.hypot(x - event.offsetX, y - event.offsetY);
    if (distance < nearest) [row, nearest] = [candidate, distance];
  });
  if (row < 0) return hideTooltip();
  const caused = run.updatesOf(row).filter((k) => k <= known);
  const listing = caused.slice(0, LISTED).join(", ") + (caused.length > LISTED ? ", …" : "");
  const z = signed(score(run.weights(settled), run.inputs[row]), WORDS.decimals.z);
  const tip = element("tooltip");
  tip.textContent = [
    `Sample ${plain(row + 1)}, ${WORDS.classes[run.labels[row]]}`,
    `x = ${features(run.inputs[row], "x")}, z = ${z}`,
    caused.length ? `${counted(caused.length, "update")}: ${listing}` : "no updates",
  ].join("\n");
  tip.hidden = false;
  tip.style.left = "0";
  tip.style.left = `${clamp(event.clientX + 14, 0, innerWidth - tip.offsetWidth - 4)}px`;
  tip.style.top = `${Math.max(0, event.clientY - tip.offsetHeight - 14)}px`;
}
