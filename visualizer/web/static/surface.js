// A canvas that is sharp on any screen and draws in the theme's inks.
import { DATA } from "./data.js";

/** @typedef {{ink?: string, align?: CanvasTextAlign, bold?: boolean, size?: number, halo?: boolean}} TextStyle */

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
    for (const [x, y] of points) this.pen.lineTo(x, y);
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

  /** @param {number[][]} polygon @param {() => void} draw */
  within(polygon, draw) {
    this.pen.save();
    this.trace(polygon);
    this.pen.clip();
    draw();
    this.pen.restore();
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

  /** A circle for class 0, a triangle for class 1. @param {number[]} at @param {number} label @param {string} ink @param {number} size */
  marker([x, y], label, ink, size) {
    const { pen } = this;
    pen.beginPath();
    if (label)
      for (const [dx, dy] of DATA.triangle) pen.lineTo(x + dx * size * this.em, y + dy * size * this.em);
    else pen.arc(x, y, (size * this.em) / 2, 0, 2 * Math.PI);
    pen.fillStyle = this.colour(ink);
    pen.fill();
  }

  /** @param {number[]} at @param {string} ink @param {number} size */
  ring([x, y], ink, size) {
    this.pen.beginPath();
    this.pen.arc(x, y, (size * this.em) / 2, 0, 2 * Math.PI);
    this.pen.strokeStyle = this.colour(ink);
    this.pen.lineWidth = 0.18 * this.em;
    this.pen.stroke();
  }

  /** @param {string} text @param {TextStyle} style */
  measure(text, { bold = false, size = 0.85 } = {}) {
    this.pen.font = `${bold ? "bold " : ""}${size * this.em}px ${this.family}`;
    return this.pen.measureText(text).width;
  }

  /** @param {string} text @param {number[]} at @param {TextStyle} style */
  text(text, [x, y], style = {}, room = this.width) {
    const { pen } = this;
    while (this.measure(text, style) > room && text.length > 2)
      text = `${text.slice(0, Math.min(-2, 200 - text.length))}…`;
    pen.textAlign = style.align ?? "center";
    pen.textBaseline = "middle";
    if (style.halo) {
      pen.strokeStyle = this.colour("paper");
      pen.lineWidth = 0.2 * this.em;
      pen.strokeText(text, x, y);
    }
    pen.fillStyle = this.colour(style.ink ?? "muted");
    pen.fillText(text, x, y);
  }
}
