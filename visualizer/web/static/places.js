// Where the lecture is, and how to step from there.
import { CONTENT } from "./data.js";
import { countUpTo } from "./maths.js";
import { Run } from "./moments.js";

/** Every run is at the same step. Step 0 is the start, and Infinity the end. @typedef {{pace: string, step: number}} Place */

/** @type {Run[]} */
export const RUNS = CONTENT.runs.map((/** @type {any} */ told) => new Run(told));
/** The run that the timeline follows. */
export const LEAD = RUNS.reduce((a, b) => (b.told.totalVisits > a.told.totalVisits ? b : a));

/** @param {string} pace */
export const lastStep = (pace) => Math.max(...RUNS.map((run) => run.stepCount(pace)));

/** @param {string} pace @param {number} step @returns {Place} */
export const placeAt = (pace, step) => ({
  pace,
  step: step <= lastStep(pace) ? Math.max(0, step) : Infinity,
});

/** @param {Place} place */
export const momentOf = ({ pace, step }, run = LEAD) => run.momentAt(pace, step);

/** The steps of a pace that are over by this place: with it, and without it. @param {Place} place @param {string} pace */
function stepsBy(place, pace) {
  if (place.step === Infinity) return [Infinity, lastStep(pace)];
  if (place.pace === pace) return [place.step, place.step - 1];
  const { visit } = momentOf(place);
  return [visit, visit - 1].map((last) =>
    pace === "sample"
      ? last
      : pace === "update"
        ? LEAD.updatesBy(last)
        : countUpTo(LEAD.told.epochVisits, last) - 1,
  );
}

/** @param {Place} place @param {string} unit @param {1 | -1} direction */
export function neighbour(place, unit, direction) {
  const pace = unit === "pocket" ? "update" : unit;
  const [through, earlier] = stepsBy(place, pace);
  if (unit !== "pocket") return placeAt(pace, direction > 0 ? through + 1 : earlier);
  const records = RUNS.flatMap((run) => [...run.told.records]).sort((a, b) => a - b);
  const next = direction > 0 ? records.find((k) => k > through) : records.findLast((k) => k <= earlier);
  return placeAt(pace, next ?? direction * Infinity);
}
