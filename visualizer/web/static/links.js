// The lecture's whole state as an address, and back. docs/lecture.md describes the form.
import { CONTENT } from "./data.js";
import { PHASE } from "./moments.js";
import { RUNS, lastStep, momentOf, placeAt } from "./places.js";

/**
 * @typedef {{place: import("./places.js").Place, phase: number, view: string, by: string,
 *   speed: string, theme: string, phases: boolean, quiz: boolean}} Lecture
 */

/** An address leaves out whatever is as usual. */
const USUAL = { view: CONTENT.tabs[0], by: CONTENT.unit, speed: "2", theme: "" };
const SETTINGS = /** @type {(keyof USUAL)[]} */ (Object.keys(USUAL));
const MODES = /** @type {const} */ (["phases", "quiz"]);
/** The pace that each name of a place counts in. @type {Record<string, string>} */
const PACES = { epoch: "epoch", visit: "sample", update: "update", before: "update" };

/** An update is named only once it is on the screen. @param {Lecture} lecture */
function placeName({ place, phase }) {
  const { pace, step } = place;
  if (step === 0 || step === Infinity) return step ? "end" : "start";
  if (pace === "epoch") return `epoch=${step}`;
  const done = phase === PHASE.done;
  if (RUNS.length > 1) return `${pace === "sample" ? "visit" : done ? "update" : "before"}=${step}`;
  const { visit, before, after } = momentOf(place);
  return done && after > before ? `update=${after}` : `visit=${visit}`;
}

/** @param {Lecture} lecture */
export const addressOf = (lecture) =>
  [
    placeName(lecture),
    ...(lecture.phase === PHASE.done ? [] : [`phase=${Object.keys(PHASE)[lecture.phase]}`]),
    ...MODES.filter((mode) => lecture[mode]),
    ...SETTINGS.filter((key) => lecture[key] !== USUAL[key]).map((key) => `${key}=${lecture[key]}`),
  ].join("&");

/** @param {URLSearchParams} address */
function placeIn(address) {
  if (address.has("end")) return placeAt("update", Infinity);
  const name = Object.keys(PACES).find((key) => address.has(key)) ?? "update";
  const ungrouped = (address.get(name) ?? "").replace(/[\s,.'_](?=\d{3})/g, "");
  return placeAt(PACES[name], Math.min(parseInt(ungrouped, 10) || 0, lastStep(PACES[name])));
}

/** A setting that is not among its `choices` is as usual. @param {string} fragment @param {Record<string, string[]>} choices */
export function lectureIn(fragment, choices) {
  const address = new URLSearchParams(fragment);
  const phase = Object.keys(PHASE).indexOf(address.get("phase") ?? "");
  return /** @type {Lecture} */ ({
    place: placeIn(address),
    phase: phase < 0 ? PHASE.done : phase,
    ...Object.fromEntries(MODES.map((mode) => [mode, address.has(mode) && CONTENT.explained])),
    ...Object.fromEntries(
      SETTINGS.map((key) => [key, choices[key].find((choice) => choice === address.get(key)) ?? USUAL[key]]),
    ),
  });
}
