// The playground: its history, and the controls that add to it.
import { Calm, PAUSE } from "./calm.js";
import {
  LONGEST_ADDRESS,
  Metronome,
  clicks,
  download,
  element,
  move,
  press,
  pressed,
  recalled,
  recite,
  remember,
  setUpPage,
  toggle,
  write,
} from "./controls.js";
import { CONTENT, DATA } from "./data.js";
import { Refusal, demand } from "./expressions.js";
import {
  chosenFacing,
  fillRules,
  fillTruth,
  listenToFields,
  nameExample,
  typed,
  unusedFields,
} from "./fields.js";
import { number, say } from "./format.js";
import { lessonCursors } from "./lesson-cursors.js";
import {
  newLesson,
  replayed,
  rulesOf,
  sameVector,
  times,
  withPoint,
  withTruth,
  worthReplaying,
} from "./lesson.js";
import { norm } from "./maths.js";
import { Panel } from "./panel.js";
import { listenToPointer, placeHandle } from "./pointing.js";
import { withAdversary, withRandomPoint } from "./senders.js";
import { fromLink, toCsv, toLink, toLog } from "./sharing.js";
import { listed, resolve } from "./values.js";

/** @typedef {import("./lesson.js").Lesson} Lesson */

const SLIDERS = ["margin", "noise", "speed"];
const SWITCHES = ["hide", "away", "adversary"];
const [GLIDE, NEWS] = [450, 4000]; // milliseconds that a line moves, and that good news stays
const [plane, chart] = ["stage", "chart"].map((id) => new Panel(element(id)));
const stream = new Metronome(streamOn);
const story = { lessons: [newLesson()], at: 0, gesture: "" };
const calm = new Calm(show);
/** The cursors of what is shown. @type {import("./values.js").Now} */
let cursors = {};

const present = () => story.lessons[story.at];
const link = () =>
  toLink(
    present(),
    Object.fromEntries([
      ...SLIDERS.map((id) => [id, element(id).value]),
      ...SWITCHES.map((id) => [id, pressed(id)]),
      ["theme", document.documentElement.dataset.theme],
    ]),
  );

/** A whole drag or a whole stream is one `gesture`, and undone at once. @param {Lesson} lesson */
function commit(lesson, gesture = "") {
  if (!gesture || gesture !== story.gesture) story.at++;
  story.lessons.splice(story.at, Infinity, lesson);
  story.gesture = gesture;
}

/** Try a change. If it is refused, say why and keep everything. @param {() => void} change */
function attempt(change, glide = 0) {
  try {
    change();
    write("notice", unusedFields());
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    stream.stop();
    glide = 0;
    write("notice", error.message);
  }
  show(glide, calm.onBeat());
  remember(link, stream.running);
}

function paint(share = 1) {
  const glide = share * share * (3 - 2 * share);
  plane.draw(CONTENT.plane, { ...cursors, glide, resting: share === 1 });
  placeHandle(cursors.truth && plane.axes.at(cursors.uTip[0], cursors.uTip[1]));
}

/** The words and the chart. Digits that changed at every frame would flash. */
function tell() {
  recite(element("arithmetic"), listed([CONTENT.passage.heading, CONTENT.passage.notes], cursors));
  recite(element("bound"), listed(CONTENT.theorem.notes, cursors));
  write("counter", resolve(CONTENT.counter, cursors));
  for (const [id, figure] of Object.entries(CONTENT.figures)) write(id, resolve(figure, cursors));
  element("replay").hidden = !worthReplaying(present());
  chart.draw(CONTENT.chart, cursors);
}

function show(glide = 0, onBeat = true) {
  cursors = lessonCursors(present(), { facing: chosenFacing(), hidden: pressed("hide"), slow: !calm.fast });
  if (onBeat) tell();
  element("arithmetic").setAttribute("aria-busy", String(calm.fast || !onBeat));
  write("margin-value", number(typed("margin"), 2));
  write("noise-value", say("playground.percent", { number: Math.round(100 * typed("noise")) }));
  element("undo").disabled = story.at === 0;
  element("redo").disabled = story.at === story.lessons.length - 1;
  press("stream", stream.running);
  move(cursors.moved && !calm.fast ? glide : 0, paint);
}

/** A change after which the fields are filled afresh. @param {() => void} change */
const revise = (change) => () =>
  attempt(() => {
    stream.stop();
    story.gesture = "";
    calm.step();
    change();
    fillTruth(present());
    fillRules(present());
  });

/** @param {Lesson} lesson */
const withNextPoint = (lesson) =>
  pressed("adversary") ? withAdversary(lesson) : withRandomPoint(lesson, typed("margin"), typed("noise"));

