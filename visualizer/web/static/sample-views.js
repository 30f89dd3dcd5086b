// The player's views of the samples: the boundary in the plane, and the scores in any dimension.
import { Axes, halfplanes } from "./axes.js";
import { DATA, unpack } from "./data.js";
import { between, clamp, cut, dot } from "./maths.js";
import { WORDS, say } from "./narration.js";
import { run } from "./replay.js";
import { Surface } from "./surface.js";

/**
 * What the views draw: `weights` may be in motion; `settled` is the last update whose results may show.
 * @typedef {{visit: number, before: number, after: number, settled: number, progress: number,
 *   weights: import("./maths.js").Vector, scores: Float64Array, wrong: Uint8Array, accuracy: number,
 *   row: number | null, ringInk: string, unfinished: boolean}} Picture
 */

export const VIEWS = DATA.views;
const MOST_DOTS = 2000;
const LANES = unpack(VIEWS.lanes);

/** (w₁, w₂, b) in the units of the axes. @param {import("./maths.js").Vector} weights */
export function lineOf(weights) {
  const w = [0, 1].map((j) => weights[j] / VIEWS.scale[j]);
  return [...w, (weights[2] ?? 0) - dot(w, VIEWS.shift)];
}

/** @param {Surface} surface @param {number[]} at @param {number} row @param {number} wrong */
function sample(surface, at, row, wrong, size = VIEWS.markerSize) {
  surface.marker(at, run.labels[row], VIEWS.inks[2 * run.labels[row] + wrong], size);
}

/** @param {Surface} surface @param {number[]} at @param {Picture} picture @param {number} row @param {number} size */
function spotlight(surface, at, { wrong, ringInk }, row, size) {
  sample(surface, at, row, ringInk === "ink" ? 0 : wrong[row], size); // its shade would answer a quiz
  surface.ring(at, ringInk, size + 1.2);
}

/** The classes take turns, so that neither hides the other. */
const DRAWING_ORDER = Array.from(run.labels.keys()).sort((a, b) => (a % DATA.layers) - (b % DATA.layers));

/** The points never move, so they are drawn once as if all predicted 0, and once as 1. */
const cloud = {
  look: "",
  places: [[0, 0]],
  layers: [0, 1].map(() => new Surface(document.createElement("canvas"))),
};

/** @param {Axes} axes */
function prepareCloud(axes) {
  cloud.look = axes.surface.look;
  cloud.places = run.inputs.map((x) =>
    axes.at(x[0] * VIEWS.scale[0] + VIEWS.shift[0], x[1] * VIEWS.scale[1] + VIEWS.shift[1]),
  );
  if (VIEWS.online) return;
  cloud.layers.forEach((layer, side) => {
    layer.begin(axes.surface).area(axes.corners, `tint${side}`);
    Object.assign(Object.create(axes), { surface: layer }).originLines();
    for (const row of DRAWING_ORDER) sample(layer, cloud.places[row], row, Number(run.labels[row] !== side));
  });
}

/** Each side of the line shows one layer; the markers that straddle it are drawn whole. @param {Axes} axes @param {number[]} plane @param {Picture} picture */
function drawCloud({ surface, corners }, plane, { wrong }) {
  const [a, b, c] = plane;
  surface.paste(cloud.layers[0]);
  surface.within(cut(corners, plane).inside, () => surface.paste(cloud.layers[1]));
  const reach = 0.8 * VIEWS.markerSize * surface.em * Math.hypot(a, b);
  for (const row of DRAWING_ORDER) {
    const place = cloud.places[row];
    if (Math.abs(a * place[0] + b * place[1] + c) <= reach) sample(surface, place, row, wrong[row]);
  }
}

/** @param {Surface} surface @param {Picture} picture @returns {number[][]} where each sample is */
export function drawBoundary(surface, picture) {
  const { x, y, equal } = VIEWS.window;
  const axes = new Axes(
    surface,
    { span: x, label: VIEWS.names[0] },
    { span: y, label: VIEWS.names[1] },
    { equal },
  );
  if (cloud.look !== surface.look) prepareCloud(axes);
  const line = lineOf(picture.weights);
  const now = axes.halfplane(line);
  // With all weights zero, the tie rule decides the whole plane.
  const tie = run.settings.onTheLine[0] + run.settings.onTheLine[1] - 1;
  const plane = line.some(Boolean) ? now.plane : [0, 0, tie];
  const ink = VIEWS.online ? "learner" : "ink";
  let places = cloud.places;
  if (VIEWS.online) {
    const { truth } = halfplanes(axes, line, VIEWS.truth);
    axes.originLines();
    places = [];
    for (let visit = 1; visit <= Math.min(picture.visit, run.count); visit++) {
      const row = run.rowAt(visit);
      sample(surface, (places[row] = cloud.places[row]), row, picture.wrong[row]);
    }
    if (truth) axes.name("truth", "truth", truth, [now.plane], places);
  } else {
    drawCloud(axes, plane, picture);
    for (const side of [0, 1]) nameSide(axes, plane, side);
  }
  axes.draw(true);

  if (picture.after > picture.before && picture.progress > 0) {
    const old = axes.halfplane(lineOf(run.weights(picture.before)));
    surface.line(old.ends, "muted", 0.11, [0.15, 0.25]);
    if (!VIEWS.online) axes.name("before", "muted", old, [now.plane], places);
  }
  surface.line(now.ends, ink, 0.18);
  if (now.ends.length && equal && !VIEWS.standardized) drawNormal(axes, now, ink);
  if (!now.ends.length && picture.progress % 1 === 0) {
    const notice = say(line[0] || line[1] ? "off-screen" : "no line");
    surface.text(notice, [(axes.left + axes.right) / 2, axes.top + 2.2 * surface.em], {
      ink: "ink",
      bold: true,
      halo: true,
    });
  }
  if (picture.row !== null) spotlight(surface, places[picture.row], picture, picture.row, VIEWS.markerSize);
  return places;
}

