// Places in a run and their cursors, as story/moments.py gives them. Nothing here trains.
import { countUpTo } from "./maths.js";

/** @typedef {{kind: string, visit: number, before: number, after: number}} Moment */

export const PHASE = { question: 0, sample: 1, score: 2, prediction: 3, update: 4, done: 5 };
const KINDS = ["start", "visit", "epoch", "end"];

export class Run {
  /** @param {any} told what Python says of the run: its steps, its views and its words */
  constructor(told) {
    this.told = told;
    this.updates = told.visits.length;
    this.epochs = told.epochVisits.length - 1;
  }

  /** @param {number} visit */
  updatesBy(visit) {
    return countUpTo(this.told.visits, visit);
  }

  /** @param {number} visit */
  epochAt(visit) {
    return Math.min(countUpTo(this.told.epochVisits, visit - 1), this.epochs);
  }

  /** The row from 0, or −1 if it is not known. @param {number} visit */
  rowAt(visit) {
    return this.told.visitRows[(visit - 1) % this.told.visitRows.length];
  }

  /** @param {string} pace @returns {number} */
  stepCount(pace) {
    return pace === "sample" ? this.told.totalVisits : pace === "update" ? this.updates : this.epochs;
  }

  /** Step 0 is the start, and any step past the last is the end. @param {string} pace @param {number} step @returns {Moment} */
  momentAt(pace, step) {
    const { visits, totalVisits, epochVisits, epochEnds } = this.told;
    if (step <= 0) return { kind: "start", visit: 0, before: 0, after: 0 };
    if (step > this.stepCount(pace))
      return { kind: "end", visit: totalVisits, before: this.updates, after: this.updates };
    if (pace === "epoch")
      return { kind: "epoch", visit: epochVisits[step], before: epochEnds[step - 1], after: epochEnds[step] };
    const visit = pace === "sample" ? step : visits[step - 1];
    return { kind: "visit", visit, before: this.updatesBy(visit - 1), after: this.updatesBy(visit) };
  }

  /** @param {Moment} moment @returns {import("./values.js").Now} */
  cursors(moment, { phase = PHASE.done, share = 0, fast = false, secret = false } = {}) {
    const { kind, visit, before } = moment;
    const done = phase === PHASE.done;
    const after = phase >= PHASE.update ? moment.after : before;
    const glide = done ? 1 : share * share * (3 - 2 * share);
    const epoch = this.epochAt(visit);
    const epochsDone = done && kind !== "visit" ? epoch : Math.max(0, epoch - 1);
    const earlier = kind === "visit" ? visit - 1 : this.told.epochVisits[epochsDone];
    const row = kind === "visit" ? this.rowAt(visit) : -1;
    const updating = moment.after > before;
    return {
      ...{ kind: KINDS.indexOf(kind), phase, skipped: 0, before, after, glide, visit, epoch, epochsDone },
      shown: done ? after : before,
      held: done ? after : before, // while steps are fast, calm.js holds it back
      moved: after > before,
      resting: glide === 0 || glide === 1,
      slow: !fast,
      secret,
      visitsDone: done ? visit : earlier,
      arrived: Math.min(visit, this.told.count),
      sampled: row >= 0,
      row: Math.max(row, 0),
      sample: row + 1,
      updating,
      mistaken: kind === "visit" && updating && this.told.errors[before] !== 0,
    };
  }
}
