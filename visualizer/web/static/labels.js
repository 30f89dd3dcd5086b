// The words on a chart: each layer's label, at a place where it covers as little as it can.
import { samplesIn } from "./layers.js";
import { between, dot } from "./maths.js";

/** @typedef {import("./axes.js").Axes} Axes */
/** A centre, and half a width and a height. @typedef {{x: number, y: number, across: number, down: number}} Spot */

const ALONG = [0.1, 0.9, 0.2, 0.8, 0.04, 0.96, 0.32, 0.68, 0.5]; // places on a line, best first
const URGENCY = ["Label", "Arrow", "Line", "Side", "Normal"]; // the first have first pick
const CROSSED = 6; // a line is as bad as so many points. Over either, words need a plain backing
const CROWD = 600; // points are sampled down to about this many, to judge what a label covers

/** @param {Axes} axes @param {any[]} layers */
export function nameLayers(axes, layers) {
  const labels = new Labeller(axes, layers);
  for (const kind of URGENCY)
    for (const layer of layers) if (layer.is === kind) /** @type {any} */ (labels)[kind](layer);
}

/** @param {Spot} spot @param {number[][]} lines */
const crosses = ({ x, y, across, down }, lines) =>
  lines.some(([a, b, c]) => Math.abs(a * x + b * y + c) < Math.abs(a) * across + Math.abs(b) * down);

class Labeller {
  /** @param {Axes} axes @param {any[]} layers */
  constructor(axes, layers) {
    this.axes = axes;
    this.surface = axes.surface;
    this.em = axes.surface.em;
    this.lines = layers.filter((l) => l.is === "Line" && l.avoided).map((l) => axes.halfplane(l.line).plane);
    /** @type {Spot[]} */
    this.taken = layers
      .filter(({ shape }) => shape === "ring")
      .map(({ at, size }) => this.spot(axes.at(at[0], at[1]), size / 2, size / 2));
    this.crowd = layers
      .filter(({ is, moving }) => is === "Points" && !moving)
      .flatMap((layer) => {
        const [rows, stride] = [
          layer.rows.slice(0, layer.arrived ?? undefined),
          Math.ceil(layer.rows.length / CROWD),
        ];
        return samplesIn(axes, {
          ...layer,
          rows: rows.filter((/** @type {number} */ _, /** @type {number} */ n) => n % stride === 0),
        });
      })
      .map(({ at }) => at);
  }

  /** Sizes in ems. @param {number[]} centre @param {number} across @param {number} down @returns {Spot} */
  spot([x, y], across, down) {
    return { x, y, across: across * this.em, down: down * this.em };
  }

  /** An important label may lie over a line rather than be left out. @param {Spot} spot */
  cost({ x, y, across, down }, important = false) {
    /** @param {number} a @param {number} b */
    const near = (a, b, wide = 0.3 * this.em, high = wide) =>
      Math.abs(a - x) < across + wide && Math.abs(b - y) < down + high;
    const taken = this.taken.some((other) => near(other.x, other.y, other.across, other.down));
    const crossed = crosses({ x, y, across, down }, this.lines);
    if (taken || (crossed && !important) || !this.axes.holds([x, y], across, down)) return Infinity;
    return (crossed ? CROSSED : 0) + this.crowd.filter(([a, b]) => near(a, b)).length;
  }

  /** At the first centre that is clear, or else the clearest; or left out. @param {string} text @param {import("./surface.js").TextStyle} style @param {number[][]} centres @returns {number} which centre */
  put(text, style, centres) {
    const across = this.surface.measure(text, style) / 2 / this.em + 0.15;
    let [best, least] = [-1, Infinity];
    for (let n = 0; n < centres.length && least; n++) {
      const cost = this.cost(this.spot(centres[n], across, 0.6), style.bold);
      if (cost < least) [best, least] = [n, cost];
    }
    if (best < 0) return best;
    const spot = this.spot(centres[best], across, 0.6);
    this.taken.push(spot);
    if (least >= CROSSED)
      this.surface.rectangle(
        spot.x - spot.across,
        spot.y - spot.down,
        2 * spot.across,
        2 * spot.down,
        "paper",
      );
    this.surface.text(text, centres[best], style);
    return best;
  }

  /** @param {any} layer */
  Label({ text, at, ink, align, shift, bold, room, height }) {
    const style = { ink, bold, size: (height * this.axes.yScale) / this.em || undefined };
    const [x, y] = this.axes.at(at[0], at[1]);
    const fitted = this.surface.shortened(text, room * this.axes.width - Math.abs(shift[0]) * this.em, style);
    const half = this.surface.measure(fitted, style) / 2;
    const centre = [x + shift[0] * this.em + (1 - 2 * align) * half, y - shift[1] * this.em];
    this.taken.push(this.spot(centre, half / this.em, 0.6));
    this.surface.text(fitted, centre, style);
  }

