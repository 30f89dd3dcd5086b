// Any view on a canvas: its heading and notes, its chart and its legend.
import { Axes } from "./axes.js";
import { DATA } from "./data.js";
import { nameLayers } from "./labels.js";
import { LAYERS, samplesIn } from "./layers.js";
import { clamp } from "./maths.js";
import { Surface } from "./surface.js";
import { listed, resolve } from "./values.js";

/** @typedef {import("./values.js").Now} Now */

const LINE = 1.25; // the height of a line of words, in ems
/** The room for a legend's symbol, in ems. @type {Record<string, number>} */
const LEADS = { line: 1.6, thick: 1.6, dashes: 1.6, hollow: 1.8, cross: 1.4 };

export class Panel {
  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.surface = new Surface(canvas);
    /** The layout is kept until the view, its axes or the canvas changes. @type {any} */
    this.layout = {};
    /** @type {any[]} */
    this.layers = [];
  }

  /** @returns {Axes} */
  get axes() {
    return this.layout.axes;
  }

  /** `trials` are moments by which to size the words, so that they never jump. @param {any} view @param {Now} now @param {Now[]} trials */
  draw(view, now, trials = [now]) {
    const surface = this.surface.begin();
    const [x, y] = resolve([view.x, view.y], now);
    const key = JSON.stringify([surface.look, x, y]);
    if (view !== this.layout.view || key !== this.layout.key)
      this.layout = { view, key, ...this.laidOut(view, x, y, trials) };
    this.write(listed(view.heading, now), listed(view.notes, now));
    this.layers = listed(view.layers, now);
    if (!x) return;
    // The frame lies over the tints that reach it, and under a curve that runs along it.
    const tints = this.layers.findLastIndex(({ is, ink }) => ink && (is === "Side" || is === "Zone")) + 1;
    for (const layer of this.layers.slice(0, tints)) LAYERS[layer.is]?.(this.axes, layer);
    this.axes.draw(view.boxed);
    for (const layer of this.layers.slice(tints)) LAYERS[layer.is]?.(this.axes, layer);
    nameLayers(this.axes, this.layers);
    for (const entry of this.layout.keys) this.drawKey(entry);
  }

  /** Every training sample that is drawn, and where. */
  samples() {
    return this.layers
      .filter(({ is, test }) => is === "Points" && !test)
      .flatMap((layer) => samplesIn(this.axes, layer));
  }

  /** @param {any} view @param {any} x @param {any} y @param {Now[]} trials */
  laidOut(view, x, y, trials) {
    const { surface } = this;
    const titles = trials.map((now) =>
      listed(view.heading, now)
        .map(({ text }) => text)
        .join("  "),
    );
    const notes = trials.map((now) => listed(view.notes, now));
    /** @param {number} size @param {number[]} widths at size 1 */
    const fitting = (size, widths) =>
      clamp((surface.width - surface.em) / Math.max(1, ...widths), 0.8 * size, size);
    const headingSize = fitting(
      0.95,
      titles.map((text) => surface.measure(text, { bold: true, size: 1 })),
    );
    const noteSize = fitting(
      0.85,
      notes.flat().map(({ text, mono }) => surface.measure(text, { mono, size: 1 })),
    );
    const notesTop = titles.some(Boolean) ? LINE : 0;
    const top = notesTop + LINE * noteSize * Math.max(...notes.map(({ length }) => length));
    const { keys, height } = this.legend(view.legend);
    const axes =
      x && new Axes(surface, x, y, { equal: view.equal, widens: view.widens, top, bottom: height });
    return { headingSize, noteSize, notesTop, keys, axes };
  }

  /** @param {any[]} heading @param {any[]} notes */
  write(heading, notes) {
    const { surface } = this;
    const { headingSize, noteSize, notesTop } = this.layout;
    const style = { bold: true, size: headingSize };
    heading.forEach(({ text, ink }, side) => {
      const other = heading[1 - side] ? surface.measure(heading[1 - side].text, style) + surface.em : 0;
      const room = Math.max(surface.width - other, (surface.width - surface.em) / 2);
      const at = [side * surface.width, 0.5 * LINE * surface.em];
      surface.text(text, at, { ...style, ink, align: side ? "right" : "left" }, room);
    });
    notes.forEach(({ text, ink, mono }, row) => {
      const at = [0, (notesTop + (row + 0.5) * LINE * noteSize) * surface.em];
      surface.text(text, at, { ink, mono, size: noteSize, align: "left" });
    });
  }

  /** The keys in as few centred rows as fit along the bottom. @param {any[]} legend */
  legend(legend) {
    const { surface } = this;
    /** @type {{keys: any[], width: number}[]} */
    const rows = [];
    for (const key of legend) {
      const lead = (LEADS[key.symbol] ?? 1) * surface.em;
      const text = surface.shortened(key.text, surface.width - lead - surface.em);
      const width = lead + surface.measure(text) + 0.8 * surface.em;
      if (!rows.length || rows[0].width + width > surface.width) rows.unshift({ keys: [], width: 0 });
      rows[0].keys.push({ ...key, text, lead, x: rows[0].width });
      rows[0].width += width;
    }
    const keys = rows.flatMap(({ keys, width }, row) =>
      keys.map((key) => ({
        ...key,
        x: key.x + (surface.width - width + 0.8 * surface.em) / 2,
        y: surface.height - (row + 0.5) * LINE * surface.em,
      })),
    );
    return { keys, height: rows.length * LINE };
  }

  /** @param {any} key */
  drawKey({ symbol, ink, text, lead, x, y }) {
    const { surface } = this;
    const { em } = surface;
    if (["line", "thick", "dashes"].includes(symbol))
      surface.line(
        [
          [x, y],
          [x + 1.2 * em, y],
        ],
        ink,
        symbol === "thick" ? 0.26 : 0.13,
        symbol === "dashes" ? [0.35, 0.2] : [],
      );
    else if (symbol === "band") surface.rectangle(x + 0.1 * em, y - 0.4 * em, 0.5 * em, 0.8 * em, ink);
    else if (symbol === "cross") {
      surface.crosses([[x + 0.5 * em, y]], 0.5);
      surface.marker([x + 0.5 * em, y], "circle", "frame", 0.5);
    } else if (symbol === "hollow")
      DATA.shapes
        .slice(0, 2)
        .forEach((/** @type {string} */ _, /** @type {number} */ label) =>
          surface.sample([x + (0.35 + 0.8 * label) * em, y], label, true, 0.65),
        );
    else surface.marker([x + 0.35 * em, y], symbol, ink, 0.65);
    surface.text(text, [x + lead, y], { ink: "ink", align: "left" });
  }
}
