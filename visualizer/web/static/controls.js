// What both pages do alike: keys, toggles, the theme, motion, the address bar and downloads.
import { unmarked } from "./format.js";
import { Surface } from "./surface.js";

/** @typedef {{text: string, ink: string}} Caption */

/** Buttons, fields and canvases are all reached this way. @param {string} id */
export const element = (id) =>
  /** @type {HTMLInputElement & HTMLCanvasElement} */ (document.getElementById(id));

/** @param {string} id */
export const pressed = (id) => element(id).getAttribute("aria-pressed") === "true";

/** @param {string} id @param {boolean} on */
export const press = (id, on) => element(id).setAttribute("aria-pressed", String(on));

/** @param {string} id */
export const clicks = (id) => () => element(id).click();

/** @param {string} id @param {() => void} changed */
export function toggle(id, changed) {
  element(id).onclick = () => {
    press(id, !pressed(id));
    changed();
  };
}

/** @param {string} id @param {string} text */
export function write(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

/** @type {WeakMap<HTMLElement, string>} */
const recited = new WeakMap();
/** A paragraph for each caption. @param {HTMLElement} box @param {Caption[]} captions */
export function recite(box, captions) {
  const said = JSON.stringify(captions);
  if (recited.get(box) === said) return;
  recited.set(box, said);
  box.replaceChildren(
    ...captions.map(({ text, ink }) => {
      const line = Object.assign(document.createElement("p"), { textContent: unmarked(text) });
      line.dataset.picture = "";
      line.style.color = `var(--${ink})`;
      return line;
    }),
  );
}

let motion = 0;
/** Draw from progress 0 to 1; at once, for those who asked for less motion. @param {number} milliseconds @param {(progress: number) => void} draw */
export function move(milliseconds, draw) {
  cancelAnimationFrame(motion);
  if (milliseconds < 100 || matchMedia("(prefers-reduced-motion: reduce)").matches) return draw(1);
  const began = performance.now();
  const frame = () => {
    const share = Math.min(1, (performance.now() - began) / milliseconds);
    draw(share);
    if (share < 1) motion = requestAnimationFrame(frame);
  };
  frame();
}

/** Calls `step` so many times a second, in batches if need be. */
export class Metronome {
  /** @param {(count: number) => void} step */
  constructor(step) {
    this.step = step;
    this.running = false;
    this.request = 0;
  }

  start() {
    let [last, due] = [performance.now(), 1];
    const tick = () => {
      const now = performance.now();
      due += (Math.min(now - last, 250) / 1000) * Number(element("speed").value);
      last = now;
      this.request = requestAnimationFrame(tick);
      if (due >= 1) this.step(Math.floor(due));
      due %= 1;
    };
    this.running = true;
    tick();
  }

  stop() {
    this.running = false;
    cancelAnimationFrame(this.request);
  }
}

/** @type {number[]} */
let addressChanges = [];
let addressTimer = 0;
let latestFragment = () => "";
/** Browsers ration changes to the address, so a burst of them makes one a second. @param {() => string} fragment */
export function remember(fragment, late = false) {
  if (location.protocol === "about:") return; // a notebook's frame has no address of its own
  latestFragment = fragment;
  addressChanges = addressChanges.filter((time) => time > performance.now() - 30000);
  const change = () => {
    clearTimeout(addressTimer);
    addressTimer = 0;
    addressChanges.push(performance.now());
    history.replaceState(null, "", `#${latestFragment()}`);
  };
  if (late || addressChanges.length > 40) addressTimer ||= setTimeout(change, 1000);
  else change();
}

/** @param {string} name @param {Blob} blob */
export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** The canvases and words marked `data-picture`, where they stand on the page. */
function savePicture() {
  const parts = [...document.querySelectorAll("[data-picture]")].map((part) => ({
    part,
    box: part.getBoundingClientRect(),
  }));
  const size = {
    width: document.body.clientWidth,
    height: Math.max(...parts.map(({ box }) => box.bottom)) + scrollY + 12,
  };
  const sheet = new Surface(document.createElement("canvas")).begin(/** @type {Surface} */ (size));
  const { pen } = sheet;
  sheet.rectangle(0, 0, size.width, size.height, "paper");
  pen.translate(scrollX, scrollY);
  pen.textBaseline = "middle";
  for (const { part, box } of parts) {
    if (part instanceof HTMLCanvasElement) pen.drawImage(part, box.x, box.y, box.width, box.height);
    const style = getComputedStyle(part);
    const lines = (part.textContent ?? "").split("\n");
    pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    pen.fillStyle = style.color;
    lines.forEach((line, n) =>
      pen.fillText(line, box.x, box.y + ((n + 0.5) * box.height) / lines.length, box.width),
    );
  }
  sheet.canvas.toBlob((blob) => blob && download("perceptron.png", blob));
}

/** Whether the focused control has its own use for a key. @param {KeyboardEvent} event */
function ownedByControl({ target, key }) {
  if (target instanceof HTMLInputElement && target.id !== "timeline")
    return target.type !== "range" || key.startsWith("Arrow");
  return key === " " && (target instanceof HTMLButtonElement || target instanceof HTMLSelectElement);
}

/** @param {Record<string, () => void>} ownKeys @param {() => void} redraw */
export function setUpPage(ownKeys, redraw) {
  const root = document.documentElement;
  const help = /** @type {HTMLDialogElement} */ (document.getElementById("help-dialog"));
  element("help").onclick = () => (help.open ? help.close() : help.showModal());
  element("save").onclick = savePicture;
  element("fullscreen").hidden = !document.fullscreenEnabled;
  element("fullscreen").onclick = () =>
    document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen();
  element("theme").onclick = () => {
    root.dataset.theme = getComputedStyle(root).colorScheme === "dark" ? "light" : "dark";
    redraw();
  };
  /** @type {Record<string, () => void>} */
  const keys = {
    "?": clicks("help"),
    f: clicks("fullscreen"),
    d: clicks("theme"),
    s: clicks("save"),
    ...ownKeys,
  };
  addEventListener("keydown", (event) => {
    const name =
      (event.ctrlKey || event.metaKey ? `ctrl+${event.shiftKey ? "shift+" : ""}` : "") +
      event.key.toLowerCase();
    if (!keys[name] || event.altKey || ownedByControl(event) || (help.open && name !== "?")) return;
    event.preventDefault();
    keys[name]();
  });
  // A control that was clicked gives the keys back, so that the clicker goes on working.
  let pointing = false;
  addEventListener("pointerdown", () => (pointing = true));
  addEventListener("keydown", () => (pointing = false), true);
  /** @param {HTMLElement | null} control */
  const release = (control) => pointing && control?.blur();
  addEventListener("click", ({ target }) => release(/** @type {HTMLElement} */ (target).closest("button")));
  addEventListener("change", ({ target }) =>
    release(/** @type {HTMLElement} */ (target).closest("select, [type=range]")),
  );

  const sizes = new ResizeObserver(redraw);
  for (const canvas of document.querySelectorAll("canvas")) sizes.observe(canvas);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
}
