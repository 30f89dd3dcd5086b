// The lecture player: its state, and the controls that change it.
import { Calm, PAUSE } from "./calm.js";
import {
  Metronome,
  clicks,
  element,
  move,
  press,
  pressed,
  recalled,
  remember,
  setUpPage,
  toggle,
  write,
} from "./controls.js";
import { CONTENT } from "./data.js";
import { say } from "./format.js";
import { addressOf, lectureIn } from "./links.js";
import { clamp } from "./maths.js";
import { PHASE } from "./moments.js";
import { LEAD, RUNS, momentOf, neighbour, placeAt } from "./places.js";
import { nextQuestion } from "./quiz.js";
import { all, drawLine, drawTimeline, drawViews, fitWords, screens, shareRoom } from "./screen.js";
import { UpdateTable } from "./table.js";
import { hideTooltip, showTooltip } from "./tooltip.js";

/** @typedef {import("./places.js").Place} Place */

const GLIDE = 450; // milliseconds
const [START, END] = [0, Infinity].map((step) => placeAt("update", step));

const root = document.documentElement;
const tabs = all(".tabs button");
const table = element("table") && new UpdateTable(LEAD, (update) => jump(placeAt("update", update)));
const metronome = new Metronome(playOn);
const calm = new Calm(show);
/** The rest of the state is in the controls. */
const state = { place: START, phase: PHASE.done, view: CONTENT.tabs[0] };

const ended = () => state.place.step === Infinity;
/** Whether updates that are still to come must stay off the screen. */
const holdingBack = () => (pressed("quiz") || pressed("phases")) && !ended();
/** @param {import("./values.js").Now} now */
const lastKnown = (now, run = LEAD) => (holdingBack() ? now.shown : run.updates);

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
    const secret = pressed("quiz") && !ended();
    const now = run.cursors(moment, { phase, share: gliding ? share : 0, fast: calm.fast, secret });
    return Object.assign(now, { held: calm.held(run, now.shown) });
  });
}

/** Bring the whole page up to the state. */
function show(glide = 0) {
  const now = cursorsNow()[RUNS.indexOf(LEAD)];
  write("play", say(metronome.running ? "player.pause" : "player.play"));
  // A screen reader hears the passage, unless steps come too quickly for that.
  for (const box of all(".arithmetic")) box.ariaLive = metronome.running ? "off" : "polite";
  for (const tab of tabs) tab.ariaPressed = String(tab.value === state.view);
  hideTooltip();
  if (table) {
    shareRoom(state.view, now);
    table.show(now.shown, lastKnown(now));
  }
  move(calm.fast ? 0 : glide, (share) => drawViews(cursorsNow(share), state.view));
  drawTimeline(now, ended(), holdingBack());
  remember(address, metronome.running);
}

/** @param {number} glide in milliseconds */
function showStep(glide, hurried = false) {
  calm.step(hurried);
  if (calm.onBeat()) return show(glide);
  drawLine(cursorsNow());
  remember(address, metronome.running);
}

/** @param {Place} place */
function jump(place) {
  metronome.stop();
  Object.assign(state, { place, phase: PHASE.done });
  showStep(0);
}

/** Move to the next or the previous phase, or else step. @param {1 | -1} direction */
function advance(direction) {
  const phases = phasesOf(state.place);
  const phase = phases[phases.indexOf(state.phase) + direction];
  if (phase !== undefined) return void (state.phase = phase);
  const unit = element("unit").value;
  const withDecoys = pressed("quiz") && (unit === "update" || unit === "pocket");
  state.place = (withDecoys ? nextQuestion : neighbour)(state.place, unit, direction);
  state.phase = direction > 0 ? phasesOf(state.place)[0] : PHASE.done;
}

/** @param {1 | -1} direction */
function stepOnce(direction) {
  metronome.stop();
  advance(direction);
  showStep(direction > 0 ? GLIDE : 0);
}

/** @param {number} count */
function playOn(count) {
  for (let n = 0; n < count && metronome.running; n++) {
    advance(1);
    if (ended() || state.phase === PHASE.question) metronome.stop();
  }
  const gap = 1000 / Number(element("speed").value);
  showStep(Math.min(GLIDE, 0.6 * gap), metronome.running && gap < PAUSE);
}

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

/** @param {string} id @returns {string[]} */
const choicesOf = (id) => all(`#${id} option:enabled`).map(({ value }) => value);

/** @param {string} id @param {string} value */
function choose(id, value) {
  if (choicesOf(id).includes(value)) element(id).value = value;
  show();
}

/** @param {1 | -1} direction */
function changeSpeed(direction) {
  const speeds = choicesOf("speed");
  choose("speed", speeds[clamp(speeds.indexOf(element("speed").value) + direction, 0, speeds.length - 1)]);
}

function address() {
  const [by, speed, theme] = [element("unit").value, element("speed").value, root.dataset.theme ?? ""];
  return addressOf({ ...state, by, speed, theme, phases: pressed("phases"), quiz: pressed("quiz") });
}

function followAddress() {
  const choices = {
    view: CONTENT.tabs,
    by: choicesOf("unit"),
    speed: choicesOf("speed"),
    theme: ["light", "dark"],
  };
  const { place, phase, view, by, speed, theme, phases, quiz } = lectureIn(recalled(), choices);
  metronome.stop();
  Object.assign(state, { place, phase, view });
  element("unit").value = by;
  element("speed").value = speed;
  root.dataset.theme = theme;
  press("phases", phases);
  press("quiz", quiz);
  changeMode();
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
  if (ended()) state.place = START;
  metronome.start();
};
element("timeline").max = String(LEAD.told.totalVisits + 1);
element("timeline").oninput = () => jump(placeAt("sample", Number(element("timeline").value)));
element("unit").onchange = element("speed").onchange = () => show();
for (const mode of ["phases", "quiz"]) toggle(mode, changeMode);
for (const tab of tabs) tab.onclick = () => showView(tab.value);
for (const { panel, run } of screens) {
  const { canvas } = panel.surface;
  canvas.onpointermove = canvas.onpointerdown = (event) => {
    const now = cursorsNow()[run];
    showTooltip(event, panel, RUNS[run], now, lastKnown(now, RUNS[run]));
  };
  canvas.onpointerleave = (event) => event.pointerType === "mouse" && hideTooltip();
  canvas.onpointercancel = hideTooltip; // the touch became a swipe
}
addEventListener("hashchange", followAddress);
addEventListener("resize", () => {
  fitWords();
  show();
});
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
    "+": () => changeSpeed(1),
    "-": () => changeSpeed(-1),
    ...Object.fromEntries(all("#unit option").map(({ value }, n) => [n + 1, () => choose("unit", value)])),
  },
  show,
);
fitWords();
followAddress();
