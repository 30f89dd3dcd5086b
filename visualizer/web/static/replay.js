// Look-ups in the log that Python wrote. Nothing here decides whether to update.
import { DATA, unpack } from "./data.js";
import { added, countUpTo, score } from "./maths.js";

/** @typedef {import("./maths.js").Vector} Vector */

class Replay {
  /** @param {any} log */
  constructor(log) {
    /** @type {{features: number, bias: boolean, eta: number, epochs: number, onTheLine: number[]}} */
    this.settings = log;
    this.size = log.features + Number(log.bias);
    this.labels = unpack(log.labels);
    this.count = this.labels.length;
    const inputs = unpack(log.inputs);
    this.inputs = Array.from(this.labels, (_, row) =>
      inputs.subarray(row * this.size, (row + 1) * this.size),
    );
    this.orders = unpack(log.orders);
    this.visits = unpack(log.visits);
    this.mistaken = unpack(log.mistaken);
    this.updates = this.visits.length;
    this.totalVisits = log.epochs * this.count;
    /** @type {number[]} */
    this.records = log.records;
    /** @type {number[]} */
    this.recordCounts = log.recordCounts;
    /** @type {{since: number, standard: boolean, texts: string[]}[]} */
    this.rules = log.rules;
    this.table = this.allWeights(unpack(log.weights));
    this.judged = { k: 0, verdict: this.judge(this.weights(0)) };
  }

  /** The standard rule's weights come as the start alone: add up the logged steps. @param {Float64Array} given */
  allWeights(given) {
    const { size } = this;
    const table = new Float64Array((this.updates + 1) * size);
    table.set(given);
    for (let k = given.length / size; k <= this.updates; k++) {
      const row = this.rowAt(this.visits[k - 1]);
      const step = this.settings.eta * (2 * this.labels[row] - 1);
      for (let j = 0; j < size; j++)
        table[k * size + j] = added(table[(k - 1) * size + j], step * this.inputs[row][j]);
    }
    return table;
  }

  /** After k updates; the bias, if any, is last. @param {number} k */
  weights(k) {
    return this.table.subarray(k * this.size, (k + 1) * this.size);
  }

  /** @param {number} visit */
  rowAt(visit) {
    return this.orders[(visit - 1) % this.orders.length];
  }

  /** @param {number} visit */
  epochAt(visit) {
    return Math.min(Math.ceil(visit / this.count), this.settings.epochs);
  }

  /** @param {number} visit */
  updatesBy(visit) {
    return countUpTo(this.visits, visit);
  }

  /** @param {number} visit */
  rulesAt(visit) {
    return this.rules.findLast(({ since }) => since <= visit) ?? this.rules[0];
  }

  /** @param {number} k */
  pocketAt(k) {
    const held = countUpTo(this.records, k) - 1;
    return { update: this.records[held], accuracy: this.recordCounts[held] / this.count };
  }

  /** Every sample's z under some weights, and which are wrong. @param {Vector} w */
  judge(w) {
    const [scores, wrong] = [new Float64Array(this.count), new Uint8Array(this.count)];
    let wrongCount = 0;
    for (let row = 0; row < this.count; row++) {
      const z = score(w, this.inputs[row]);
      const y = this.labels[row];
      scores[row] = z;
      wrongCount += wrong[row] = Number((z ? Number(z > 0) : this.settings.onTheLine[y]) !== y);
    }
    return { scores, wrong, wrongCount, accuracy: (this.count - wrongCount) / this.count };
  }

  /** @param {number} k */
  verdictAt(k) {
    if (k !== this.judged.k) this.judged = { k, verdict: this.judge(this.weights(k)) };
    return this.judged.verdict;
  }

  /** @param {number} visit */
  step(visit) {
    const [row, before, after] = [this.rowAt(visit), this.updatesBy(visit - 1), this.updatesBy(visit)];
    const [x, y] = [this.inputs[row], this.labels[row]];
    const mistaken = after > before && this.mistaken[before] === 1;
    return {
      row,
      x,
      y,
      before,
      after,
      mistaken,
      z: score(this.weights(before), x),
      guess: mistaken ? 1 - y : y,
    };
  }

  /** The updates that one sample caused. @param {number} row */
  updatesOf(row) {
    const found = [];
    for (let k = 0; k < this.updates; k++) if (this.rowAt(this.visits[k]) === row) found.push(k + 1);
    return found;
  }
}

export const run = new Replay(DATA.log);
