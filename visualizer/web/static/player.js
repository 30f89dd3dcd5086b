// The lecture player: its state, and the controls that change it.
import {
  Metronome,
  clicks,
  element,
  move,
  pressed,
  recite,
  remember,
  setUpPage,
  toggle,
  write,
} from "./controls.js";
import { percent } from "./format.js";
import { between, clamp, norm } from "./maths.js";
import { PHASE, counterAt, passageAt, say } from "./narration.js";
import { addressOf, neighbour, placeAt, placeIn, placeOfUpdate, withDecoy } from "./places.js";
import { run } from "./replay.js";
import { drawAccuracy, drawDensity, drawUpdates, drawVectors } from "./run-views.js";
import { VIEWS, drawBoundary, drawScores } from "./sample-views.js";
import { Surface } from "./surface.js";
import { UpdateTable } from "./table.js";
import { hideTooltip, showTooltip } from "./tooltip.js";

/** @typedef {import("./places.js").Place} Place */
/** @typedef {import("./sample-views.js").Picture} Picture */

const GLIDE = 450; // milliseconds
/** @type {Record<string, (surface: Surface, picture: Picture) => number[][] | void>} */
const CHARTS = { accuracy: drawAccuracy, updates: drawUpdates, vectors: drawVectors, scores: drawScores };
const tabs = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-view]")]);
const viewNames = tabs.map((tab) => tab.dataset.view ?? "");
const [stage, chart, density] = ["stage", "chart", "density"].map((id) => new Surface(element(id)));
const table = new UpdateTable((update) => jump(placeOfUpdate(update)));
const metronome = new Metronome(playOn);

const state = { place: placeAt(0), phase: PHASE.done, view: "accuracy" };
/** What was last drawn, for the pointer to ask about. @type {{settled: number, known: number, stage: number[][], chart: number[][], timeline: string}} */
const drawn = { settled: 0, known: 0, stage: [], chart: [], timeline: "" };

/** The phases that a place unfolds in. @param {Place} place */
function phasesOf({ kind, visit }) {
  if (kind !== "visit") return [PHASE.done];
  const opening = pressed("quiz") ? PHASE.question : PHASE.sample;
  if (!pressed("phases")) return pressed("quiz") ? [opening, PHASE.done] : [PHASE.done];
  const { before, after } = run.step(visit);
  return [opening, PHASE.z, PHASE.prediction, ...(after > before ? [PHASE.update] : []), PHASE.done];
}

/** The updates before and after the present step, as far as its phase reveals. */
function extent() {
  const {
    place: { kind, visit },
    phase,
  } = state;
  const before = run.updatesBy(visit - (kind === "epoch" ? run.count : 1));
  const after = phase >= PHASE.update ? run.updatesBy(visit) : before;
  return { before, after, settled: phase === PHASE.done ? after : before };
}

/** Draw the canvases. Below 1, `progress` puts the line on its way. */
function draw(progress = 1) {
  const { place, phase } = state;
  const { before, after, settled } = extent();
  const verdict = run.verdictAt(settled);
  const moving = progress < 1 && settled > before;
  // The plane needs only directions, and unit vectors turn evenly.
  const [from, to] = [before, after]
    .map(run.weights, run)
    .map((w) => (VIEWS.window ? w.map((c) => c / (norm(w) || 1)) : w));
  const weights = moving ? between(from, to, progress) : run.weights(settled);
  const step = place.kind === "visit" ? run.step(place.visit) : null;
  /** @type {Picture} */
  const still = {
    ...verdict,
    visit: place.visit,
    before,
    after,
    settled,
    weights: run.weights(settled),
    progress: phase === PHASE.done ? progress : 0,
    row: step && step.row,
    ringInk: phase < PHASE.prediction ? "ink" : step?.mistaken ? "alert" : "pocket",
    unfinished: place.kind === "visit",
  };
  const picture = moving ? { ...still, ...run.judge(weights), weights } : still;
  drawn.stage = (VIEWS.window ? drawBoundary : drawScores)(stage.begin(), picture);
  drawn.chart = CHARTS[state.view](chart.begin(), still) ?? [];
  const known = pressed("quiz") ? place.visit - Number(phase < PHASE.done) : Infinity;
  const timeline = `${stage.look} ${known}`;
  if (timeline !== drawn.timeline) drawDensity(density.begin(), known);
  drawn.timeline = timeline;
}

