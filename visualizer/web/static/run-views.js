// The player's views of the run: accuracy, updates per epoch, the update as arrows, the timeline.
import { Axes, staircase, ticks } from "./axes.js";
import { counted, percent, plain, vector } from "./format.js";
import { between, countUpTo } from "./maths.js";
import { WORDS, say } from "./narration.js";
import { run } from "./replay.js";
import { VIEWS } from "./sample-views.js";

/** @typedef {import("./surface.js").Surface} Surface */
/** @typedef {import("./sample-views.js").Picture} Picture */

const EPOCH_ENDS = Array.from({ length: run.settings.epochs + 1 }, (_, epoch) =>
  run.updatesBy(epoch * run.count),
);
const BUSIEST_EPOCH = EPOCH_ENDS.reduce(
  (most, end, epoch) => Math.max(most, end - (EPOCH_ENDS[epoch - 1] ?? 0)),
  1,
);

/** @param {Surface} surface @param {Picture} picture */
export function drawAccuracy(surface, { settled, accuracy }) {
  const { updates, values, span, label, ceiling } = VIEWS.accuracy;
  const axes = new Axes(
    surface,
    { span: [0, Math.max(1, run.updates)], label, whole: true },
    { span, shares: true },
  );
  axes.draw();
  if (ceiling) {
    const [, y] = axes.at(0, ceiling);
    surface.line(
      [
        [axes.left, y],
        [axes.right, y],
      ],
      "muted",
      0.06,
      [0.35, 0.2],
    );
    surface.text(
      say("ceiling", { accuracy: percent(ceiling) }),
      [axes.left + 0.3 * surface.em, y - 0.6 * surface.em],
      { align: "left" },
    );
  }
  const curve = Array.from({ length: countUpTo(updates, settled) }, (_, n) => axes.at(updates[n], values[n]));
  surface.line(updates.length <= 30 ? staircase(curve) : curve, "ink", updates.length < 150 ? 0.1 : 0);
  const kept = [...run.records.filter((k) => k <= settled), settled].map((k) =>
    axes.at(k, run.pocketAt(k).accuracy),
  );
  surface.line(staircase(kept), "pocket", 0.15);
  if (accuracy >= span[0]) surface.marker(axes.at(settled, accuracy), 0, "ink", 0.4);
  surface.marker(kept[kept.length - 1], 0, "pocket", 0.6);
}

/** @param {Surface} surface @param {Picture} picture */
export function drawUpdates(surface, { visit, settled, unfinished }) {
  const { epochs } = run.settings;
  const x = { span: [0.4, epochs + 0.6], label: "epoch", whole: true };
  const axes = new Axes(
    surface,
    x,
    { span: [0, 1.05 * BUSIEST_EPOCH], label: "updates", whole: true },
    { top: 1.4 },
  );
  const [current, width] = [run.epochAt(visit), Math.max(1, Math.min(0.72 * axes.xScale, 3 * surface.em))];
  const stride = Math.ceil(epochs / 2000);
  for (let epoch = current; epoch > 0; epoch -= stride) {
    const made = Math.min(EPOCH_ENDS[epoch], settled) - EPOCH_ENDS[epoch - 1];
    const [middle, top] = axes.at(epoch, made);
    surface.rectangle(
      middle - width / 2,
      top,
      width,
      axes.bottom - top,
      epoch === current && unfinished ? "alert" : "muted",
    );
    if (epoch < current) continue;
    const title =
      say("bar", { updates: counted(made, "update"), epoch: plain(epoch) }) + (unfinished ? " so far" : "");
    surface.text(title, [axes.left, 0.6 * surface.em], { ink: "ink", align: "left" });
  }
  axes.draw();
}

/** @param {Surface} surface @param {Picture} picture */
export function drawVectors(surface, { visit, before, after, progress, row }) {
  const { centre, width, height, follows, title } = VIEWS.stage;
  const [old, fresh] = [before, after].map((k) => [run.weights(k)[0], run.weights(k)[1] ?? 0]);
  const middle = follows ? between(old, fresh, 0.5) : centre;
  const [x, y] = [width, height].map((size, n) => ({
    span: [middle[n] - size / 2, middle[n] + size / 2],
    bare: true,
  }));
  const axes = new Axes(surface, x, y, { equal: true, top: 1.3, bottom: 1.5 });
  const [origin, tail, tip] = [[0, 0], old, fresh].map(([a, b]) => axes.at(a, b));
  const moved = after > before;
  surface.within(axes.corners, () => {
    axes.originLines();
    if (moved) surface.arrow(origin, tail, "frame", 0.2);
    surface.arrow(origin, between(tail, tip, progress), "ink", 0.16);
    if (moved) surface.arrow(tail, tip, "alert", 0.12);
  });
  axes.draw(true);
  const { em } = surface;
  const unit = ticks({ span: [0, (5 * em) / axes.xScale] }, 3)[1];
  surface.text(title, [axes.left, 0.6 * em], { ink: "ink", align: "left" });
  surface.line(
    [
      [axes.right - unit * axes.xScale, 0.6 * em],
      [axes.right, 0.6 * em],
    ],
    "muted",
    0.12,
  );
  surface.text(plain(unit), [axes.right - unit * axes.xScale - 0.3 * em, 0.6 * em], { align: "right" });

  const step = row !== null && run.rulesAt(visit).standard ? `${run.labels[row] ? "+" : "−"}ηx` : "step";
  const change = vector([fresh[0] - old[0], fresh[1] - old[1]], WORDS.decimals.w);
  const base = axes.bottom + 0.85 * em;
  if (moved) surface.text("old w", [axes.left, base], { align: "left" });
  if (moved) surface.text(`${step} = ${change}`, [(axes.left + axes.right) / 2, base], { ink: "alert" });
  surface.text(moved ? "new w" : "w", [axes.right, base], { ink: "ink", align: "right", bold: true });
}

/** Bars for the updates and ticks for the pocket, as far as `known`. @param {Surface} surface @param {number} known */
export function drawDensity(surface, known) {
  const { width, height } = surface;
  const perPixel = (run.totalVisits + 1) / (width - 8);
  const bars = Array.from({ length: Math.floor(width / 3) }, (_, n) =>
    [n, n + 1].map((edge) => run.updatesBy(Math.min(known, 3 * edge * perPixel))),
  );
  const tallest = Math.max(1, ...bars.map(([from, to]) => to - from));
  surface.rectangle(0, 0, width, height, "tint0");
  bars.forEach(([from, to], n) => {
    const bar = (0.65 * height * (to - from)) / tallest;
    if (bar) surface.rectangle(2 + 3 * n, height - Math.max(2, bar), 2, Math.max(2, bar), "muted");
  });
  for (const visit of run.records.slice(1).map((k) => run.visits[k - 1])) {
    if (visit <= known) surface.rectangle(3 + visit / perPixel, 0, 3, 0.28 * height, "pocket");
  }
}
