// The playground's plane, chart and words. `facing` is −1 when normals point away.
import { Axes, halfplanes, staircase } from "./axes.js";
import { DATA } from "./data.js";
import { fill, number, plain, signed, vector } from "./format.js";
import { boundAfter, lastRound, objection } from "./lesson.js";
import { between, norm } from "./maths.js";
import { mirror } from "./mirror.js";
import { Surface } from "./surface.js";

/** @typedef {import("./lesson.js").Lesson} Lesson */
/** @typedef {import("./lesson.js").Round} Round */
/** @typedef {{facing: number, hidden: boolean}} Manner */

const CHART_POINTS = 400;

/** A point keeps its look, so each is drawn once onto this layer. @type {{surface: Surface, key: string, count: number, last?: Round}} */
const arrived = { surface: new Surface(document.createElement("canvas")), key: "", count: 0 };

/** @param {number[]} v @param {number} factor */
export const times = (v, factor) => v.map((c) => c * factor + 0);

/** @param {Surface} surface @param {Lesson} lesson */
export function planeAxes(surface, lesson) {
  // The view holds still for clicks and random points, and widens only for a far one that was typed.
  const radius = lastRound(lesson)?.radius ?? 0;
  const reach = 1.2 * (radius > 2 * DATA.arena ? radius : DATA.arena);
  return new Axes(
    surface,
    { span: [-reach, reach], label: "x₁" },
    { span: [-reach, reach], label: "x₂" },
    { equal: true },
  );
}

/** Where a normal's arrow ends: at the vector itself, unless that is out of sight. @param {Axes} axes @param {number[]} v */
export function tipOf(axes, v) {
  const room = Math.min(axes.x.span[1], axes.y.span[1]) - (1.6 * axes.surface.em) / axes.xScale;
  const [x, y] = times(v, Math.min(1, room / norm(v)));
  return axes.at(x, y);
}

/** @param {Axes} axes @param {Lesson} lesson */
function drawPoints(axes, { rounds, count }) {
  const size = count <= 100 ? 0.6 : count <= 1000 ? 0.42 : 0.26;
  const key = [axes.surface.look, axes.xScale, size].join();
  if (key !== arrived.key || count < arrived.count || rounds[arrived.count - 1] !== arrived.last) {
    arrived.surface.begin(axes.surface);
    arrived.count = 0;
  }
  for (const { x, y, mistaken } of rounds.slice(arrived.count, count)) {
    arrived.surface.marker(axes.at(x[0], x[1]), Number(y > 0), DATA.inks[y + 1 + Number(mistaken)], size);
  }
  Object.assign(arrived, { key, count, last: rounds[count - 1] });
  axes.surface.paste(arrived.surface);
}

/** @param {Surface} surface @param {Lesson} lesson @param {Manner} manner @param {number} progress */
export function drawPlane(surface, lesson, { facing, hidden }, progress) {
  const [axes, last] = [planeAxes(surface, lesson), lastRound(lesson)];
  const origin = axes.at(0, 0);
  const w = last ? between(last.before, last.w, progress) : [0, 0];
  const { learner, truth } = halfplanes(axes, w, hidden ? null : lesson.u);
  axes.originLines();
  surface.within(axes.corners, () => drawPoints(axes, lesson));
  axes.draw(true);
  surface.line(learner.ends, "learner", 0.17);
  if (last) {
    if (norm(last.before) && (last.mistaken || !last.rules.standard))
      surface.line(axes.halfplane(last.before).ends, "muted", 0.1, [0.15, 0.25]);
    surface.ring(axes.at(last.x[0], last.x[1]), last.mistaken ? "alert" : "pocket", 1.6);
    // The old w, the step and the new w shrink together when they would leave the plane.
    const longest = norm(last.before) > norm(last.w) ? last.before : last.w;
    const [tipX, tipY] = tipOf(axes, longest);
    const shrink = norm(axes.valueAt(tipX, tipY)) / norm(longest) || 1;
    const [tail, tip, now] = [last.before, last.w, w]
      .map((v) => times(v, facing * shrink))
      .map(([x, y]) => axes.at(x, y));
    if (last.mistaken) surface.arrow(origin, tail, "frame");
    axes.namedArrow(shrink < 0.995 ? `w/${number(1 / shrink, 1)}` : "w", "learner", origin, now);
    if (last.mistaken) surface.arrow(tail, tip, "alert", 0.11);
    axes.name("learner", "learner", learner, truth ? [truth.plane] : []);
  }
  if (truth) {
    const handle = tipOf(axes, times(lesson.u, facing));
    axes.name("truth", "truth", truth, [learner.plane]);
    axes.namedArrow("u", "truth", origin, handle);
    surface.ring(handle, "truth", 0.9);
  }
}

