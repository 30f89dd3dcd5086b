// The online lesson as values: each change gives a new lesson, so undoing is only going back.
import { DATA } from "./data.js";
import { Refusal, demand, evaluate, parse } from "./expressions.js";
import { added, dot, norm, score } from "./maths.js";

/** @typedef {"mistake" | "correct"} Case */
/** @typedef {{mistake: string, correct: string, standard: boolean, trees: Record<Case, import("./expressions.js").Term>}} Rules */
/**
 * One point's round, with the running totals after it.
 * @typedef {{x: number[], y: number, flipped: boolean, z: number, mistaken: boolean, before: number[], w: number[],
 *   u: number[], rules: Rules, mistakes: number, radius: number, loss: number, margin: number,
 *   oneTruth: boolean, standard: boolean}} Round
 */
/** Lessons share one list of rounds; each owns the first `count`. @typedef {{u: number[], rules: Rules, rounds: Round[], count: number}} Lesson */

/** A refusal that belongs beside one of the two rules. */
export class RuleRefusal extends Refusal {
  /** @param {Case} field @param {string} message */
  constructor(field, message) {
    super(message);
    this.field = field;
  }
}

/** @template T @param {Case} field @param {() => T} work */
export function blaming(field, work, suffix = "") {
  try {
    return work();
  } catch (error) {
    throw error instanceof Refusal ? new RuleRefusal(field, error.message + suffix) : error;
  }
}

/** @param {{mistake: string, correct: string}} a @param {{mistake: string, correct: string}} b */
export const sameRules = (a, b) =>
  `${a.mistake};${a.correct}`.replace(/\s/g, "") === `${b.mistake};${b.correct}`.replace(/\s/g, "");

/** @param {number[]} a @param {number[]} b */
export const sameVector = (a, b) => a[0] === b[0] && a[1] === b[1];

/** @param {{mistake: string, correct: string}} texts @returns {Rules} */
export function rulesOf({ mistake, correct }) {
  const trees = {
    mistake: blaming("mistake", () => parse(mistake)),
    correct: blaming("correct", () => parse(correct)),
  };
  return { mistake, correct, trees, standard: sameRules({ mistake, correct }, DATA.examples[0]) };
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

/** @param {unknown} v @param {string} name @param {number} most */
function checkVector(v, name, most) {
  const fine =
    Array.isArray(v) && v.length === 2 && v.every((c) => typeof c === "number" && Math.abs(c) <= most);
  demand(fine, `${name} must be two numbers from −${most} to ${most}`);
}

/** @param {Lesson} lesson @param {number[]} u @returns {Lesson} */
export function withTruth(lesson, u) {
  checkVector(u, "u", 1000);
  demand(norm(u) > 1e-6, "u must not be zero");
  return { ...lesson, u };
}

/** Guess, hear the truth (or, if `flipped`, a lie), and update. @param {Lesson} lesson @param {number[]} x @returns {Lesson} */
export function withPoint(lesson, x, flipped = false) {
  const { u, rules, count } = lesson;
  checkVector(x, "x", 1000);
  demand(count < DATA.maxPoints, `the playground holds at most ${DATA.maxPoints} points`);
  const last = lastRound(lesson);
  const before = last?.w ?? [0, 0];
  const y = dot(u, x) > 0 !== flipped ? 1 : -1;
  const z = score(before, x);
  const mistaken = y * z <= 0;
  const field = mistaken ? "mistake" : "correct";
  const w = blaming(
    field,
    () => {
      if (rules.standard) return before.map((wc, j) => added(wc, mistaken ? y * x[j] : 0));
      const names = { w: before, x, y, yhat: mistaken ? -y : y, eta: 1, t: count + 1 };
      const fresh = before.map((wc, j) => evaluate(rules.trees[field], { ...names, wc, xc: x[j] }));
      demand(norm(fresh) <= DATA.maxMagnitude, "the weights overflow");
      return fresh;
    },
    ` in round ${count + 1}`,
  );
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
    loss: (last?.loss ?? 0) + (mistaken ? Math.max(0, 1 - y * dot(u, x)) : 0),
    margin: Math.min(last?.margin ?? Infinity, (y * dot(u, x)) / norm(u)),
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
  if (!lesson.rules.standard) return "the rule is not the standard one";
  if (lastRound(lesson)?.standard === false) return "some points met another rule";
  return truthHasMoved(lesson) ? "u has moved" : null;
}

/** L + R‖u‖√L + R²‖u‖². @param {{loss: number, radius: number, u: number[]}} round */
export function boundAfter({ loss, radius, u }) {
  return loss + radius * norm(u) * Math.sqrt(loss) + (radius * norm(u)) ** 2;
}
