// The playground: its history, and the controls that add to it.
import {
  Metronome,
  clicks,
  download,
  element,
  move,
  press,
  pressed,
  recite,
  remember,
  setUpPage,
  toggle,
  write,
} from "./controls.js";
import { DATA } from "./data.js";
import { Refusal, parse } from "./expressions.js";
import { counted, number, plain, signed } from "./format.js";
import {
  drawMistakes,
  drawPlane,
  lastPassage,
  planeAxes,
  theoremText,
  times,
  tipOf,
} from "./lesson-views.js";
import {
  RuleRefusal,
  blaming,
  lastRound,
  newLesson,
  objection,
  replayed,
  roundsOf,
  rulesOf,
  sameRules,
  sameVector,
  truthHasMoved,
  withPoint,
  withTruth,
} from "./lesson.js";
import { norm } from "./maths.js";
import { mirror } from "./mirror.js";
import { withAdversary, withRandomPoint } from "./senders.js";
import { fromLink, toCsv, toLink, toLog } from "./sharing.js";
import { Surface } from "./surface.js";

/** @typedef {import("./lesson.js").Lesson} Lesson */

const CASES = /** @type {const} */ (["mistake", "correct"]);
const SLIDERS = ["margin", "noise", "speed"];
const SWITCHES = ["hide", "away", "adversary"];
const [plane, mistakesChart] = ["stage", "chart"].map((id) => new Surface(element(id)));
const stream = new Metronome(streamOn);
const story = { lessons: [newLesson()], at: 0, gesture: "", dragging: false };

