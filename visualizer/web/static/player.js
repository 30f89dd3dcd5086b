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
import { CONTENT } from "./data.js";
import { say } from "./format.js";
import { clamp } from "./maths.js";
import { PHASE } from "./moments.js";
import { Panel } from "./panel.js";
import { LEAD, RUNS, addressOf, momentOf, neighbour, placeAt, placeIn, withDecoy } from "./places.js";
import { Surface } from "./surface.js";
import { UpdateTable } from "./table.js";
import { drawDensity } from "./timeline.js";
import { hideTooltip, showTooltip } from "./tooltip.js";
import { listed, resolve } from "./values.js";

/** @typedef {import("./places.js").Place} Place */

const GLIDE = 450; // milliseconds
const CALM = 400; // steps closer together than this would flash if they repainted large areas
const [START, END] = [0, Infinity].map((step) => placeAt("update", step));

/** @param {string} selector @returns {any[]} */
const all = (selector) => [...document.querySelectorAll(selector)];
const tabs = all("[data-view]");
/** Each canvas shows one run: the view on the stage, or else the one that the tabs choose. */
const screens = all("canvas[data-run]").map((canvas) => ({
  panel: new Panel(canvas),
  run: Number(canvas.dataset.run),
  fixed: canvas.id === "stage" ? CONTENT.stage : null,
}));
const density = new Surface(element("density"));
const table = element("table") && new UpdateTable(LEAD, (update) => jump(placeAt("update", update)));
const metronome = new Metronome(playOn);

const state = { place: START, phase: PHASE.done, view: CONTENT.tabs[0], fast: false };
const drawn = { timeline: "", at: -Infinity, settling: 0, held: false };

/** The phases that a place unfolds in. @param {Place} place */
function phasesOf(place) {
  const visits = RUNS.map((run) => run.cursors(momentOf(place, run))).filter((now) => now.sampled);
  if (!visits.length) return [PHASE.done];
  const opening = pressed("quiz") ? PHASE.question : PHASE.sample;
  if (!pressed("phases")) return pressed("quiz") ? [opening, PHASE.done] : [PHASE.done];
  const update = visits.some((now) => now.updating) ? [PHASE.update] : [];
  return [opening, PHASE.score, PHASE.prediction, ...update, PHASE.done];
}

/** Each run's cursors. Below 1, `share` puts its line on its way, and holds back its results. */
function cursorsNow(share = 1) {
  return RUNS.map((run) => {
    const moment = momentOf(state.place, run);
    const gliding = share < 1 && state.phase === PHASE.done && moment.after > moment.before;
    const phase = moment.kind === "end" ? PHASE.done : gliding ? PHASE.update : state.phase;
    return run.cursors(moment, { phase, share: gliding ? share : 0, fast: state.fast });
  });
}

/** The last update that the table and the tooltips may tell of. @param {import("./values.js").Now} now */
const lastKnown = (now) => (pressed("quiz") || state.phase < PHASE.done ? now.shown : Infinity);

/** Draw the canvases, and the words and numbers that go with them. */
function draw(share = 1) {
  const nows = cursorsNow(share);
  const status = resolve(CONTENT.status, { ...nows[0], other: nows[nows.length - 1].shown });
  write("counter", status);
  RUNS.forEach(({ told }, n) => {
    recite(all(".arithmetic")[n], listed([told.passage.heading, told.passage.notes], nows[n]));
    recite(all(".scores")[n], listed(told.header ?? told.scores, nows[n]));
  });
  for (const { panel, run, fixed } of screens) {
    const { views, trials } = RUNS[run].told;
    panel.draw(views[fixed ?? state.view], nows[run], trials);
    panel.surface.canvas.ariaLabel = say("player.picture", {
      view: say(`views.${fixed ?? state.view}`),
      status,
    });
  }
  const { visitsDone } = nows[RUNS.indexOf(LEAD)];
  const known = pressed("quiz") ? visitsDone : Infinity;
  const timeline = `${screens[0].panel.surface.look} ${known}`;
  if (timeline !== drawn.timeline) drawDensity(density.begin(), LEAD, known);
  drawn.timeline = timeline;
}

