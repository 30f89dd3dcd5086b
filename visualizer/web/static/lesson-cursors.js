// The cursors that web/lesson_views.py reads, worked out from the live lesson.
import { DATA } from "./data.js";
import { numeral, telling } from "./format.js";
import { boundAfter, lastRound, objection, sameVector, times, truthHasMoved } from "./lesson.js";
import { norm, score } from "./maths.js";
import { mirror } from "./mirror.js";

/** @typedef {import("./lesson.js").Lesson} Lesson */
/** @typedef {import("./lesson.js").Round} Round */
/** `facing` is −1 when normals point away. @typedef {{facing: number, hidden: boolean, slow: boolean}} Manner */

export const BORDER = 1.06; // the plane reaches this far beyond its farthest point
const STAIRS = 400; // a longer chart is drawn from an even sample of this many rounds
const CROWDS = [100, 1000, 5000]; // past each of these counts, points are drawn smaller
const MOST_DECIMALS = 17;

/** A list of rounds only ever grows, so its columns do too, and its cloud is never redrawn. @type {WeakMap<Round[], any>} */
const columns = new WeakMap();

/** @param {Round[]} rounds */
function columnsOf(rounds) {
  if (!columns.has(rounds))
    columns.set(rounds, { rows: [], across: [], up: [], classes: [], wasMistaken: [] });
  const kept = columns.get(rounds);
  for (const { x, y, mistaken } of rounds.slice(kept.rows.length)) {
    kept.rows.push(kept.rows.length);
    kept.across.push(x[0]);
    kept.up.push(x[1]);
    kept.classes.push(Number(y > 0));
    kept.wasMistaken.push(Number(mistaken));
  }
  return kept;
}

/** What a reader takes a value to be, once it is printed. @param {number} value @param {number} decimals */
const asShown = (value, decimals) => Number(numeral(value, telling(value, decimals)).replaceAll("−", "-"));

/** The fewest decimals, from `least`, that are enough. @param {number} least @param {(decimals: number) => boolean} enough */
function fewest(least, enough) {
  let decimals = least;
  while (decimals < MOST_DECIMALS && !enough(decimals)) decimals++;
  return decimals;
}

/** As many decimals as make a round's printed sums give its printed results. @param {Round} round */
function decimalsOf({ x, y, z, before, w, mistaken, rules }) {
  /** @param {number[]} v @param {number} decimals */
  const shown = (v, decimals) => v.map((c) => asShown(c, decimals));
  /** A vector that fewer decimals give exactly gains none. @param {number[]} v @param {number} most */
  const own = (v, most) => fewest(2, (d) => d === most || sameVector(shown(v, d), shown(v, most)));
  const decimals = fewest(2, (d) => {
    const [a, b] = [shown(before, d), shown(x, d)];
    const sum = mistaken && rules.standard ? a.map((c, j) => score([c, y], [1, b[j]])) : w;
    return asShown(score(a, b), 2) === asShown(z, 2) && sameVector(shown(sum, 2), shown(w, 2));
  });
  const [xDecimals, wDecimals] = [x, before].map((v) => Array(2).fill(own(v, decimals)));
  return { xDecimals, wDecimals };
}

/** @param {Round} round @param {number} facing */
function roundCursors(round, facing) {
  const { x, y, z, before, w, mistaken, rules } = round;
  const rule = rules[mistaken ? "mistake" : "correct"];
  return {
    ...{ x, mistaken, ...decimalsOf(round) },
    label: Number(y > 0),
    z: z * facing,
    moved: mistaken || !sameVector(before, w),
    rule: rules.standard ? "" : facing > 0 ? rule : mirror(rule),
  };
}

/** @param {Lesson} lesson @param {Manner} manner */
function planeCursors(lesson, { facing, hidden }) {
  const { before = [0, 0], w = [0, 0], extent = [0, 0] } = lastRound(lesson) ?? {};
  const reaches = extent.map((farthest) => Math.max(1.2 * DATA.arena, BORDER * farthest));
  /** By how much these arrows must shrink to stay in sight, if they must. @param {number[][]} vectors */
  const shrinking = (...vectors) => {
    const excess = Math.max(...vectors.flatMap((v) => v.map((c, j) => (BORDER * Math.abs(c)) / reaches[j])));
    return excess > 1 ? Math.ceil(10 * excess) / 10 : 0;
  };
  const [uShrunk, wShrunk] = [shrinking(lesson.u), shrinking(before, w)];
  return {
    ...{ uShrunk, wShrunk, ...columnsOf(lesson.rounds) },
    spans: reaches.map((reach) => [-reach, reach]),
    crowd: CROWDS.filter((count) => lesson.count > count).length,
    truth: hidden ? null : [...lesson.u, 0],
    oldLine: [...before, 0],
    newLine: [...w, 0],
    oldW: times(before, facing),
    newW: times(w, facing),
    uTip: times(lesson.u, facing / (uShrunk || 1)),
    oldTip: times(before, facing / (wShrunk || 1)),
    newTip: times(w, facing / (wShrunk || 1)),
  };
}

/** @param {Lesson} lesson */
function theoremCursors(lesson) {
  const { loss = 0, radius = 0, mistakes = 0, margin = 0 } = lastRound(lesson) ?? {};
  const bound = boundAfter({ loss, radius, u: lesson.u });
  const termDecimals = fewest(3, (d) => {
    const [L, R, length] = [loss, radius, norm(lesson.u)].map((term) => asShown(term, d));
    return asShown(boundAfter({ loss: L, radius: R, u: [length] }), 1) === asShown(bound, 1);
  });
  return {
    ...{ loss, radius, mistakes, margin, bound, termDecimals },
    norm: norm(lesson.u),
    objection: objection(lesson),
    oneTruth: !truthHasMoved(lesson),
  };
}

/** The end of an axis, which holds still until it is outgrown. @param {number} value */
function roundedUp(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 1.5, 2, 3, 4, 6, 8].find((m) => m * power >= value) ?? 10);
}

/** @param {Lesson} lesson */
function chartCursors(lesson) {
  const { rounds, count } = lesson;
  const drawn = Math.min(count, STAIRS);
  const visits = Array.from({ length: drawn }, (_, n) => Math.round(((n + 1) * count) / drawn));
  /** Level until the next value. @param {(round: Round) => number} value */
  const heights = (value) =>
    [0, 0, ...visits.flatMap((t) => Array(2).fill(value(rounds[t - 1])))].slice(0, -1);
  const mistakeStairs = heights(({ mistakes }) => mistakes);
  const boundStairs = objection(lesson) ? [] : heights(boundAfter);
  return {
    ...{ mistakeStairs, boundStairs },
    stairs: [0, ...visits.flatMap((t) => [t, t])],
    lastRound: roundedUp(Math.max(10, count)),
    highest: roundedUp(1.05 * Math.max(5, ...mistakeStairs, ...boundStairs)),
  };
}

/** The lesson at rest. @param {Lesson} lesson @param {Manner} manner @returns {import("./values.js").Now} */
export function lessonCursors(lesson, manner) {
  const last = lastRound(lesson);
  return {
    ...{ visit: lesson.count, arrived: lesson.count, glide: 1, resting: true },
    ...{ slow: manner.slow, away: manner.facing < 0 },
    ...(last && roundCursors(last, manner.facing)),
    ...planeCursors(lesson, manner),
    ...theoremCursors(lesson),
    ...chartCursors(lesson),
  };
}