/** @param {Surface} surface @param {Lesson} lesson */
export function drawMistakes(surface, lesson) {
  const { rounds, count } = lesson;
  const [last, applies] = [lastRound(lesson), !objection(lesson)];
  const highest = Math.max(5, last?.mistakes ?? 0, last && applies ? boundAfter(last) : 0);
  const axes = new Axes(
    surface,
    { span: [0, Math.max(10, count)], label: "round", whole: true },
    { span: [0, 1.05 * highest], whole: true },
  );
  axes.draw();
  const drawn = Math.min(count, CHART_POINTS);
  const shown = Array.from({ length: drawn }, (_, n) => Math.round(((n + 1) * count) / drawn));
  /** @param {(round: Round) => number} value @param {string} ink */
  const plot = (value, ink) =>
    surface.line(
      staircase([axes.at(0, 0), ...shown.map((t) => axes.at(t, value(rounds[t - 1])))]),
      ink,
      0.13,
    );
  if (applies) plot(boundAfter, "truth");
  plot(({ mistakes }) => mistakes, "alert");
  const base = axes.bottom + 1.9 * surface.em;
  surface.text("— mistakes", [axes.left, base], { ink: "alert", align: "left" });
  if (applies) surface.text("— bound", [axes.right, base], { ink: "truth", align: "right" });
}

/** @param {Lesson} lesson @param {Manner} manner @returns {import("./controls.js").Passage} */
export function lastPassage(lesson, { facing }) {
  const last = lastRound(lesson);
  if (!last)
    return {
      headline: "Click the plane to send in a point",
      tone: "ink",
      lines: ["w = (0, 0): the learner has no line yet"],
    };
  const { x, y, z, mistaken, rules } = last;
  const [label, guess] = [y, mistaken ? -y : y].map((value) => signed(value, 0));
  const [before, w] = [last.before, last.w].map((v) => vector(times(v, facing), 2));
  const formula = rules[mistaken ? "mistake" : "correct"];
  let outcome = mistaken
    ? `w ← ${before} ${facing > 0 ? "+" : "−"} yx = ${w}`
    : fill(DATA.phrases["w stays"], { w });
  if (!rules.standard)
    outcome = `${fill(DATA.phrases.rule, { rule: facing > 0 ? formula : mirror(formula) })}: w = ${w}`;
  const reasoning = z
    ? fill(DATA.phrases.so, { relation: z * facing > 0 ? " > 0" : " < 0", yhat: guess })
    : "";
  return {
    headline: fill(DATA.phrases[!z ? "on the line" : mistaken ? "mistake" : "correct"], {
      sample: plain(lesson.count),
      label,
      guess,
    }),
    tone: mistaken ? "alert" : "pocket",
    lines: [
      fill(DATA.phrases.x, { x: vector(x, 2), y: label }),
      fill(DATA.phrases.z, { plus_b: "", z: signed(z * facing, 2) }) + reasoning,
      outcome,
    ],
  };
}

/** The theorem with its terms filled in, or why it says nothing. @param {Lesson} lesson */
export function theoremText(lesson) {
  const why = objection(lesson);
  if (why) return `The theorem no longer applies:\n${why}.`;
  const last = lastRound(lesson) ?? { loss: 0, radius: 0, u: lesson.u, mistakes: 0 };
  const [loss, radius, length, bound] = [last.loss, last.radius, norm(last.u), boundAfter(last)].map(
    (value) => number(value, 2),
  );
  return `M ≤ L + R‖u‖√L + R²‖u‖²\n${plain(last.mistakes)} ≤ ${loss} + ${radius}·${length}·√${loss} + ${radius}²·${length}² = ${bound}`;
}