/** While steps come quickly only the line moves, and the whole picture returns when they pause. @param {boolean} hurried */
function keepCalm(hurried) {
  state.fast = hurried && performance.now() - drawn.at < CALM;
  drawn.at = performance.now();
  clearTimeout(drawn.settling);
  if (state.fast) drawn.settling = setTimeout(show, CALM);
}

/** Bring the whole page up to the state. */
function show(glide = 0, hurried = false) {
  const { place, phase, view } = state;
  keepCalm(hurried);
  const now = cursorsNow()[RUNS.indexOf(LEAD)];
  write("play", say(metronome.running ? "player.pause" : "player.play"));
  // A screen reader hears the passage, unless steps come too quickly for that.
  for (const box of all(".arithmetic")) box.ariaLive = metronome.running ? "off" : "polite";
  for (const tab of tabs) tab.setAttribute("aria-pressed", String(tab.dataset.view === view));
  if (table) table.show(now.shown, lastKnown(now));
  hideTooltip();
  move(state.fast ? 0 : glide, draw);
  element("timeline").value = String(place.step === Infinity ? now.visit + 1 : now.visit);
  element("timeline").setAttribute("aria-valuetext", element("counter").textContent ?? "");
  const address = addressOf(place, pressed("quiz") && phase < PHASE.done);
  remember(() => address + (view === CONTENT.tabs[0] ? "" : `&view=${view}`), metronome.running);
}

/** @param {Place} place */
function jump(place, hurried = false) {
  metronome.stop();
  Object.assign(state, { place, phase: PHASE.done });
  show(0, hurried);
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
  show(direction > 0 ? GLIDE : 0, drawn.held);
}

/** @param {number} count */
function playOn(count) {
  for (let n = 0; n < count; n++) advance(1);
  if (state.place.step === Infinity || state.phase === PHASE.question) metronome.stop();
  show(Math.min(GLIDE, 600 / Number(element("speed").value)), metronome.running);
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
  state.view = CONTENT.tabs.includes(address.get("view")) ? address.get("view") : CONTENT.tabs[0];
  jump(placeIn(address));
}

element("first").onclick = () => jump(START);
element("last").onclick = () => jump(END);
element("back").onclick = () => stepOnce(-1);
element("next").onclick = () => stepOnce(1);
element("play").onclick = () => {
  if (metronome.running) {
    metronome.stop();
    return show();
  }
  if (state.place.step === Infinity) state.place = START;
  metronome.start();
};
element("timeline").max = String(LEAD.told.totalVisits + 1);
element("timeline").oninput = () => jump(placeAt("sample", Number(element("timeline").value)), true);
for (const mode of ["phases", "quiz"]) toggle(mode, changeMode);
for (const tab of tabs) tab.onclick = () => showView(tab.dataset.view);
for (const { panel, run } of screens) {
  const { canvas } = panel.surface;
  canvas.onpointermove = canvas.onpointerdown = (event) => {
    const now = cursorsNow()[run];
    showTooltip(event, panel, RUNS[run], now, lastKnown(now));
  };
  canvas.onpointerleave = (event) => event.pointerType === "mouse" && hideTooltip();
}
addEventListener("keydown", ({ repeat }) => (drawn.held = repeat), true);
addEventListener("keyup", () => (drawn.held = false));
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
    v: () => showView(CONTENT.tabs[(CONTENT.tabs.indexOf(state.view) + 1) % CONTENT.tabs.length]),
    "+": choose("speed", (index) => index + 1),
    "-": choose("speed", (index) => index - 1),
    ...Object.fromEntries([0, 1, 2, 3].map((index) => [index + 1, choose("unit", () => index)])),
  },
  () => draw(),
);
followAddress();
