// Which visits the quiz asks about. If it asked only about updates, the answer would always be yes.
import { countUpTo } from "./maths.js";
import { LEAD, RUNS, momentOf, placeAt } from "./places.js";

const NEARBY = 8; // a decoy copies one of this many gaps on either side of its own
const NEAR_MISS = 0.3; // how often a gap that would reach the next stop gives a decoy short of it
const STRETCH = 1.05; // each decoy reaches farther than the last, so that a long calm soon ends

/** The visits at which some run takes a step of each unit, between the start and the end. @type {Record<string, number[]>} */
const stopsBy = {};

/** @param {string} unit */
function stopsOf(unit) {
  const visits = RUNS.flatMap(({ told }) =>
    unit === "pocket"
      ? Array.from(told.records.slice(1), (update) => told.visits[update - 1])
      : Array.from(told.visits).filter((_, k) => !told.asksOfMistakes || told.errors[k]),
  );
  return [...new Set([0, ...visits, LEAD.told.totalVisits + 1])].sort((a, b) => a - b);
}

/** A number from 0 to 1 that looks random, but is the same after a reload. @param {number} visit @param {number} draw */
function chance(visit, draw) {
  let bits = 4 * visit + draw + LEAD.told.totalVisits;
  for (let round = 0; round < 3; round++) bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d) + round;
  return (bits >>> 0) / 2 ** 32;
}

/**
 * The stop `n`, and the decoys between it and the next. Each decoy lies as far from the last
 * question as two nearby stops lie from each other, so neither the distance to a question nor
 * the last answer settles its own.
 * @param {number[]} stops @param {number} n
 */
function questionsFrom(stops, n) {
  const nearby = stops.slice(Math.max(0, n - NEARBY), n + NEARBY + 2);
  // Even a run whose stops are evenly spaced needs one shorter gap.
  const gaps = [1, ...nearby.slice(1).map((stop, m) => stop - nearby[m])];
  const end = stops[n + 1];
  const questions = [];
  for (let visit = stops[n], reach = 1; visit < end; reach *= STRETCH) {
    questions.push(visit);
    const next = visit + Math.round(reach * gaps[Math.floor(chance(visit, 1) * gaps.length)]);
    const short = end - Math.ceil((end - visit) * chance(visit, 2) ** 4); // mostly just short
    visit = next >= end && short > visit && chance(visit, 3) < NEAR_MISS ? short : next;
  }
  return [...questions, end];
}

/** @param {import("./places.js").Place} place @param {string} unit update or pocket @param {1 | -1} direction */
export function nextQuestion(place, unit, direction) {
  const stops = (stopsBy[unit] ??= stopsOf(unit));
  const { kind, visit } = momentOf(place);
  const passed = direction > 0 || kind === "end" ? visit : Math.max(0, visit - 1);
  const questions = questionsFrom(stops, countUpTo(stops, passed) - 1);
  return placeAt("sample", questions[countUpTo(questions, passed) - (direction > 0 ? 0 : 1)]);
}