/** Bring the whole page up to the state. */
function show(glide = 0) {
  const { place, phase, view } = state;
  const { before, settled } = extent();
  const [verdict, pocket] = [run.verdictAt(settled), run.pocketAt(settled)];
  const counter = counterAt(place, settled);
  Object.assign(drawn, { settled, known: pressed("quiz") || phase < PHASE.done ? settled : Infinity });
  write("counter", counter);
  write("accuracy", say("accuracy", { accuracy: percent(verdict.accuracy) }));
  write("pocket", say(pocket.update > before ? "record" : "pocket", { accuracy: percent(pocket.accuracy) }));
  write("play", metronome.running ? "Pause" : "Play");
  recite(passageAt(place, phase, verdict), metronome.running);
  element("timeline").value = String(place.visit);
  element("timeline").setAttribute("aria-valuetext", counter);
  element("chart").setAttribute("aria-label", `The ${view} view at ${counter}`);
  for (const tab of tabs) tab.setAttribute("aria-pressed", String(tab.dataset.view === view));
  table.show(settled, drawn.known);
  hideTooltip();
  move(glide, draw);
  const address =
    addressOf(place, pressed("quiz") && phase < PHASE.done) + (view === "accuracy" ? "" : `&view=${view}`);
  remember(() => address, metronome.running);
}

/** @param {Place} place */
function jump(place) {
  metronome.stop();
  Object.assign(state, { place, phase: PHASE.done });
  show();
}

/** Move to the next or the previous phase, or else step. @param {1 | -1} direction */
function advance(direction) {
  const phases = phasesOf(state.place);
  const phase = phases[phases.indexOf(state.phase) + direction];
  if (phase !== undefined) return void (state.phase = phase);
  const unit = element("unit").value;
  const place = neighbour(state.place, unit, direction);
  state.place = direction > 0 && unit === "update" && pressed("quiz") ? withDecoy(state.place, place) : place;
  state.phase = direction > 0 ? phasesOf(state.place)[0] : PHASE.done;
}

/** @param {1 | -1} direction */
function stepOnce(direction) {
  metronome.stop();
  advance(direction);
  show(direction > 0 ? GLIDE : 0);
}

/** @param {number} count */
function playOn(count) {
  for (let n = 0; n < count; n++) advance(1);
  if (state.place.kind === "end" || state.phase === PHASE.question) metronome.stop();
  show(Math.min(GLIDE, 600 / Number(element("speed").value)));
}

/** @param {string} id @param {(index: number) => number} change */
const choose = (id, change) => () => {
  const select = /** @type {HTMLSelectElement} */ (document.getElementById(id));
  select.selectedIndex = clamp(change(select.selectedIndex), 0, select.length - 1);
};

/** @param {string} view */
function showView(view) {
  state.view = view;
  show();
}

/** A step that is still unfolding keeps its answer back, if the new mode can. */
function changeMode() {
  const phases = phasesOf(state.place);
  if (!phases.includes(state.phase)) state.phase = phases[0];
  show();
}

function followAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  state.view = viewNames.find((name) => name === address.get("view")) ?? "accuracy";
  jump(placeIn(address));
}

element("first").onclick = () => jump(placeAt(0));
element("last").onclick = () => jump(placeAt(Infinity));
element("back").onclick = () => stepOnce(-1);
element("next").onclick = () => stepOnce(1);
element("play").onclick = () => {
  if (metronome.running) {
    metronome.stop();
    return show();
  }
  if (state.place.kind === "end") state.place = placeAt(0);
  metronome.start();
};
element("timeline").max = String(run.totalVisits + 1);
element("timeline").oninput = () => jump(placeAt(Number(element("timeline").value)));
for (const mode of ["phases", "quiz"]) toggle(mode, changeMode);
tabs.forEach((tab, n) => (tab.onclick = () => showView(viewNames[n])));
for (const id of /** @type {const} */ (["stage", "chart"])) {
  element(id).onpointermove = element(id).onpointerdown = (event) =>
    showTooltip(event, drawn[id], drawn.settled, drawn.known);
  element(id).onpointerleave = (event) => event.pointerType === "mouse" && hideTooltip();
}
addEventListener("hashchange", followAddress);
setUpPage(
  {
    arrowright: clicks("next"),
    pagedown: clicks("next"),
    arrowleft: clicks("back"),
    pageup: clicks("back"),
    " ": clicks("play"),
    home: clicks("first"),
    end: clicks("last"),
    p: clicks("phases"),
    q: clicks("quiz"),
    v: () => showView(viewNames[(viewNames.indexOf(state.view) + 1) % viewNames.length]),
    "+": choose("speed", (index) => index + 1),
    "-": choose("speed", (index) => index - 1),
    ...Object.fromEntries([0, 1, 2, 3].map((index) => [index + 1, choose("unit", () => index)])),
  },
  () => draw(),
);
followAddress();
