// What the player shows of one moment: its canvases, its words, its table and its timeline.
import { element, recite, write } from "./controls.js";
import { CONTENT } from "./data.js";
import { say } from "./format.js";
import { Panel } from "./panel.js";
import { LEAD, RUNS } from "./places.js";
import { Surface } from "./surface.js";
import { drawDensity } from "./timeline.js";
import { listed, resolve } from "./values.js";

/** @typedef {import("./values.js").Now} Now */

const SMALL = 0.4; // of the window. On a phone the stage is larger, and its line would flash
const LEAST_TABLE = 7; // rems: with less, the chart has the better use for them

/** @param {string} selector @returns {any[]} */
export const all = (selector) => [...document.querySelectorAll(selector)];
const [passages, scores] = [all(".arithmetic"), all(".scores")];
/** Each canvas shows one run: the view on the stage, or else the one that the tabs choose. */
export const screens = all("canvas[data-run]").map((canvas) => ({
  panel: new Panel(canvas),
  run: Number(canvas.dataset.run),
  fixed: canvas.id === "stage" ? CONTENT.stage : null,
}));
const density = new Surface(element("density"));
let densityDrawn = "";

/** @param {any} told */
const passageOf = ({ passage }) => [passage.heading, passage.notes];

/** A chart of the whole run shows where the updates end, so a quiz veils it. @param {any} told @param {string} name @param {Now} now */
const viewOf = (told, name, now) =>
  now.secret && told.foretelling.includes(name) ? CONTENT.veil : told.views[name];

/** Set a variable to the greatest height that some boxes of words take. @param {string} variable @param {HTMLElement[]} boxes @param {any[][][]} trials each box's captions at many moments */
function reserve(variable, boxes, trials) {
  const { style } = document.documentElement;
  style.setProperty(variable, "0px");
  const heights = boxes.flatMap((box, n) =>
    trials[n].map((captions) => {
      recite(box, captions);
      return box.offsetHeight;
    }),
  );
  style.setProperty(variable, `${Math.max(...heights) + 1}px`);
}

/** @param {(told: any) => any} words @returns {any[][][]} */
const tried = (words) =>
  RUNS.map(({ told }) => told.trials.map((/** @type {Now} */ now) => listed(words(told), now)));
const [passageTrials, scoreTrials] = [tried(passageOf), tried(({ scores }) => scores)];

/** Give the words the type and the room for their longest, so that nothing beside them jumps. */
export function fitWords() {
  const lengths = passageTrials.flat(2).map(({ text, mono }) => (mono ? text.length : 1));
  document.documentElement.style.setProperty("--letters", String(Math.max(...lengths)));
  reserve("--passage", passages, passageTrials);
  reserve("--scores", scores, scoreTrials);
}

/** The chart gets the height that its view needs, and the table any that is left. @param {string} tab @param {Now} now */
export function shareRoom(tab, now) {
  const [room, view] = [element("room"), viewOf(LEAD.told, tab, now)];
  const needs = view?.needs[1] ?? 0;
  room.style.setProperty("--needs", `${needs}rem`);
  element("chart-box").hidden = !view;
  element("chart-box").classList.toggle("veiled", view === CONTENT.veil);
  const rems = room.clientHeight / parseFloat(getComputedStyle(document.documentElement).fontSize);
  element("table").hidden = Boolean(view) && rems - needs < LEAST_TABLE;
}

/** @param {Now[]} nows each run's cursors */
const drawCounter = (nows) =>
  write("counter", resolve(CONTENT.status, { ...nows[0], other: nows[nows.length - 1].shown }));

/** @param {Now[]} nows @param {string} tab */
export function drawViews(nows, tab) {
  drawCounter(nows);
  RUNS.forEach(({ told }, n) => {
    recite(passages[n], listed(passageOf(told), nows[n]));
    recite(scores[n], listed(told.scores, nows[n]));
  });
  for (const { panel, run, fixed } of screens) {
    const [{ told }, now, name] = [RUNS[run], nows[run], fixed ?? tab];
    if (!told.views[name]) continue;
    panel.draw(viewOf(told, name, now), now, told.trials);
    const [view, counter] = [CONTENT.titles[name], resolve(told.counter, now)];
    panel.surface.canvas.ariaLabel = say("player.picture", { view, counter });
  }
}

/** Between beats, only a thin line on a small part of the screen may move. @param {Now[]} nows */
export function drawLine(nows) {
  const [{ panel }] = screens;
  if (!CONTENT.smooth || panel.surface.width * panel.surface.height > SMALL * innerWidth * innerHeight)
    return;
  drawCounter(nows);
  panel.draw(LEAD.told.views[CONTENT.stage], nows[0], LEAD.told.trials);
}

/** A quiz empties it, since its thumb would show how much is left. @param {Now} now @param {boolean} ended @param {boolean} holdingBack */
export function drawTimeline(now, ended, holdingBack) {
  const timeline = element("timeline");
  timeline.disabled = now.secret;
  timeline.value = String(now.secret ? 0 : now.visit + Number(ended));
  timeline.ariaValueText = resolve(LEAD.told.counter, now);
  const known = now.secret ? 0 : holdingBack ? now.visitsDone : Infinity;
  const look = [screens[0].panel.surface.look, timeline.offsetWidth, known].join();
  if (look !== densityDrawn) drawDensity(density.begin(), LEAD, known);
  densityDrawn = look;
}
