// The few sums that both pages need. They mirror learners/perceptron.py and story/geometry.py.
import { DATA } from "./data.js";

/** @typedef {number[] | Float64Array} Vector */

/** @param {Vector} a @param {Vector} b */
export function dot(a, b) {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

/** @param {Vector} v */
export const norm = (v) => Math.hypot(...v);

/** w·x, counted as 0 if it is a rounding error beside its terms, or beside `size`. @param {Vector} w @param {Vector} x @param {number} [size] */
export function score(w, x, size) {
  let [z, terms] = [0, 0];
  for (let i = 0; i < w.length; i++) {
    z += w[i] * x[i];
    terms += Math.abs(w[i] * x[i]);
  }
  return Math.abs(z) <= DATA.rounding * (size ?? terms) ? 0 : z;
}

/** @param {number} weight @param {number} step */
export function added(weight, step) {
  return Math.abs(weight + step) <= DATA.rounding * Math.abs(weight) ? 0 : weight + step;
}

/** @param {Vector} a @param {Vector} b @param {number} share */
export const between = (a, b, share) => Array.from(a, (start, i) => start + (b[i] - start) * share);

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** How many values of a sorted list are at most `limit`. @param {Vector} sorted @param {number} limit */
export function countUpTo(sorted, limit) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * The part of a convex polygon where a·x + b·y + c > 0, and the ends of the cut.
 * @param {number[][]} polygon @param {number[]} plane
 */
export function cut(polygon, [a, b, c]) {
  const scores = polygon.map(([x, y]) => a * x + b * y + c);
  /** @type {{inside: number[][], ends: number[][]}} */
  const { inside, ends } = { inside: [], ends: [] };
  polygon.forEach((point, n) => {
    const m = (n || polygon.length) - 1;
    if (scores[m] > 0 !== scores[n] > 0) {
      ends.push(between(polygon[m], point, scores[m] / (scores[m] - scores[n])));
      inside.push(ends[ends.length - 1]);
    }
    if (scores[n] > 0) inside.push(point);
  });
  return { inside, ends };
}
