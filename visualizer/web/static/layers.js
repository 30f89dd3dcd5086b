// Draw each kind of layer in views/layers.py. Nothing here knows any view.
import { Cloud } from "./cloud.js";
import { between, clamp, countUpTo } from "./maths.js";

/** @typedef {import("./axes.js").Axes} Axes */

const FEW_POINTS = 400; // more than this, if they stand still, are drawn as a Cloud
const DASHES = { solid: [], dashed: [0.35, 0.2], dotted: [0.15, 0.3] };

/** The pixels of as much of a curve as shows. @param {Axes} axes @param {any} layer @param {ArrayLike<number>} heights */
function soFar(axes, { x, upto = null, clock = null }, heights) {
  const length = upto === null ? x.length : countUpTo(clock ?? x, upto);
  return Array.from({ length }, (_, n) => axes.held(x[n], heights[n]));
}

/** The pixels of an outline. Points outside its window are held at the edge, or else become gaps. @param {Axes} axes @param {any} layer @param {boolean} held */
function traced(axes, { outline, window: { x, y } }, held) {
  return Array.from({ length: outline.length }, (_, n) => {
    const [across, up] = outline.at(n);
    if (!held && Math.max(Math.abs(across - 0.5), Math.abs(up - 0.5)) > 0.5 + 1e-9) return [NaN, NaN];
    return axes.held(x[0] + across * (x[1] - x[0]), y[0] + up * (y[1] - y[0]));
  });
}

/** The samples that a layer of points shows, and where. @param {Axes} axes @param {any} layer @returns {{row: number, at: number[]}[]} */
export const samplesIn = (axes, { x, y, rows, arrived }, first = 0) =>
  Array.from(rows.slice(first, arrived ?? rows.length), (row) => ({ row, at: axes.held(x[row], y[row]) }));

/** @type {Record<string, (axes: Axes, layer: any) => void>} */
export const LAYERS = {
  Side(axes, layer) {
    const corners = axes.areaOf(layer);
    if (layer.ink) axes.surface.area(corners, layer.ink);
    if (!layer.edge) return;
    const edges = corners.map((corner, n) => [corners.at(n - 1) ?? corner, corner]);
    for (const edge of edges)
      if (axes.holds(between(edge[0], edge[1], 0.5), 0.01))
        axes.surface.line(edge, layer.edge, layer.edge_width);
  },
  Line(axes, { line, ink, width, style }) {
    const dash = DASHES[/** @type {keyof DASHES} */ (style)];
    axes.surface.line(axes.halfplane(line).ends, ink, style === "dotted" ? 0.12 : width, dash);
  },
  Region: (axes, layer) => axes.surface.area(soFar(axes, layer, layer.y), layer.ink),
  Zone: (axes, layer) => axes.surface.area(traced(axes, layer, true), layer.ink),
  Border: (axes, layer) =>
    axes.surface.line(traced(axes, layer, false), layer.ink, layer.width, layer.dashed ? DASHES.dashed : []),
  Curve: (axes, layer) => axes.surface.line(soFar(axes, layer, layer.y), layer.ink, layer.width),
  Bars(axes, layer) {
    const width = clamp(0.72 * layer.spacing * axes.xScale, 1, 3 * axes.surface.em);
    const lows = soFar(axes, layer, layer.low);
    soFar(axes, layer, layer.high).forEach(([x, top], n) =>
      axes.surface.rectangle(x - width / 2, top, width, lows[n][1] - top, layer.ink),
    );
  },
  Histogram(axes, { values, rows, edges, lane: [bottom, top], label, hollow }) {
    const [counts, filled] = [0, 1].map(() => new Array(edges.length - 1).fill(0));
    for (const row of rows) {
      const bin = clamp(countUpTo(edges, values[row]) - 1, 0, counts.length - 1);
      counts[bin]++;
      if (hollow && !hollow[row]) filled[bin]++;
    }
    const [first, last] = [counts.findIndex(Boolean), counts.findLastIndex(Boolean) + 1];
    const unit = (top - bottom) / Math.max(...counts);
    /** @param {number[]} tally */
    const skyline = (tally) =>
      Array.from(edges.slice(first, last + 1)).flatMap((edge, n) =>
        [first + n - 1, first + n].map((bin) => axes.at(edge, bottom + unit * (tally[bin] ?? 0))),
      );
    axes.surface.area(skyline(filled), `class${label}`);
    axes.surface.line(skyline(counts), `wrong${label}`, 0.08);
  },
  Points(axes, layer) {
    const { rows, classes, hollow, size, moving } = layer;
    const arrived = layer.arrived ?? rows.length;
    if (layer.test)
      axes.surface.crosses(
        samplesIn(axes, layer).map(({ at }) => at),
        size,
      );
    if (moving || arrived <= FEW_POINTS) {
      for (const { row, at } of samplesIn(axes, layer))
        axes.surface.sample(at, classes[row], Boolean(hollow?.[row]), size);
      return;
    }
    let kept = axes.clouds.get(rows);
    if (!kept || kept.size !== size || kept.cloud.count > arrived)
      axes.clouds.set(rows, (kept = { size, cloud: new Cloud(axes.surface, size) }));
    for (const { row, at } of samplesIn(axes, layer, kept.cloud.count)) kept.cloud.add(at, row, classes[row]);
    kept.cloud.draw(axes.surface, classes, hollow);
  },
  Image(axes, { values, shape: [rows, columns], x, y, span: [low, high], inks }) {
    const [[left, bottom], [right, top]] = [0, 1].map((n) => axes.at(x[n], y[n]).map(Math.round));
    const across = (/** @type {number} */ n) => Math.round(left + ((right - left) * n) / columns);
    const down = (/** @type {number} */ n) => Math.round(top + ((bottom - top) * n) / rows);
    axes.surface.rectangle(left - 1, top - 1, right - left + 2, bottom - top + 2, "frame");
    for (let cell = 0; cell < rows * columns; cell++) {
      const [row, column] = [Math.floor(cell / columns), cell % columns];
      const ink = inks[Math.round(clamp((values[cell] - low) / (high - low), 0, 1) * (inks.length - 1))];
      // Each cell reaches under the next, so that no seam shows at any zoom.
      const [width, height] = [
        across(Math.min(column + 2, columns)) - across(column),
        down(Math.min(row + 2, rows)) - down(row),
      ];
      axes.surface.rectangle(across(column), down(row), width, height, ink);
    }
  },
  Marker(axes, { at, shape, ink, size, hollow }) {
    const place = axes.at(at[0], at[1]);
    if (axes.holds(place, -1)) axes.surface.marker(place, shape, ink, size, hollow);
  },
  Arrow(axes, { tail, tip, ink, width }) {
    const [from, to] = axes.visiblePart(tail, tip);
    axes.surface.arrow(from, to, ink, width);
  },
};