  /** @param {any} layer */
  Arrow({ tail, tip, ink, label, midway }) {
    const [from, to] = this.axes.visiblePart(tail, tip);
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
    if (!label || length < 1) return;
    const [dx, dy] = to.map((c, n) => (c - from[n]) / length);
    const across = this.surface.measure(label, { bold: true }) / 2 + 0.5 * this.em;
    /** @param {number[]} place @param {number} a @param {number} b */
    const off = ([x, y], a, b) => [x + a * across, y + b * 0.9 * this.em];
    const sides = [between(from, to, 0.5), to].flatMap((place) => [off(place, dy, -dx), off(place, -dy, dx)]);
    this.put(label, { ink, bold: true }, midway ? [...sides, off(to, dx, dy)] : [off(to, dx, dy), ...sides]);
  }

  /** @param {any} layer */
  Line({ line, ink, label, bold, absent }) {
    const { axes, em } = this;
    const { ends, normal } = axes.halfplane(line);
    if (!ends.length && absent) {
      const text = this.surface.shortened(absent[line[0] || line[1] ? 0 : 1], axes.width - em, {
        bold: true,
      });
      const rows = [
        axes.top + 2.3 * em,
        ...[2.3, 3.8, 0.9].map((rise) => axes.bottom - rise * em),
        axes.middle[1],
      ];
      const slack = (axes.width - em - this.surface.measure(text, { bold: true })) / 2;
      const places = [0, -slack, slack].flatMap((shift) => rows.map((y) => [axes.middle[0] + shift, y]));
      this.put(text, { ink, bold: true }, places);
    }
    if (!ends.length || !label) return;
    const half = this.surface.measure(label, { bold }) / 2 + 0.35 * em;
    const gap = Math.abs(normal[0]) * half + Math.abs(normal[1]) * 0.8 * em;
    // Where the line runs through a crowd or only clips a corner, stand further off.
    const places = (bold ? [gap, gap + 1.3 * em] : [gap]).flatMap((away) =>
      ALONG.flatMap((share) =>
        [-away, away].map((side) => between(ends[0], ends[1], share).map((c, n) => c + side * normal[n])),
      ),
    );
    this.put(label, { ink, bold }, places);
  }

  /** In the corner that lies deepest in the side. @param {any} layer */
  Side(layer) {
    const { axes, em } = this;
    const [area, style] = [axes.areaOf(layer), { ink: layer.label_ink, bold: layer.lines.length > 1 }];
    if (!layer.label || !area.length) return;
    const text = this.surface.shortened(layer.label, 0.6 * axes.width, style);
    const middle = [0, 1].map((n) => area.reduce((sum, corner) => sum + corner[n], 0) / area.length);
    if (layer.lines.length > 1) {
      const across = this.surface.measure(text, style) / 2 / em + 0.15;
      const edges = [...layer.lines].map((line) => axes.halfplane(line).plane);
      const rim = area.flatMap((c, n) => [c, between(c, area[(n + 1) % area.length], 0.5)]);
      const places = [middle, ...[0.3, 0.5, 0.75].flatMap((far) => rim.map((c) => between(middle, c, far)))];
      const whole = places.filter((place) => !crosses(this.spot(place, across, 0.6), edges));
      return void this.put(text, style, whole);
    }
    const inset = [this.surface.measure(text) / 2 + 0.5 * em, 0.9 * em];
    const { plane } = axes.halfplane(layer.lines[0]);
    /** @param {number[]} place */
    const depth = (place) => (plane.some(Boolean) ? dot([...place, 1], plane) : 1);
    const corners = axes.corners.map((corner) =>
      corner.map((c, n) => c + Math.sign(axes.middle[n] - c) * inset[n]),
    );
    this.put(
      text,
      style,
      corners.filter((place) => depth(place) > 0).sort((a, b) => depth(b) - depth(a)),
    );
  }

  /** @param {any} layer */
  Normal({ line, ink, label, length, foot }) {
    const { axes, em } = this;
    const { ends, normal } = axes.halfplane(line);
    if (!ends.length) return;
    const reach = Math.min(length * em, 0.3 * Math.min(axes.width, axes.bottom - axes.top));
    const feet = foot ? [axes.at(foot[0], foot[1])] : ALONG.map((share) => between(ends[1], ends[0], share));
    /** @param {number[]} place @param {number} distance */
    const out = (place, distance) => place.map((c, n) => c + normal[n] * distance);
    this.lines = []; // an arrow matters more than a line through its name
    const chosen = this.put(
      label,
      { ink, bold: true, size: 1 },
      feet.map((place) => out(place, reach + 0.75 * em)),
    );
    if (chosen >= 0 || foot)
      this.surface.arrow(feet[chosen] ?? feet[0], out(feet[chosen] ?? feet[0], reach), ink);
  }
}
