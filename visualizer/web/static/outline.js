// Outlines, as log/outline.py describes them: closed rings, each followed by a gap.

const GAP = [NaN, NaN];
const OUTSIDE = 1 / 64;

/** Where the scores of a square lattice are positive. @param {Float64Array} scores @param {boolean} closed whether 0 is inside */
export function outlineOf(scores, closed) {
  const count = Math.sqrt(scores.length);
  const size = count + 2; // with a border of places that are all outside
  const z = new Float64Array(size * size).fill(-1);
  scores.forEach((score, n) => {
    z[(Math.floor(n / count) + 1) * size + (n % count) + 1] = score || (closed ? 1e-200 : -1e-200);
  });
  /** @param {number} step */
  const share = (step) => (step - 1) / (count - 1);
  /** Where the boundary passes from a place inside to one outside. @param {number} from @param {number} to */
  const crossing = (from, to) =>
    [(/** @type {number} */ n) => n % size, (/** @type {number} */ n) => Math.floor(n / size)].map((step) => {
      if (step(to) % (size - 1) === 0) return step(to) ? 1 + OUTSIDE : -OUTSIDE;
      return share(step(from) + ((step(to) - step(from)) * z[from]) / (z[from] - z[to]));
    });

  // A side of a cell is named by its two places. Each crossed side leads to the next on its ring.
  /** @type {Map<number, number>} */
  const next = new Map();
  for (let cell = 0; cell < z.length - size - 1; cell++) {
    const above = z[cell] > 0;
    if (z[cell + 1] > 0 === above && z[cell + size] > 0 === above && z[cell + size + 1] > 0 === above)
      continue;
    const corners = [cell, cell + 1, cell + size + 1, cell + size]; // anticlockwise
    /** @param {number} n */
    const corner = (n) => corners[(n + 8) % 4];
    // Where a cell is crossed twice, its middle says whether the insides are joined.
    const way = corners.reduce((sum, place) => sum + z[place], 0) > 0 ? 1 : -1;
    for (let leaving = 0; leaving < 4; leaving++) {
      if (!(z[corner(leaving)] > 0 && z[corner(leaving + 1)] < 0)) continue;
      let entering = leaving + way;
      while (!(z[corner(entering)] < 0 && z[corner(entering + 1)] > 0)) entering += way;
      next.set(
        corner(leaving) * z.length + corner(leaving + 1),
        corner(entering + 1) * z.length + corner(entering),
      );
    }
  }
  /** @type {number[][]} */
  const points = [];
  for (const first of next.keys()) {
    for (let side = /** @type {number | undefined} */ (first); side !== undefined;) {
      points.push(crossing(Math.floor(side / z.length), side % z.length));
      const after = next.get(side);
      next.delete(side);
      side = after;
    }
    points.push(GAP);
  }
  return points;
}

/** A plane within the box of story/space.py. @param {number[]} plane @param {import("./data.js").Grid} seen the box's corners */
export function sectionOf([a, b, c, d], seen) {
  const z = Array.from({ length: 8 }, (_, n) => a * (n >> 2) + b * ((n >> 1) & 1) + c * (n & 1) + d);
  const points = z.flatMap((start, from) =>
    [1, 2, 4]
      .map((bit) => from | bit)
      .filter((to) => start >= 0 !== z[to] >= 0)
      .map((to) =>
        [0, 1].map((n) => seen.at(from)[n] + (start / (start - z[to])) * (seen.at(to)[n] - seen.at(from)[n])),
      ),
  );
  const [x, y] = [0, 1].map((n) => points.reduce((sum, point) => sum + point[n], 0) / points.length);
  points.sort((p, q) => Math.atan2(p[1] - y, p[0] - x) - Math.atan2(q[1] - y, q[0] - x));
  return points.length ? [...points, points[0], GAP] : [];
}