const present = () => story.lessons[story.at];
const manner = () => ({ facing: pressed("away") ? -1 : 1, hidden: pressed("hide") });
/** Rules are kept for normals that point inwards; this turns them either way. @param {string} rule */
const facingRule = (rule) => (pressed("away") ? mirror(rule) : rule);
/** @param {string} id */
const typed = (id) => Number(element(id).value.replace("−", "-").replace(",", ".").trim() || NaN);
const link = () =>
  toLink(
    present(),
    Object.fromEntries([
      ...SLIDERS.map((id) => [id, element(id).value]),
      ...SWITCHES.map((id) => [id, pressed(id)]),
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
  write("notice", "");
  try {
    change();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    stream.stop();
    glide = 0;
    if (error instanceof RuleRefusal) complain(error.field, error.message);
    else write("notice", error.message);
  }
  show(glide);
}

/** @param {string} field @param {string} message */
function complain(field, message) {
  write(`${field}-error`, message);
  element(field).setAttribute("aria-invalid", String(Boolean(message)));
}

function paint(progress = 1) {
  drawPlane(plane.begin(), present(), manner(), progress);
  drawMistakes(mistakesChart.begin(), present());
}

function show(glide = 0) {
  const lesson = present();
  const [last, moved] = [lastRound(lesson), truthHasMoved(lesson)];
  write("counter", `${counted(lesson.count, "point")} · ${counted(last?.mistakes ?? 0, "mistake")}`);
  write("points", plain(lesson.count));
  write("mistakes", plain(last?.mistakes ?? 0));
  write("radius", number(last?.radius ?? 0, 2));
  write("norm", number(norm(lesson.u), 2));
  write("margin-so-far", last && !moved ? signed(last.margin, 3).replace("+", "") : "–");
  write("loss", moved ? "–" : number(last?.loss ?? 0, 2));
  write("bound", theoremText(lesson));
  write("margin-value", number(typed("margin"), 2));
  write("noise-value", `${number(100 * typed("noise"), 0)}%`);
  element("bound").classList.toggle("void", Boolean(objection(lesson)));
  element("replay").hidden = !(
    moved ||
    (objection(lesson) &&
      roundsOf(lesson).some(({ rules }) => rules !== lesson.rules && !sameRules(rules, lesson.rules)))
  );
  element("undo").disabled = story.at === 0;
  element("redo").disabled = story.at === story.lessons.length - 1;
  if (!element("notice").textContent && !document.activeElement?.matches("#u1, #u2")) fillTruth();
  press("stream", stream.running);
  recite(lastPassage(lesson, manner()), stream.running);
  move(last?.mistaken ? glide : 0, paint);
  remember(link, lesson.count > 500 || stream.running);
}

function fillTruth() {
  times(present().u, manner().facing).forEach((c, j) => {
    Object.assign(element(`u${j + 1}`), {
      value: pressed("hide") ? "?" : String(c),
      disabled: pressed("hide"),
    });
  });
}

/** Put the present u and rules into their fields. */
function fillFields() {
  const { rules } = present();
  fillTruth();
  for (const field of CASES) {
    element(field).value = facingRule(rules[field]);
    complain(field, "");
  }
  nameExample();
}

function nameExample() {
  element("example").value =
    DATA.examples.find((/** @type {any} */ example) => sameRules(example, present().rules))?.name ?? "";
}

/** A change after which the fields are filled afresh. @param {() => void} change */
const revise = (change) => () =>
  attempt(() => {
    stream.stop();
    story.gesture = "";
    change();
    fillFields();
  });

function sendOne(gesture = "") {
  commit(
    pressed("adversary")
      ? withAdversary(present())
      : withRandomPoint(present(), typed("margin"), typed("noise")),
    gesture,
  );
}

/** @param {number} count */
function streamOn(count) {
  attempt(
    () => {
      for (let n = 0; n < count; n++) sendOne("stream");
    },
    Math.min(450, 600 / typed("speed")),
  );
}

/** @param {number[]} x */
const send = (x) => attempt(() => commit(withPoint(present(), x, Math.random() < typed("noise"))), 450);

function followLink() {
  if (!location.hash.startsWith("#state=")) return;
  const { lessons, controls } = fromLink(location.hash);
  Object.assign(story, { lessons, at: lessons.length - 1 });
  for (const id of SLIDERS) element(id).value = String(controls[id] ?? element(id).value);
  element("speed").value ||= "3";
  for (const id of SWITCHES) press(id, controls[id] === true);
}

for (const field of CASES) {
  element(field).onchange = () =>
    attempt(() => {
      const text = element(field).value.trim();
      const rule = blaming(field, () => parse(text) && facingRule(text));
      commit({ ...present(), rules: rulesOf({ ...present().rules, [field]: rule }) });
      complain(field, "");
      nameExample();
    });
}
element("example").onchange = revise(() => {
  commit({
    ...present(),
    rules: rulesOf(DATA.examples.find((/** @type {any} */ { name }) => name === element("example").value)),
  });
});
element("u1").onchange = element("u2").onchange = () =>
  attempt(() => commit(withTruth(present(), times([typed("u1"), typed("u2")], manner().facing))));
element("send").onclick = () => send([typed("x1"), typed("x2")]);
element("x1").onkeydown = element("x2").onkeydown = ({ key }) =>
  void (key === "Enter" && element("send").click());
element("one").onclick = () => attempt(sendOne, 450);
element("stream").onclick = () => {
  story.gesture = "";
  if (!stream.running) return stream.start();
  stream.stop();
  show();
};
element("undo").onclick = revise(() => story.at--);
element("redo").onclick = revise(() => story.at++);
element("reset").onclick = revise(() => commit(newLesson(present().u, present().rules)));
element("replay").onclick = revise(() => commit(replayed(present())));
element("export-log").onclick = () =>
  attempt(() => download("playground.json", new Blob([toLog(present())], { type: "application/json" })));
element("export-csv").onclick = () =>
  attempt(() => download("playground.csv", new Blob([toCsv(present())], { type: "text/csv" })));
element("link").onclick = async () => {
  const copied = await navigator.clipboard?.writeText(`${location.href.split("#")[0]}#${link()}`).then(
    () => true,
    () => false,
  );
  write("notice", copied ? "The link is copied." : "Copy the link from the address bar.");
};
for (const id of SLIDERS) element(id).oninput = () => show();
toggle("adversary", show);
toggle("hide", () => attempt(fillTruth));
toggle(
  "away",
  revise(() => {}),
);

// On the plane, a press on the tip of u drags it, and a press anywhere else sends a point.
/** @param {PointerEvent} event */
function pointerAt({ offsetX, offsetY }) {
  const axes = planeAxes(plane, present());
  const [tipX, tipY] = tipOf(axes, times(present().u, manner().facing));
  const onHandle =
    !pressed("hide") && Math.hypot(offsetX - tipX, offsetY - tipY) <= Math.max(20, 0.8 * plane.em);
  return {
    onHandle,
    inside: axes.holds([offsetX, offsetY]),
    x: axes.valueAt(offsetX, offsetY).map((c) => Math.round(c * 100) / 100 + 0),
  };
}
element("stage").onpointerdown = (event) => {
  /** @type {HTMLElement} */ (document.activeElement).blur(); // what was typed applies first
  const { onHandle, inside, x } = pointerAt(event);
  if (event.button) return;
  Object.assign(story, { gesture: "", dragging: onHandle });
  if (onHandle) plane.canvas.setPointerCapture(event.pointerId);
  else if (inside) send(x);
};
element("stage").onlostpointercapture = () => (story.dragging = false);
element("stage").onpointermove = (event) => {
  const { onHandle, x } = pointerAt(event);
  const u = times(x, manner().facing);
  plane.canvas.style.cursor = story.dragging ? "grabbing" : onHandle ? "grab" : "";
  if (story.dragging && norm(u) && !sameVector(u, present().u))
    attempt(() => commit(withTruth(present(), u), "drag"));
};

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
  () => paint(),
);
addEventListener("hashchange", revise(followLink));
fillFields();
revise(followLink)();
