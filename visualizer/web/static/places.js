// Where the lecture is, how to step from there, and how to say it in an address.
import { clamp, countUpTo } from "./maths.js";
import { run } from "./replay.js";

/** @typedef {{kind: "start" | "visit" | "epoch" | "end", visit: number}} Place */

/** Visit 0 is the start, and one past the last is the end. @param {number} visit @returns {Place} */
export function placeAt(visit, wholeEpoch = false) {
  if (visit <= 0) return { kind: "start", visit: 0 };
  if (!(visit <= run.totalVisits)) return { kind: "end", visit: run.totalVisits + 1 };
  return { kind: wholeEpoch ? "epoch" : "visit", visit };
}

/** @param {number} k */
export const placeOfUpdate = (k) => placeAt(k <= 0 ? 0 : (run.visits[k - 1] ?? Infinity));

/** @param {Place} place @param {string} unit @param {1 | -1} direction */
export function neighbour({ visit }, unit, direction) {
  if (unit === "sample") return placeAt(visit + direction);
  if (unit === "epoch") {
    const epoch = direction > 0 ? Math.floor(visit / run.count) + 1 : Math.ceil(visit / run.count) - 1;
    return placeAt(epoch * run.count, true);
  }
  const k = direction > 0 ? run.updatesBy(visit) : run.updatesBy(visit - 1);
  if (unit === "update") return placeOfUpdate(direction > 0 ? k + 1 : k);
  return placeOfUpdate(run.records[countUpTo(run.records, k) - (direction > 0 ? 0 : 1)] ?? Infinity);
}

/**
 * Stepping by update, a quiz would always be answered "yes". So about half the updates come
 * after a question on the correct visit just before them.
 * @param {Place} from @param {Place} to
 */
export function withDecoy(from, to) {
  const heads = Math.sin(to.visit * 12.9898) > 0;
  return heads && to.kind === "visit" && to.visit - 1 > from.visit ? placeAt(to.visit - 1) : to;
}

/** @param {Place} place @param {boolean} secret whether the address must not give a quiz away */
export function addressOf({ kind, visit }, secret) {
  if (kind === "epoch") return `epoch=${run.epochAt(visit)}`;
  if (kind !== "visit") return kind;
  const { before, after } = run.step(visit);
  return after > before && !secret ? `update=${after}` : `visit=${visit}`;
}

/** @param {URLSearchParams} address */
export function placeIn(address) {
  /** @param {string} name @param {number} most */
  const read = (name, most) => clamp(parseInt(address.get(name) ?? "", 10) || 0, 0, most);
  if (address.has("end")) return placeAt(Infinity);
  if (address.has("epoch")) return placeAt(read("epoch", run.settings.epochs) * run.count, true);
  if (address.has("visit")) return placeAt(read("visit", run.totalVisits));
  return placeOfUpdate(read("update", run.updates));
}
