// From data to pixels on a surface, with ticks and labels.
import { plain } from "./format.js";
import { between, clamp, cut } from "./maths.js";

/** @typedef {import("./surface.js").Surface} Surface */
/** @typedef {{span: number[], label: string, ticks: string}} Axis */

/** @param {Axis} axis @param {number} most @returns {number[]} */
function ticks({ span, ticks: kind }, most) {
  const [low, high] = kind === "percent" ? [Math.max(span[0], 0), Math.min(span[1], 1)] : span;
  const rough = Math.max((high - low) / clamp(most, 3, 8), ["whole", "powers"].includes(kind) ? 1 : 0);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((m) => m * power >= rough) ?? 10);
  const first = Math.ceil(low / step - 1e-9);
  const count = kind === "none" ? 0 : Math.floor(high / step + 1e-9) - first + 1;
  if (count < 2 && kind === "plain" && most < 8) return ticks({ span, label: "", ticks: kind }, 8);
  return Array.from({ length: count }, (_, n) => Number(((first + n) * step).toPrecision(13)));
}

/** @param {Axis} axis @param {number} value */
function tickLabel(axis, value) {
  if (axis.ticks === "percent") return `${plain(100 * value)}%`;
  if (axis.ticks !== "powers") return plain(value, Math.abs(value) >= 1e4);
  const raised = String(value).replace(/./g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)] ?? "⁻");
  return Math.abs(value) <= 3 ? plain(10 ** value) : `10${raised}`;
}

/** @param {Axis} axis @param {number} length @returns {Axis} */
function spanning(axis, length) {
  const middle = (axis.span[0] + axis.span[1]) / 2;
  return { ...axis, span: [middle - length / 2, middle + length / 2] };
}

export class Axes {
  /** `top` and `bottom` are ems kept free; `equal` widens one span so that right angles look right, or without `widens` gives up room. @param {Surface} surface @param {Axis} x @param {Axis} y */
  constructor(surface, x, y, { equal = false, widens = true, top = 0, bottom = 0 } = {}) {
    const { em, width, height } = surface;
    const widest = Math.max(0, ...ticks(y, 8).map((value) => surface.measure(tickLabel(y, value))));
    this.surface = surface;
    this.left = Math.round(widest + (y.label ? 2.3 : 0.9) * em) + 0.5;
    this.margin = this.left;
    this.right = Math.round(width - 0.9 * em) + 0.5;
    this.top = Math.round((top + 0.5) * em) + 0.5;
    this.bottom = Math.round(height - (bottom + (x.label ? 2.5 : x.ticks === "none" ? 0.3 : 1.4)) * em) + 0.5;
    if (equal && !widens) {
      const shape = (x.span[1] - x.span[0]) / (y.span[1] - y.span[0]);
      const [across, down] = [this.right - this.left, this.bottom - this.top];
      const [side, end] = [across - down * shape, down - across / shape].map((spare) => Math.max(0, spare));
      this.left += Math.round(side / 2);
      this.right -= Math.round(side) - Math.round(side / 2);
      this.top += Math.round(end / 2);
      this.bottom -= Math.round(end) - Math.round(end / 2);
      equal = false;
    }
    this.width = this.right - this.left;
    this.middle = [(this.left + this.right) / 2, (this.top + this.bottom) / 2];
    /** The clouds drawn on these axes, by their rows. @type {WeakMap<object, {size: number, cloud: import("./cloud.js").Cloud}>} */
    this.clouds = new WeakMap();
    const sizes = [Math.max(1, this.right - this.left), Math.max(1, this.bottom - this.top)];
    const scales = [x, y].map(({ span }, n) => sizes[n] / (span[1] - span[0]));
    this.xScale = equal ? Math.min(...scales) : scales[0];
    this.yScale = equal ? this.xScale : scales[1];
    this.x = equal ? spanning(x, sizes[0] / this.xScale) : x;
    this.y = equal ? spanning(y, sizes[1] / this.yScale) : y;
    this.corners = [
      [this.left, this.top],
      [this.right, this.top],
      [this.right, this.bottom],
      [this.left, this.bottom],
    ];
  }

