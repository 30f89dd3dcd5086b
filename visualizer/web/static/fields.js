// The playground's typed fields. A faulty one keeps its text, with the fault beside it.
import { element, pressed, write } from "./controls.js";
import { DATA } from "./data.js";
import { Refusal, parse } from "./expressions.js";
import { local, say } from "./format.js";
import { rulesOf, sameRules, times, withTruth } from "./lesson.js";
import { mirror } from "./mirror.js";

/** @typedef {import("./lesson.js").Lesson} Lesson */

const CASES = /** @type {const} */ (["mistake", "correct"]);
/** The boxes of each field. @type {Record<string, string[]>} */
const BOXES = { u: ["u1", "u2"], mistake: ["mistake"], correct: ["correct"] };

export const chosenFacing = () => (pressed("away") ? -1 : 1);
/** Rules are kept for normals that point inwards; this turns them either way. @param {string} rule */
const facingRule = (rule) => (pressed("away") ? mirror(rule) : rule);
/** @param {string} id */
export const typed = (id) => Number(element(id).value.replace(/[−–]/g, "-").replace(",", ".").trim() || NaN);

/** @param {string} field @param {string} message */
function complain(field, message) {
  write(`${field}-error`, message);
  for (const id of BOXES[field]) element(id).setAttribute("aria-invalid", String(Boolean(message)));
}

/** @param {string} field */
const isFaulty = (field) => Boolean(element(`${field}-error`).textContent);

/** A reminder, since a faulty field may be out of sight. */
export function unusedFields() {
  if (isFaulty("u")) return say("notice.unused_u");
  return CASES.some(isFaulty) ? say("notice.unused_rule") : "";
}

/** The lesson with what is typed in a field, or nothing if that is faulty. @param {Lesson} lesson @param {string} field */
function withField(lesson, field) {
  try {
    complain(field, "");
    if (field === "u") return withTruth(lesson, times(BOXES.u.map(typed), chosenFacing()));
    const text = element(field).value.trim();
    parse(text);
    return { ...lesson, rules: rulesOf({ ...lesson.rules, [field]: facingRule(text) }) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    complain(field, error.message);
    return null;
  }
}

/** @param {() => Lesson} present @param {(lesson: Lesson) => void} changed */
export function listenToFields(present, changed) {
  for (const [field, boxes] of Object.entries(BOXES))
    for (const box of boxes.map(element)) {
      box.onchange = () => {
        const lesson = withField(present(), field);
        if (lesson) changed(lesson);
      };
      box.oninput = () => {
        write("notice", "");
        if (isFaulty(field)) withField(present(), field);
      };
    }
}

/** @param {Lesson} lesson */
export function fillTruth({ u }) {
  const disabled = pressed("hide");
  times(u, chosenFacing()).forEach((c, j) =>
    Object.assign(element(BOXES.u[j]), {
      disabled,
      value: disabled ? say("playground.secret") : local(String(c)),
    }),
  );
  complain("u", "");
}

/** @param {Lesson} lesson */
export function nameExample({ rules }) {
  const example = DATA.examples.find((/** @type {any} */ example) => sameRules(example, rules));
  element("example").value = rules.standard ? "standard" : (example?.name ?? "");
}

/** @param {Lesson} lesson */
export function fillRules(lesson) {
  for (const field of CASES) {
    element(field).value = facingRule(lesson.rules[field]);
    complain(field, "");
  }
  nameExample(lesson);
}
