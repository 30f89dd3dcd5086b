// The online lesson as values: each change gives a new lesson, so undoing is only going back.
import { DATA } from "./data.js";
import { Refusal, demand, evaluate, isStandard, parse } from "./expressions.js";
import { say } from "./format.js";
import { added, norm, score } from "./maths.js";

/** @typedef {"mistake" | "correct"} Case */
/** @typedef {{mistake: string, correct: string, standard: boolean, trees: Record<Case, import("./expressions.js").Term>}} Rules */
/**
 * One point's round, with the running totals after it.
 * @typedef {{x: number[], y: number, flipped: boolean, z: number, mistaken: boolean, before: number[], w: number[],
 *   u: number[], rules: Rules, mistakes: number, radius: number, loss: number, margin: number,
 *   extent: number[], oneTruth: boolean, standard: boolean}} Round
 */
/** Lessons share one list of rounds; each owns the first `count`. @typedef {{u: number[], rules: Rules, rounds: Round[], count: number}} Lesson */

const FARTHEST = 1000; // of any component of x or u

/** @param {{mistake: string, correct: string}} a @param {{mistake: string, correct: string}} b */
export const sameRules = (a, b) =>
  `${a.mistake};${a.correct}`.replace(/\s/g, "") === `${b.mistake};${b.correct}`.replace(/\s/g, "");

/** @param {number[]} a @param {number[]} b */
export const sameVector = (a, b) => a[0] === b[0] && a[1] === b[1];

/** @param {number[]} v @param {number} factor */
export const times = (v, factor) => v.map((c) => c * factor + 0);

/** @param {{mistake: string, correct: string}} texts @returns {Rules} */
export function rulesOf({ mistake, correct }) {
  const trees = { mistake: parse(mistake), correct: parse(correct) };
  const standard = isStandard(trees.mistake, true) && isStandard(trees.correct, false);
  return { mistake, correct, trees, standard };
}

/** @returns {Lesson} */
export const newLesson = (u = DATA.truth, rules = rulesOf(DATA.examples[0])) => ({
  u,
  rules,
  rounds: [],
  count: 0,
});

/** @param {Lesson} lesson @returns {Round | undefined} */
export const lastRound = ({ rounds, count }) => rounds[count - 1];

/** @param {Lesson} lesson */
export const roundsOf = ({ rounds, count }) => rounds.slice(0, count);

/** @param {unknown} v @param {string} complaint */
function checkVector(v, complaint) {
  const fine =
    Array.isArray(v) && v.length === 2 && v.every((c) => typeof c === "number" && Math.abs(c) <= FARTHEST);
  demand(fine, complaint, { most: FARTHEST });
}

/** @param {Lesson} lesson @param {number[]} u @returns {Lesson} */
export function withTruth(lesson, u) {
  checkVector(u, "notice.bad_u");
  demand(norm(u) > 1e-6, "notice.zero_u");
  return { ...lesson, u };
}

/** The new w. @param {Rules} rules @param {boolean} mistaken @param {{w: number[], x: number[], y: number, t: number}} round */
function updated(rules, mistaken, { w, x, y, t }) {
  if (rules.standard) return w.map((wc, j) => added(wc, mistaken ? y * x[j] : 0));
  const field = mistaken ? "mistake" : "correct";
  const names = { w, x, y, yhat: mistaken ? -y : y, eta: 1, t };
  try {
    const fresh = w.map((wc, j) => evaluate(rules.trees[field], { ...names, wc, xc: x[j] }));
    demand(norm(fresh) <= DATA.maxMagnitude, "notice.overflow");
    return fresh;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new Refusal(say(`notice.failed_${field}`, { round: t, cause: error.message }));
  }
}

/** Guess, hear the truth (or, if `flipped`, a lie), and update. @param {Lesson} lesson @param {number[]} x @returns {Lesson} */
export function withPoint(lesson, x, flipped = false) {
  const { u, rules, count } = lesson;
  checkVector(x, "notice.bad_x");
  demand(count < DATA.maxPoints, "notice.full", { count: DATA.maxPoints });
  const last = lastRound(lesson);
  const before = last?.w ?? [0, 0];
  const [truth, z] = [score(u, x), score(before, x)];
  const y = truth > 0 !== flipped ? 1 : -1;
  const mistaken = y * z <= 0;
  const w = updated(rules, mistaken, { w: before, x, y, t: count + 1 });
  const rounds = lesson.rounds.length === count ? lesson.rounds : roundsOf(lesson);
  rounds.push({
    x,
    y,
    flipped,
    z,
    mistaken,
    before,
    w,
    u,
    rules,
    mistakes: (last?.mistakes ?? 0) + Number(mistaken),
    radius: Math.max(last?.radius ?? 0, norm(x)),
    loss: (last?.loss ?? 0) + (mistaken ? Math.max(0, 1 - y * truth) : 0),
    margin: Math.min(last?.margin ?? Infinity, (y * truth) / norm(u)),
    extent: x.map((c, j) => Math.max(Math.abs(c), last?.extent[j] ?? 0)),
    oneTruth: !last || (last.oneTruth && sameVector(last.u, u)),
    standard: rules.standard && (last?.standard ?? true),
  });
  return { ...lesson, rounds, count: count + 1 };
}

/** The same points again, under the present u and rules. @param {Lesson} lesson */
export function replayed(lesson) {
  return roundsOf(lesson).reduce(
    (again, { x, flipped }) => withPoint(again, x, flipped),
    newLesson(lesson.u, lesson.rules),
  );
}

/** @param {Lesson} lesson */
export function truthHasMoved(lesson) {
  const last = lastRound(lesson);
  return Boolean(last && !(last.oneTruth && sameVector(last.u, lesson.u)));
}

/** Why the theorem does not apply, if it does not. @param {Lesson} lesson */
export function objection(lesson) {
  if (!lesson.rules.standard) return say("bound.rule");
  if (lastRound(lesson)?.standard === false) return say("playground.earlier_rule");
  return truthHasMoved(lesson) ? say("playground.truth_moved") : null;
}

/** Whether the same points would go differently under the present u and rules. @param {Lesson} lesson */
export function worthReplaying(lesson) {
  const { rules } = lesson;
  if (truthHasMoved(lesson)) return true;
  if (rules.standard) return lastRound(lesson)?.standard === false;
  return roundsOf(lesson).some((round) => round.rules !== rules && !sameRules(round.rules, rules));
}

/** L + R‖u‖√L + R²‖u‖². @param {{loss: number, radius: number, u: number[]}} round */
export function boundAfter({ loss, radius, u }) {
  return loss + radius * norm(u) * Math.sqrt(loss) + (radius * norm(u)) ** 2;
}