  /** @param {number} x @param {number} y */
  at(x, y) {
    return [this.left + (x - this.x.span[0]) * this.xScale, this.bottom - (y - this.y.span[0]) * this.yScale];
  }

  /** @param {number} x @param {number} y */
  valueAt(x, y) {
    return [this.x.span[0] + (x - this.left) / this.xScale, this.y.span[0] + (this.bottom - y) / this.yScale];
  }

  /** As `at`, but held at the edge if it lies beyond. @param {number} x @param {number} y */
  held(x, y) {
    return this.at(clamp(x, this.x.span[0], this.x.span[1]), clamp(y, this.y.span[0], this.y.span[1]));
  }

  /** The same z as a function of pixels, where it is 0 (from the left), and the way that it grows. @param {number[]} line */
  halfplane([w1, w2, b]) {
    const [x, y] = this.valueAt(0, 0);
    const plane = [w1 / this.xScale, -w2 / this.yScale, w1 * x + w2 * y + b];
    const normal = plane.slice(0, 2).map((c) => c / Math.hypot(plane[0], plane[1]));
    return { plane, normal, ends: cut(this.corners, plane).ends.sort((p, q) => p[0] - q[0]) };
  }

  /** The corners of a Side. @param {{lines: number[][], closed: number}} side */
  areaOf({ lines, closed }) {
    return lines
      .filter((line, n) => n < lines.length - closed || line.some(Boolean))
      .reduce((area, line) => cut(area, this.halfplane(line).plane).inside, this.corners);
  }

  /** The ends, in pixels, of as much of an arrow as is in sight. @param {number[]} tail @param {number[]} tip */
  visiblePart(tail, tip) {
    const [from, to] = [tail, tip].map(([x, y]) => this.at(x, y));
    let [first, last] = [0, 1];
    for (const n of [0, 1]) {
      const shares = [0, 2].map((corner) => (this.corners[corner][n] - from[n]) / (to[n] - from[n]));
      [first, last] = [Math.max(first, Math.min(...shares)), Math.min(last, Math.max(...shares))];
    }
    return [first, Math.max(first, last)].map((share) => between(from, to, share));
  }

  /** @param {number[]} point */
  holds([x, y], across = 0, down = across) {
    return (
      x >= this.left + across && x <= this.right - across && y >= this.top + down && y <= this.bottom - down
    );
  }

  draw(boxed = false) {
    const { surface, left, right, top, bottom, corners } = this;
    const { em, pen } = surface;
    if (!boxed && this.x.ticks === "none" && this.y.ticks === "none") return;
    surface.line(boxed ? [...corners, corners[0]] : [corners[0], corners[3], corners[2]], "frame");
    const widest = Math.max(
      2.4 * em,
      ...ticks(this.x, 8).map((value) => surface.measure(tickLabel(this.x, value))),
    );
    for (const value of ticks(this.x, (right - left) / (widest + em))) {
      const [x] = this.at(value, 0);
      const half = surface.measure(tickLabel(this.x, value)) / 2;
      surface.line(
        [
          [x, bottom],
          [x, bottom + 0.25 * em],
        ],
        "muted",
      );
      surface.text(tickLabel(this.x, value), [clamp(x, half, surface.width - half), bottom + 0.85 * em]);
    }
    for (const value of ticks(this.y, (bottom - top) / (1.8 * em))) {
      const [, y] = this.at(0, value);
      surface.line(
        [
          [left - 0.25 * em, y],
          [left, y],
        ],
        "muted",
      );
      surface.text(tickLabel(this.y, value), [left - 0.45 * em, y], { align: "right" });
    }
    surface.text(this.x.label, [(left + right) / 2, bottom + 1.9 * em], {}, right - left);
    pen.save();
    pen.translate(left - this.margin + 0.6 * em, (top + bottom) / 2);
    pen.rotate(-Math.PI / 2);
    surface.text(this.y.label, [0, 0], {}, bottom - top);
    pen.restore();
  }
}
