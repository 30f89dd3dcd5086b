// A place in the run, in Python's phrases, as far as its phases have unfolded.
import { DATA } from "./data.js";
import { counted, fill, number, percent, plain, signed, vector } from "./format.js";
import { run } from "./replay.js";

/** @typedef {import("./places.js").Place} Place */
/** @typedef {import("./controls.js").Passage} Passage */

export const PHASE = { question: 0, sample: 1, z: 2, prediction: 3, update: 4, done: 5 };
export const WORDS = DATA.words;

/** @param {string} phrase @param {Record<string, string>} values */
export const say = (phrase, values = {}) => fill(WORDS.phrases[phrase], values);

/** @param {import("./maths.js").Vector} values @param {string} kind */
export const features = (values, kind) =>
  vector(values.slice(0, run.settings.features), WORDS.decimals[kind]);

/** @param {number} k */
export const biasAt = (k) => number(run.weights(k)[run.settings.features], WORDS.decimals.b);

/** @param {number} k */
function weightLines(k, verb = "", sign = "") {
  const lines = [say(`w${verb}`, { w: features(run.weights(k), "w"), sign })];
  return run.settings.bias ? [...lines, say(`b${verb}`, { b: biasAt(k), sign })] : lines;
}

/** @param {Place} place @param {number} settled */
export function counterAt({ visit }, settled) {
  const [epoch, epochs, update, updates] = [
    run.epochAt(visit),
    run.settings.epochs,
    settled,
    run.updates,
  ].map(plain);
  return say("counter", { epoch, epochs, update, updates });
}

/** @param {Place} place @param {number} phase @param {{accuracy: number, wrongCount: number}} verdict @returns {Passage} */
export function passageAt({ kind, visit }, phase, { accuracy, wrongCount }) {
  if (kind === "end") return WORDS.ending;
  if (kind === "visit") return visitPassage(visit, phase);
  const k = run.updatesBy(visit);
  const tally = say("score", {
    accuracy: percent(accuracy),
    wrong: plain(wrongCount),
    count: plain(run.count),
  });
  const lines = [...weightLines(k), tally];
  if (kind === "start")
    return { headline: say("start"), tone: "ink", lines: DATA.views.online ? weightLines(k) : lines };
  const made = k - run.updatesBy(visit - run.count);
  const headline = say("epoch", { epoch: plain(run.epochAt(visit)), updates: counted(made, "update") });
  return { headline, tone: made ? "alert" : "pocket", lines };
}

/** @param {number} visit @param {number} phase @returns {Passage} */
function visitPassage(visit, phase) {
  const { row, x, y, z, guess, before, after, mistaken } = run.step(visit);
  const names = {
    sample: plain(row + 1),
    actual: WORDS.classes[y],
    label: WORDS.shortNames[y],
    guess: WORDS.shortNames[guess],
  };
  const undecided = z === 0 && run.settings.onTheLine[0] !== run.settings.onTheLine[1];
  const lines = [weightLines(before).join(", "), say("x", { x: features(x, "x"), y: WORDS.codes[y] })];
  if (phase >= PHASE.z)
    lines.push(say("z", { plus_b: run.settings.bias ? " + b" : "", z: signed(z, WORDS.decimals.z) }));
  if (phase < PHASE.prediction)
    return { headline: say(phase ? "visiting" : "quiz", names), tone: "ink", lines };

  if (!undecided) lines[2] += say("so", { relation: WORDS.relations[guess], yhat: WORDS.codes[guess] });
  if (phase >= PHASE.update) {
    const rules = run.rulesAt(visit);
    if (after === before) lines.push(...weightLines(after, " stays"));
    else if (rules.standard) lines.push(...weightLines(after, " moves", y ? "+" : "−"));
    else lines.push(say("rule", { rule: rules.texts[Number(mistaken)] }), weightLines(after).join(", "));
  }
  const headline = say(undecided ? "on the line" : mistaken ? "mistake" : "correct", {
    ...names,
    actual: WORDS.openers[y],
  });
  return { headline, tone: mistaken ? "alert" : "pocket", lines };
}
