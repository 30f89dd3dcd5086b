// A lesson as a link, as a log that Python opens, and as CSV.
import { DATA } from "./data.js";
import { Refusal, demand } from "./expressions.js";
import { newLesson, roundsOf, rulesOf, sameRules, sameVector, withPoint, withTruth } from "./lesson.js";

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

/** Every lesson along the way, so that undo works after following a link. @param {string} fragment */
export function fromLink(fragment) {
  try {
    const { version, controls, events } = JSON.parse(
      atob(decodeURIComponent(fragment.replace(/^#?state=/, ""))),
    );
    demand(version === 1, "it is from another version");
    demand(events.length <= 3 * DATA.maxPoints, "it is too long");
    const lessons = [newLesson()];
    for (const event of events) {
      const lesson = lessons[lessons.length - 1];
      if (Array.isArray(event)) lessons.push(withPoint(lesson, event.slice(0, 2), event[2] === 1));
      else lessons.push(event.u ? withTruth(lesson, event.u) : { ...lesson, rules: rulesOf(event) });
    }
    return { lessons, controls: Object(controls) };
  } catch (error) {
    throw new Refusal(
      `this link cannot be opened: ${error instanceof Refusal ? error.message : "it is cut short or damaged"}`,
    );
  }
}

/** Python's own specimen of a log, with this lesson in it. @param {Lesson} lesson */
export function toLog(lesson) {
  const rounds = roundsOf(lesson);
  demand(rounds.length, "send a point first");
  const updates = [...rounds.entries()].filter(
    ([, { mistaken, before, w }]) => mistaken || !sameVector(before, w),
  );
  const rules = [...rounds.entries()]
    .filter(([n, round]) => !n || !sameRules(round.rules, rounds[n - 1].rules))
    .map(([n, round]) => ({
      since: n + 1,
      on_mistake: round.rules.mistake,
      on_correct: round.rules.correct,
    }));
  const { settings, data } = DATA.specimen;
  const truth = rounds[rounds.length - 1].oneTruth ? rounds[0].u : null;
  return JSON.stringify({
    ...DATA.specimen,
    settings: { ...settings, rules },
    data: { ...data, X: rounds.map(({ x }) => x), y: rounds.map(({ y }) => Number(y > 0)), truth },
    route: { rows: [...rounds.keys()], seed: null },
    total_visits: rounds.length,
    epoch_visits: [0, rounds.length],
    visits: updates.map(([n]) => n + 1),
    errors: updates.map(([, { mistaken, y }]) => (mistaken ? y : 0)),
    weights: [[0, 0], ...updates.map(([, { w }]) => w)],
  });
}

/** A table that is itself a SOURCE. @param {Lesson} lesson */
export function toCsv(lesson) {
  demand(lesson.count, "send a point first");
  const rows = roundsOf(lesson).map(({ x, y, mistaken }) =>
    [...x, y, mistaken ? "mistake" : "correct"].join(),
  );
  return ["x1,x2,label,guess", ...rows, ""].join("\r\n");
}