/** @param {number} count */
function streamOn(count) {
  const gap = 1000 / typed("speed");
  calm.step(gap < PAUSE);
  attempt(
    () => {
      for (let n = 0; n < count; n++) commit(withNextPoint(present()), "stream");
    },
    Math.min(GLIDE, 0.6 * gap),
  );
}

/** This point, or else the next from the adversary or from chance. @param {number[]} [x] */
function send(x) {
  calm.step();
  attempt(
    () => commit(x ? withPoint(present(), x, Math.random() < typed("noise")) : withNextPoint(present())),
    GLIDE,
  );
}

/** A link that is refused stays in the address, where it can be mended. */
function followLink() {
  const fragment = recalled();
  stream.stop();
  write("notice", "");
  try {
    if (fragment.startsWith("state=")) {
      const { lessons, controls } = fromLink(fragment);
      Object.assign(story, { lessons, at: lessons.length - 1, gesture: "" });
      for (const id of SLIDERS) element(id).value = String(controls[id] ?? element(id).value);
      element("speed").value ||= "2";
      for (const id of SWITCHES) press(id, controls[id] === true);
      if (["light", "dark"].includes(controls.theme)) document.documentElement.dataset.theme = controls.theme;
      remember(link);
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    write("notice", error.message);
  }
  fillTruth(present());
  fillRules(present());
  show();
}

async function copyLink() {
  const address = `${location.href.split("#")[0]}#${link()}`;
  attempt(() => demand(address.length < LONGEST_ADDRESS, "notice.too_long"));
  if (address.length >= LONGEST_ADDRESS) return;
  const copied = await navigator.clipboard?.writeText(address).then(
    () => true,
    () => false,
  );
  const news = say(copied ? "notice.copied" : "notice.not_copied");
  write("notice", news);
  setTimeout(() => element("notice").textContent === news && write("notice", ""), NEWS);
}

listenToFields(present, (lesson) =>
  attempt(() => {
    commit(lesson);
    nameExample(lesson);
  }),
);
listenToPointer(plane, {
  tapped: send,
  dragged(tip, first) {
    const u = times(tip, chosenFacing());
    if (first) story.gesture = "";
    if (!norm(u) || sameVector(u, present().u)) return;
    attempt(() => {
      commit(withTruth(present(), u), "drag");
      fillTruth(present());
    });
  },
});
element("example").onchange = () =>
  attempt(() => {
    const example = DATA.examples.find((/** @type {any} */ { name }) => name === element("example").value);
    commit({ ...present(), rules: rulesOf(example) });
    fillRules(present());
  });
// In this list a letter picks a rule by its name, and is no shortcut.
element("example").onkeydown = (event) => {
  if (/^\p{L}$/u.test(event.key) && !event.ctrlKey && !event.metaKey) event.stopPropagation();
};
element("send").onclick = () => send([typed("x1"), typed("x2")]);
for (const box of ["x1", "x2"].map(element)) {
  box.onkeydown = ({ key }) => void (key === "Enter" && element("send").click());
  box.oninput = () => write("notice", "");
}
element("one").onclick = () => send();
element("stream").onclick = () => {
  story.gesture = "";
  if (stream.running) attempt(() => stream.stop());
  else stream.start();
};
element("undo").onclick = revise(() => story.at--);
element("redo").onclick = revise(() => story.at++);
element("reset").onclick = revise(() => commit(newLesson(present().u, present().rules)));
element("replay").onclick = revise(() => commit(replayed(present())));
element("export-log").onclick = () =>
  attempt(() =>
    download("playground.json", new Blob([toLog(present(), chosenFacing())], { type: "application/json" })),
  );
element("export-csv").onclick = () =>
  attempt(() => download("playground.csv", new Blob([toCsv(present())], { type: "text/csv" })));
element("link").onclick = copyLink;
for (const id of SLIDERS) element(id).oninput = () => attempt(() => {});
toggle("adversary", () => attempt(() => {}));
toggle("hide", () => attempt(() => fillTruth(present())));
toggle(
  "away",
  revise(() => {}),
);

const forwards = () => element(element("redo").disabled ? "one" : "redo").click();
setUpPage(
  {
    arrowright: forwards,
    pagedown: forwards,
    arrowleft: clicks("undo"),
    pageup: clicks("undo"),
    "ctrl+z": clicks("undo"),
    "ctrl+y": clicks("redo"),
    "ctrl+shift+z": clicks("redo"),
    " ": clicks("stream"),
    a: clicks("adversary"),
    h: clicks("hide"),
  },
  show,
);
element("theme").addEventListener("click", () => remember(link));
addEventListener("hashchange", followLink);
followLink();