/** In the corner that lies deepest in that side. @param {Axes} axes @param {number[]} plane @param {number} side */
function nameSide({ surface, corners, left, right, top }, plane, side) {
  const text = say("predicts", { guess: WORDS.shortNames[side] });
  const half = Math.min(surface.measure(text), 0.45 * (right - left)) / 2;
  const spots = corners.map(([x, y]) => [
    x + (x === left ? 1 : -1) * (half + 0.4 * surface.em),
    y + (y === top ? 0.9 : -0.9) * surface.em,
  ]);
  const depths = spots.map((spot) => (2 * side - 1) * dot([...spot, 1], plane));
  const deepest = Math.max(...depths);
  if (deepest > Math.abs(plane[0]) * half + Math.abs(plane[1]) * 0.6 * surface.em) {
    surface.text(text, spots[depths.indexOf(deepest)], { ink: `wrong${side}` }, 2 * half);
  }
}

/** @param {Axes} axes @param {{plane: number[], ends: number[][]}} line @param {string} ink */
function drawNormal(axes, { plane: [a, b], ends }, ink) {
  const { em } = axes.surface;
  const [first, second] = ends[0][0] < ends[1][0] ? ends : [ends[1], ends[0]];
  for (const share of [0.85, 0.7, 0.3, 0.5]) {
    const foot = between(first, second, share);
    const tip = [foot[0] + (2.2 * em * a) / Math.hypot(a, b), foot[1] + (2.2 * em * b) / Math.hypot(a, b)];
    if (axes.holds(tip, 1.4 * em, 2.4 * em)) return axes.namedArrow("w", ink, foot, tip);
  }
}

/** @param {Surface} surface @param {Picture} picture @returns {number[][]} where each sample is */
export function drawScores(surface, picture) {
  const stride = Math.ceil(run.count / MOST_DOTS);
  const label = `z = w·x${run.settings.bias ? " + b" : ""}${stride > 1 ? ` (1 sample in ${stride} drawn)` : ""}`;
  const axes = new Axes(
    surface,
    { span: VIEWS.scoreSpan, label },
    { span: [0, 2], bare: true },
    { top: 1.2 },
  );
  const { left, right, top, bottom } = axes;
  const [zero, middle] = axes.at(0, 1);
  const size = Math.min(0.6, VIEWS.markerSize);
  surface.rectangle(left, top, zero - left, bottom - top, "tint0");
  surface.rectangle(zero, top, right - zero, bottom - top, "tint1");
  surface.line(
    [
      [left, middle],
      [right, middle],
    ],
    "frame",
  );
  surface.line(
    [
      [zero, top],
      [zero, bottom],
    ],
    "ink",
    0.13,
  );
  axes.draw(true);
  /** @param {number} row */
  const placeOf = (row) =>
    axes.at(
      clamp(picture.scores[row], axes.x.span[0], axes.x.span[1]),
      run.labels[row] + 0.1 + (0.7 * LANES[row]) / 255,
    );
  const places = [];
  for (let n = 0; n < run.count; n += stride) {
    const row = DRAWING_ORDER[n];
    sample(surface, (places[row] = placeOf(row)), row, picture.wrong[row], size);
  }
  for (const side of [0, 1]) {
    const text = say("predicts", { guess: WORDS.shortNames[side] });
    surface.text(
      text,
      [side ? right : left, 0.55 * surface.em],
      { ink: `wrong${side}`, align: side ? "right" : "left" },
      (right - left) / 2.1,
    );
    const corner = [left + 0.3 * surface.em, (side ? top : middle) + 0.7 * surface.em];
    surface.text(
      WORDS.classes[side],
      corner,
      { ink: "ink", bold: true, align: "left", halo: true },
      zero - left - 0.5 * surface.em,
    );
  }
  if (picture.row !== null) spotlight(surface, placeOf(picture.row), picture, picture.row, size);
  return places;
}
