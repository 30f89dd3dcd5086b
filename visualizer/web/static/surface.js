// A canvas that is sharp on any screen and draws in the theme's inks.
import { DATA } from "./data.js";
import { NAMES, unmarked } from "./format.js";

const MONO = '"DejaVu Sans Mono", Consolas, Menlo, monospace';

/** @typedef {{ink?: string, align?: CanvasTextAlign, bold?: boolean, size?: number, mono?: boolean}} TextStyle */

export class Surface {
  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    /** @type {HTMLCanvasElement} */
    this.canvas = canvas;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.width = this.height = this.em = 0;
    this.look = ""; // changes whenever cached drawings go out of date
    /** @type {Record<string, string>} */
    this.inks = {};
    this.family = "";
  }

  /** Clear the canvas, and fit it to its place on the page, or to another surface. @param {Surface} [like] */
  begin(like) {
    const root = getComputedStyle(document.documentElement);
    const { width, height } = like ?? this.canvas.getBoundingClientRect();
    const look = [width, height, devicePixelRatio, root.fontSize, root.colorScheme].join();
    if (look !== this.look) {
      Object.assign(this, { look, width, height, inks: {}, family: root.fontFamily });
      this.em = parseFloat(root.fontSize);
      this.canvas.width = Math.max(1, Math.round(width * devicePixelRatio));
      this.canvas.height = Math.max(1, Math.round(height * devicePixelRatio));
    }
    this.pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    this.pen.clearRect(0, 0, width + 1, height + 1);
    this.pen.lineJoin = "round";
    return this;
  }

  /** @param {string} ink */
  colour(ink) {
    return (this.inks[ink] ??= getComputedStyle(document.documentElement).getPropertyValue(`--${ink}`));
  }

  /** @param {number[][]} points */
  trace(points) {
    this.pen.beginPath();
    points.forEach(([x, y], n) => {
      const gap = Number.isNaN(points[n - 1]?.[1]);
      this.pen[gap ? "moveTo" : "lineTo"](x, y);
    });
  }

  /** Widths and dashes are in ems. @param {number[][]} points @param {string} ink @param {number[]} dash */
  line(points, ink, width = 0.06, dash = []) {
    this.trace(points);
    this.pen.strokeStyle = this.colour(ink);
    this.pen.lineWidth = Math.max(1, width * this.em);
    this.pen.setLineDash(dash.map((length) => length * this.em));
    this.pen.stroke();
    this.pen.setLineDash([]);
  }

  /** @param {number[][]} points @param {string} ink */
  area(points, ink) {
    this.trace(points);
    this.pen.fillStyle = this.colour(ink);
    this.pen.fill();
  }

  /** @param {number} x @param {number} y @param {number} width @param {number} height @param {string} ink */
  rectangle(x, y, width, height, ink) {
    this.pen.fillStyle = this.colour(ink);
    this.pen.fillRect(x, y, width, height);
  }

  /** @param {Surface} layer */
  paste(layer) {
    this.pen.save();
    this.pen.resetTransform();
    this.pen.drawImage(layer.canvas, 0, 0);
    this.pen.restore();
  }

  /** @param {number[]} tail @param {number[]} tip @param {string} ink */
  arrow(tail, tip, ink, width = 0.14) {
    const length = Math.hypot(tip[0] - tail[0], tip[1] - tail[1]);
    if (length < 1) return;
    const share = Math.min((4.5 * width * this.em) / length, 0.6);
    const [dx, dy] = [(tip[0] - tail[0]) * share, (tip[1] - tail[1]) * share];
    const [x, y] = [tip[0] - dx, tip[1] - dy];
    this.line([tail, [x, y]], ink, width);
    this.area([tip, [x - 0.45 * dy, y + 0.45 * dx], [x + 0.45 * dy, y - 0.45 * dx]], ink);
  }

  /** @param {number[]} at @param {string} shape @param {string} ink @param {number} size in ems */
  marker([x, y], shape, ink, size, hollow = false) {
    const { pen } = this;
    const pixels = size * this.em;
    const rim = shape === "ring" ? 0.12 * pixels : 0.4 + 0.085 * pixels;
    pen.beginPath();
    if (shape in DATA.polygons)
      for (const [dx, dy] of DATA.polygons[shape]) pen.lineTo(x + dx * pixels, y + dy * pixels);
    else pen.arc(x, y, (shape === "ring" ? pixels - rim : pixels) / 2, 0, 2 * Math.PI);
    pen.fillStyle = pen.strokeStyle = this.colour(ink);
    pen.lineWidth = rim;
    pen[shape === "ring" ? "stroke" : "fill"]();
    if (hollow)
      this.marker([x, y], shape, "paper", Math.max(1, pixels - rim / DATA.inradius[shape]) / this.em);
  }

  /** The crosses that test points of this size stand on. @param {number[][]} places @param {number} size */
  crosses(places, size) {
    const [arm, width] = [
      (DATA.cross.size * size * this.em) / 2,
      Math.max(1, DATA.cross.width * size * this.em),
    ];
    for (const [x, y] of places) {
      this.rectangle(x - arm, y - width / 2, 2 * arm, width, DATA.cross.ink);
      this.rectangle(x - width / 2, y - arm, width, 2 * arm, DATA.cross.ink);
    }
  }

  /** In its class's shape and colour. @param {number[]} at @param {number} label @param {boolean} hollow @param {number} size */
  sample(at, label, hollow, size) {
    this.marker(at, DATA.shapes[label], `${hollow ? "wrong" : "class"}${label}`, size, hollow);
  }

  /** @param {string} text @param {TextStyle} style */
  measure(text, { bold = false, mono = false, size = 0.85 } = {}) {
    this.pen.font = `${bold ? "bold " : ""}${size * this.em}px ${mono ? MONO : this.family}`;
    return this.pen.measureText(unmarked(text)).width;
  }

  /** One line that fits. Names give way first; only then does the line lose its end. @param {string} text @param {number} room @param {TextStyle} style */
  shortened(text, room, style = {}) {
    let fitted = unmarked(text);
    for (let most = 60; most >= 6 && this.measure(fitted, style) > room; most -= 3)
      fitted = text.replace(NAMES, (_, name) =>
        name.length > most ? `${name.slice(0, (2 * most) / 3 - 1)}…${name.slice(-most / 3)}` : name,
      );
    while (this.measure(fitted, style) > room && fitted.length > 2)
      fitted = `${fitted.slice(0, Math.min(-2, 200 - fitted.length))}…`;
    return fitted;
  }

  /** @param {string} text @param {number[]} at @param {TextStyle} style */
  text(text, [x, y], style = {}, room = this.width) {
    const { pen } = this;
    pen.textAlign = style.align ?? "center";
    pen.textBaseline = "middle";
    pen.fillStyle = this.colour(style.ink ?? "muted");
    pen.fillText(this.shortened(text, room, style), x, y);
  }
}
