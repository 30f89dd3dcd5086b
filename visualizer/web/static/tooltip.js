// Point at a sample, or touch it, for its z and the updates that it caused.
import { element } from "./controls.js";
import { plain, say, unmarked } from "./format.js";
import { clamp } from "./maths.js";
import { listed } from "./values.js";

const LISTED = 12;

export function hideTooltip() {
  element("tooltip").hidden = true;
}

/**
 * @param {PointerEvent} event @param {import("./panel.js").Panel} panel @param {import("./moments.js").Run} run
 * @param {import("./values.js").Now} now @param {number} known the last update that may be told of
 */
export function showTooltip(event, panel, run, now, known) {
  let [row, nearest] = [-1, 24];
  for (const sample of panel.samples()) {
    const distance = Math.hypot(sample.at[0] - event.offsetX, sample.at[1] - event.offsetY);
    if (distance < nearest) [row, nearest] = [sample.row, distance];
  }
  if (row < 0) return hideTooltip();
  const caused = [];
  for (let k = 1; k <= known; k++) if (run.rowAt(run.told.visits[k - 1]) === row) caused.push(k);
  const list = [
    ...caused.slice(0, LISTED).map((k) => plain(k)),
    ...(caused.length > LISTED ? ["…"] : []),
  ].join("; ");
  const tip = element("tooltip");
  const lines = listed(run.told.tooltip, { ...now, row, sample: row + 1 }).map(unmarked);
  // Where no update has a known sample, as in a network, none can be said to be blameless.
  if (run.told.sampled)
    lines.push(
      caused.length ? say("player.tip_updates", { count: caused.length, list }) : say("player.tip_none"),
    );
  tip.textContent = lines.join("\n");
  tip.hidden = false;
  tip.style.left = "0";
  tip.style.left = `${clamp(event.clientX + 14, 0, innerWidth - tip.offsetWidth - 4)}px`;
  tip.style.top = `${Math.max(0, event.clientY - tip.offsetHeight - 14)}px`;
}
