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

export const LONGEST_ADDRESS = 1e6; // Firefox refuses more than 1 MiB
const RATION = { burst: 30, gap: 150 }; // Safari refuses more than 100 changes in 10 seconds
const [PAGE] = location.href.split("#");
const addressBar = { fragment: () => "", spentUntil: 0, timer: 0 };

/** A notebook's frame has no address of its own, and storage may be off or full. @param {() => any} action */
function ifAllowed(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

function changeAddress() {
  clearTimeout(addressBar.timer);
  addressBar.timer = 0;
  addressBar.spentUntil = Math.max(addressBar.spentUntil, performance.now()) + RATION.gap;
  const fragment = addressBar.fragment();
  ifAllowed(() => history.replaceState(null, "", `#${fragment.length < LONGEST_ADDRESS ? fragment : ""}`));
}

/**
 * Put the page's whole state in its address: at once, or each second while it is `playing`.
 * A state that the address cannot take in time, or at all, still outlives a reload: see `recalled`.
 * @param {() => string} fragment
 */
export function remember(fragment, playing = false) {
  addressBar.fragment = fragment;
  const wait = addressBar.spentUntil - performance.now() - RATION.burst * RATION.gap;
  if (playing || wait > 0) addressBar.timer ||= setTimeout(changeAddress, playing ? 1000 : wait);
  else changeAddress();
  onpagehide = () => {
    for (const key of [PAGE, location.href]) ifAllowed(() => sessionStorage.setItem(key, fragment()));
  };
}

/** The state to open on, without its "#": what the page held before a reload, or else its address. @returns {string} */
export function recalled() {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  // The address may move on while a reload is under way, so then the page alone is the key.
  const kept = ifAllowed(() => sessionStorage.getItem(arrival?.type === "reload" ? PAGE : location.href));
  for (const key of [PAGE, location.href]) ifAllowed(() => sessionStorage.removeItem(key));
  return (arrival?.type !== "navigate" && !onpagehide && kept) || location.hash.slice(1);
}

/** @param {string} name @param {Blob} blob */
export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** The canvases and words marked `data-picture`, where they stand on the page. */
function savePicture() {
  const parts = [...document.querySelectorAll("[data-picture]")]
    .map((part) => ({ part, box: part.getBoundingClientRect() }))
    .filter(({ box }) => box.width);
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

const CLICKER = /^(Arrow(Left|Right)|Page(Up|Down))$/;
const REPEATING = /^(arrow|page|ctrl|[+-])/; // any other key, held down, would make the page flicker

/** Whether the focused control has its own use for a key. @param {KeyboardEvent} event @param {Element | null} clicked */
function ownedByControl({ target, key }, clicked) {
  if (target instanceof HTMLInputElement && target.type !== "range") return true;
  if (target === clicked) return false; // it gives the keys back, so that the lecture goes on
  if (target instanceof HTMLInputElement) return target.id !== "timeline" && key.startsWith("Arrow");
  if (target instanceof HTMLSelectElement) return !CLICKER.test(key);
  return key === " " && target instanceof HTMLButtonElement;
}

/** @param {Record<string, () => void>} keys @param {HTMLDialogElement} help */
function listenForKeys(keys, help) {
  /** The control that has the focus only because it was clicked. @type {HTMLElement | null} */
  let clicked = null;
  addEventListener("pointerdown", ({ target }) => {
    const part = /** @type {HTMLElement} */ (target);
    if (!help.open) clicked = part.closest("label")?.control ?? part.closest("button, select, input");
  });
  addEventListener("keydown", (event) => {
    if (event.key === "Tab" && !help.open) clicked = null;
    const name =
      (event.ctrlKey || event.metaKey ? `ctrl+${event.shiftKey ? "shift+" : ""}` : "") +
      event.key.toLowerCase();
    if (!keys[name] || event.altKey) return;
    if (help.open ? name !== "?" : !help.contains(document.activeElement) && ownedByControl(event, clicked))
      return;
    event.preventDefault();
    clicked?.blur();
    clicked = null;
    if (!event.repeat || REPEATING.test(name)) keys[name]();
  });
}

/** `redraw` must draw the page at rest. @param {Record<string, () => void>} ownKeys @param {() => void} redraw */
export function setUpPage(ownKeys, redraw) {
  const root = document.documentElement;
  const help = /** @type {HTMLDialogElement} */ (document.getElementById("help-dialog"));
  element("help").onclick = () => (help.open ? help.close() : help.showModal());
  element("save").onclick = () => {
    redraw(); // a gliding line is one that the run never had
    savePicture();
  };
  element("fullscreen").hidden = !document.fullscreenEnabled;
  element("fullscreen").onclick = () =>
    document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen();
  element("theme").onclick = () => {
    root.dataset.theme = getComputedStyle(root).colorScheme === "dark" ? "light" : "dark";
    redraw();
  };
  const shared = { "?": clicks("help"), f: clicks("fullscreen"), d: clicks("theme"), s: clicks("save") };
  listenForKeys({ ...shared, ...ownKeys }, help);
  const sizes = new ResizeObserver(() => redraw());
  for (const canvas of document.querySelectorAll("canvas")) sizes.observe(canvas);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => redraw());
}
