// A lesson as a link, as a log that Python opens, and as CSV.
import { DATA } from "./data.js";
import { Refusal, demand } from "./expressions.js";
import { say } from "./format.js";
import {
  newLesson,
  roundsOf,
  rulesOf,
  sameRules,
  sameVector,
  times,
  withPoint,
  withTruth,
} from "./lesson.js";
import { mirror } from "./mirror.js";

/** @typedef {import("./lesson.js").Lesson} Lesson */

/** What happened, in order: points, and changes of u or of the rules. @param {Lesson} lesson @param {object} controls */
export function toLink(lesson, controls) {
  const events = [];
  let { u, rules } = newLesson();
  for (const round of [...roundsOf(lesson), lesson]) {
    if (!sameVector(u, round.u)) events.push({ u: round.u });
    if (rules !== round.rules && !sameRules(rules, round.rules))
      events.push({ mistake: round.rules.mistake, correct: round.rules.correct });
    ({ u, rules } = round);
    if ("x" in round) events.push(round.flipped ? [...round.x, 1] : round.x);
  }
  const json = JSON.stringify({ version: 1, controls, events });
  return `state=${btoa(json.replace(/[^ -~]/g, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`))}`;
}

/** @param {string} fragment */
function contentOf(fragment) {
  try {
    return Object(JSON.parse(atob(decodeURIComponent(fragment.replace("state=", "")))));
  } catch {
    throw new Refusal(say("notice.link_damaged"));
  }
}

/** Every lesson along the way, so that undo works after following a link. @param {string} fragment */
export function fromLink(fragment) {
  const { version, controls, events } = contentOf(fragment);
  demand(version === 1, "notice.link_version");
  demand(Array.isArray(events) && events.length <= 3 * DATA.maxPoints, "notice.link_damaged");
  const lessons = [newLesson()];
  try {
    for (const event of events) {
      const lesson = lessons[lessons.length - 1];
      if (Array.isArray(event)) lessons.push(withPoint(lesson, event.slice(0, 2), event[2] === 1));
      else lessons.push(event.u ? withTruth(lesson, event.u) : { ...lesson, rules: rulesOf(event) });
    }
  } catch (error) {
    demand(error instanceof Refusal, "notice.link_damaged");
    throw new Refusal(say("notice.link_refused", { cause: error.message }));
  }
  return { lessons, controls: Object(controls) };
}

/**
 * Python's own specimen of a log, with this lesson in it. In a log, w points into the second class,
 * so for normals that point away (`facing` −1) the second class is y = −1.
 * @param {Lesson} lesson @param {number} facing
 */
export function toLog(lesson, facing) {
  const rounds = roundsOf(lesson);
  demand(rounds.length, "notice.empty");
  const updates = [...rounds.entries()].filter(
    ([, { mistaken, before, w }]) => mistaken || !sameVector(before, w),
  );
  /** @param {string} rule */
  const turned = (rule) => (facing > 0 ? rule : mirror(rule, ["y", "yhat"]));
  /** @param {string[]} names */
  const ordered = (names) => (facing > 0 ? names : [names[1], names[0]]);
  const rules = [...rounds.entries()]
    .filter(([n, round]) => !n || !sameRules(round.rules, rounds[n - 1].rules))
    .map(([n, round]) => ({
      since: n + 1,
      on_mistake: turned(round.rules.mistake),
      on_correct: turned(round.rules.correct),
    }));
  const { settings, data } = DATA.specimen;
  const truth = rounds[rounds.length - 1].oneTruth ? times(rounds[0].u, facing) : null;
  return JSON.stringify({
    ...DATA.specimen,
    settings: { ...settings, rules },
    data: {
      ...data,
      X: rounds.map(({ x }) => x),
      y: rounds.map(({ y }) => Number(y * facing > 0)),
      truth,
      classes: ordered(data.classes),
      labels: ordered(data.labels),
      codes: ordered(data.codes),
    },
    route: { rows: [...rounds.keys()], seed: null },
    total_visits: rounds.length,
    epoch_visits: [0, rounds.length],
    visits: updates.map(([n]) => n + 1),
    errors: updates.map(([, { mistaken, y }]) => (mistaken ? y * facing : 0)),
    weights: [[0, 0], ...updates.map(([, { w }]) => times(w, facing))],
  });
}

/** A table that is itself a SOURCE. @param {Lesson} lesson */
export function toCsv(lesson) {
  demand(lesson.count, "notice.empty");
  const rows = roundsOf(lesson).map(({ x, y, mistaken }) =>
    [...x, y, mistaken ? "mistake" : "correct"].join(),
  );
  return ["x1,x2,label,guess", ...rows, ""].join("\r\n");
}
