// From data to pixels on a surface, with ticks and labels.
import { plain } from "./format.js";
import { between, clamp, cut } from "./maths.js";

/** @typedef {import("./surface.js").Surface} Surface */
/** @typedef {{span: number[], label?: string, whole?: boolean, shares?: boolean, bare?: boolean}} Axis */

/** @param {Axis} axis @param {number} most */
export function ticks({ span: [low, high], whole, shares, bare }, most) {
  const rough = Math.max((high - low) / clamp(most, 3, 8), whole ? 1 : 0);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((m) => m * power >= rough) ?? 10);
  const first = Math.ceil(low / step);
  const count = bare ? 0 : Math.floor((shares ? Math.min(high, 1) : high) / step + 1e-9) - first + 1;
  return Array.from({ length: count }, (_, n) => Number(((first + n) * step).toPrecision(12)));
}

/** @param {Axis} axis @param {number} value */
const tickLabel = (axis, value) => (axis.shares ? `${plain(100 * value)}%` : plain(value));

/** @param {Axis} axis @param {number} length @returns {Axis} */
function spanning(axis, length) {
  const middle = (axis.span[0] + axis.span[1]) / 2;
  return { ...axis, span: [middle - length / 2, middle + length / 2] };
}

export class Axes {
  /** `equal` widens one span so that right angles look right. @param {Surface} surface @param {Axis} x @param {Axis} y */
  constructor(surface, x, y, { equal = false, top = 0.5, bottom = 2.5 } = {}) {
    const { em, width, height } = surface;
    const widest = Math.max(0, ...ticks(y, 8).map((value) => surface.measure(tickLabel(y, value))));
    this.surface = surface;
    this.left = Math.round(widest + (y.label ? 2.3 : 0.9) * em) + 0.5;
    this.right = Math.round(width - 0.9 * em) + 0.5;
    this.top = Math.round(top * em) + 0.5;
    this.bottom = Math.round(height - bottom * em) + 0.5;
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

  /** The same z as a function of pixels, and its positive side. @param {number[]} line */
  halfplane([w1, w2, b = 0]) {
    const [x, y] = this.valueAt(0, 0);
    const plane = [w1 / this.xScale, -w2 / this.yScale, w1 * x + w2 * y + b];
    return { plane, ...cut(this.corners, plane) };
  }

  /** @param {number[]} point */
  holds([x, y], across = 0, down = across) {
    return (
      x >= this.left + across && x <= this.right - across && y >= this.top + down && y <= this.bottom - down
    );
  }

  originLines() {
    const [x, y] = this.at(0, 0);
    if (x > this.left && x < this.right)
      this.surface.line(
        [
          [x, this.top],
          [x, this.bottom],
        ],
        "grid",
      );
    if (y > this.top && y < this.bottom)
      this.surface.line(
        [
          [this.left, y],
          [this.right, y],
        ],
        "grid",
      );
  }

  draw(boxed = false) {
    const { surface, left, right, top, bottom, corners } = this;
    const { em, pen } = surface;
    surface.line(boxed ? [...corners, corners[0]] : [corners[0], corners[3], corners[2]], "frame");
    const widest = Math.max(2.4 * em, ...ticks(this.x, 8).map((value) => surface.measure(plain(value))));
    for (const value of ticks(this.x, (right - left) / (widest + em))) {
      const [x] = this.at(value, 0);
      const half = surface.measure(plain(value)) / 2;
      surface.line(
        [
          [x, bottom],
          [x, bottom + 0.25 * em],
        ],
        "muted",
      );
      surface.text(plain(value), [clamp(x, half, surface.width - half), bottom + 0.85 * em]);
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
    surface.text(this.x.label ?? "", [(left + right) / 2, bottom + 1.9 * em], {}, right - left);
    pen.save();
    pen.translate(0.6 * em, (top + bottom) / 2);
    pen.rotate(-Math.PI / 2);
    surface.text(this.y.label ?? "", [0, 0], {}, bottom - top);
    pen.restore();
  }

  /**
   * Name a line, at the place beside it that covers the fewest points and crosses no other line.
   * @param {string} text @param {string} ink @param {{plane: number[], ends: number[][]}} line
   * @param {number[][]} planes @param {number[][]} points
   */
  name(text, ink, { plane, ends }, planes, points = []) {
    if (!ends.length) return;
    const { em } = this.surface;
    const [nx, ny] = plane.map((value) => value / Math.hypot(plane[0], plane[1]));
    const [across, down] = [this.surface.measure(text) / 2 + 0.3 * em, 0.7 * em];
    const gap = Math.abs(nx) * across + Math.abs(ny) * down + 1;
    const [first, second] = ends[0][0] < ends[1][0] ? ends : [ends[1], ends[0]];
    let [best, fewest] = [[0, 0], Infinity];
    for (const share of [0.14, 0.25, 0.7, 0.92, 0.4]) {
      for (const side of [-gap, gap]) {
        const [x, y] = between(first, second, share).map((c, n) => c + side * [nx, ny][n]);
        const crossed = planes.some(
          ([a, b, c]) => Math.abs(a * x + b * y + c) < Math.abs(a) * across + Math.abs(b) * down,
        );
        if (!fewest || crossed || !this.holds([x, y], across, 2.4 * em)) continue;
        const covered = points.filter((p) => Math.abs(p[0] - x) < across && Math.abs(p[1] - y) < down).length;
        if (covered < fewest) [best, fewest] = [[x, y], covered];
      }
    }
    if (fewest < Infinity) this.surface.text(text, best, { ink, halo: true });
  }

  /** An arrow with its name just past the tip. @param {string} text @param {string} ink @param {number[]} tail @param {number[]} tip */
  namedArrow(text, ink, tail, tip) {
    const length = Math.hypot(tip[0] - tail[0], tip[1] - tail[1]);
    if (length < 1) return;
    this.surface.arrow(tail, tip, ink);
    this.surface.text(text, between(tail, tip, 1 + (1.05 * this.surface.em) / length), {
      ink,
      bold: true,
      size: 1,
      halo: true,
    });
  }
}

/** Level until each next point. @param {number[][]} points */
export const staircase = (points) =>
  points.flatMap((point, n) => (n ? [[point[0], points[n - 1][1]], point] : [point]));

/** The learner's halfplane in purple and the truth in blue, paler where they agree. @param {Axes} axes @param {number[]} w @param {number[] | null} u */
export function halfplanes(axes, w, u) {
  const { surface } = axes;
  const learner = axes.halfplane(w);
  const truth = u && axes.halfplane(u);
  surface.area(learner.inside, "learner_tint");
  if (truth) {
    surface.area(truth.inside, "truth_tint");
    surface.area(cut(truth.inside, learner.plane).inside, "both_tint");
    surface.line(truth.ends, "truth", 0.13);
  }
  return { learner, truth };
}
