// A mouse or a finger on the plane. A tap sends a point, even on the tip of u; a drag from the
// tip moves u; a swipe or a pinch is left to the browser.
import { element } from "./controls.js";
import { BORDER } from "./lesson-cursors.js";
import { clamp, norm } from "./maths.js";

/** How many pixels a pointer may slip, and still tap. @type {Record<string, number>} */
const SLIP = { mouse: 4, pen: 10, touch: 16 };

/** Lay the handle over the tip of u, if there is one. @param {number[] | null} at */
export function placeHandle(at) {
  element("handle").hidden = !at;
  if (at) element("handle").style.translate = `${at[0]}px ${at[1]}px`;
}

/**
 * @param {import("./panel.js").Panel} panel
 * @param {{tapped: (x: number[]) => void, dragged: (tip: number[], first: boolean) => void}} listeners
 */
export function listenToPointer(panel, { tapped, dragged }) {
  const [area, handle] = [element("plane"), element("handle")];
  /** The press that is under way. @type {{start: number[], tip: number[] | null, dragging: boolean} | null} */
  let held = null;

  /** @param {number} x @param {number} y */
  const onCanvas = (x, y) => {
    const { left, top } = area.getBoundingClientRect();
    return [x - left, y - top];
  };

  /** Kept within the border, so that pointing at the plane never widens it. @param {number[]} place */
  function valueAt([x, y]) {
    const { axes } = panel;
    return axes.valueAt(x, y).map((c, j) => {
      const most = Math.floor((100 * [axes.x, axes.y][j].span[1]) / BORDER);
      return clamp(Math.round(100 * c), -most, most) / 100 + 0;
    });
  }

  area.onpointerdown = (event) => {
    /** @type {HTMLElement} */ (document.activeElement).blur(); // what was typed applies first
    const { x, y, width, height } = handle.getBoundingClientRect();
    const tip = event.target === handle ? onCanvas(x + width / 2, y + height / 2) : null;
    const start = onCanvas(event.clientX, event.clientY);
    held = event.isPrimary && !event.button ? { start, tip, dragging: false } : null;
    if (held && tip) handle.setPointerCapture(event.pointerId);
  };
  handle.onpointermove = (event) => {
    if (!held?.tip || !handle.hasPointerCapture(event.pointerId)) return;
    const { start, tip, dragging } = held;
    const way = onCanvas(event.clientX, event.clientY).map((c, j) => c - start[j]);
    if (!dragging && norm(way) <= (SLIP[event.pointerType] ?? SLIP.mouse)) return;
    held.dragging = true;
    dragged(valueAt(tip.map((c, j) => c + way[j])), !dragging);
  };
  // Browsers send no click after a swipe or a pinch.
  area.onclick = () => {
    if (held && !held.dragging && panel.axes.holds(held.start)) tapped(valueAt(held.start));
    held = null;
  };
}
