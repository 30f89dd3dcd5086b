// Where the playground's points come from, when nobody clicks.
import { DATA } from "./data.js";
import { demand } from "./expressions.js";
import { lastRound, withPoint } from "./lesson.js";
import { dot, norm, score } from "./maths.js";

/** @typedef {import("./lesson.js").Lesson} Lesson */

const CLOSEST = 1e-9; // any nearer the true line, rounding could put a point on it

/** Evenly over the disc, but no nearer the true line than `margin`. @param {Lesson} lesson @param {number} margin @param {number} noise */
export function withRandomPoint(lesson, margin, noise, random = Math.random) {
  for (;;) {
    const x = [0, 1].map(() => Math.round((2 * random() - 1) * DATA.arena * 100) / 100 + 0);
    if (norm(x) <= DATA.arena && Math.abs(score(lesson.u, x)) > margin * norm(lesson.u))
      return withPoint(lesson, x, random() < noise);
  }
}

/**
 * Unless w points exactly along u, a thin wedge beside the true line is on the wrong side of the
 * learner's. The adversary picks a point in it, nearer the true line than any before.
 * @param {Lesson} lesson
 */
export function withAdversary(lesson) {
  const last = lastRound(lesson);
  const w = last?.w ?? [0, 0];
  const normal = lesson.u.map((c) => c / norm(lesson.u));
  const along = [-normal[1], normal[0]];
  // The reach follows no pattern, or updates could cancel and leave w along u.
  const reach = DATA.arena * (0.7 + 0.25 * Math.sin((lesson.count + 1) ** 2));
  const wedge = dot(w, normal) > 0 ? (reach * Math.abs(dot(w, along))) / dot(w, normal) : Infinity;
  const earlier = last ? [Math.abs(dot(last.x, normal)), last.margin] : [];
  const nearest = Math.min(0.8, ...earlier.filter((distance) => distance > CLOSEST));
  const closer = 1 / ((last?.mistakes ?? 0) + 4);
  const gap = Math.min(nearest * (1 - closer), 0.9 * wedge);
  const side = lesson.count % 2 ? -1 : 1;
  // No more decimals than it takes, so that the sums are easy to check and the link is short.
  const decimals = Math.min(17, Math.ceil(-Math.log10(gap * closer)) + 1);
  const x = along
    .map((c, j) => side * ((dot(w, along) > 0 ? -c : c) * reach + gap * normal[j]))
    .map((c) => Number(c.toFixed(decimals)));
  const fools = side * score(lesson.u, x) > 0 && side * score(w, x) <= 0;
  demand(fools, "notice.agreed");
  return withPoint(lesson, x);
}
