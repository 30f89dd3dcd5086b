// Fill in a view's values for one moment, as story/values.py and story/wording.py do.
import { number, percent, say, telling } from "./format.js";
import { between, dot, norm, score } from "./maths.js";
import { outlineOf, sectionOf } from "./outline.js";

/** The cursors of one moment, by name. @typedef {Record<string, any>} Now */
/** @typedef {import("./maths.js").Vector} Vector */
/** @typedef {import("./data.js").Grid} Grid */

/** @param {Grid} matrix @param {Vector} vector @returns {any[]} */
const product = (matrix, vector) =>
  Array.from({ length: matrix.length }, (_, n) =>
    (matrix.rest.length > 1 ? product : dot)(matrix.at(n), vector),
  );

/** @param {Vector} vector @param {number} length */
const divided = (vector, length) => Array.from(vector, (component) => component / (length || 1));

/** @param {number} value @param {number} decimals */
const shownAs = (value, decimals) => number(value, telling(value, decimals));

/** Among several classes: the z of the sample's own, less the highest other, and whose that is. @param {any} scorer @param {Vector} weights @param {number} row */
function leadOf({ inputs, y, classes }, weights, row) {
  const x = inputs.at(row);
  const z = Array.from({ length: classes }, (_, c) =>
    dot(x, weights.slice(c * x.length, (c + 1) * x.length)),
  );
  const own = z.splice(y[row], 1, -Infinity)[0];
  /** @param {number} other */
  const over = (other) => score([own, other], [1, -1]);
  const lead = over(Math.max(...z));
  return { lead, wrong: lead < 0 || z.slice(0, y[row]).some((other) => !over(other)) };
}

/** A network's z, as in log/network.py. @param {Vector} weights @param {number} hidden @param {Vector} x */
function forward(weights, hidden, x) {
  let z = weights[weights.length - 1];
  for (let unit = 0; unit < hidden; unit++) {
    let sum = 0;
    for (let n = 0; n < x.length; n++) sum += weights[unit * x.length + n] * x[n];
    z += weights[hidden * x.length + unit] * Math.tanh(sum);
  }
  return z;
}

/** @param {any} scorer @param {Vector} weights @param {number} row */
function scoreOf(scorer, weights, row) {
  const { inputs, tolerance, predictions, classes, hidden } = scorer;
  if (classes) return leadOf(scorer, weights, row).lead;
  if (predictions) return predictions.at(weights[0])[row] ? 1 : -1;
  const x = inputs.at(row);
  if (hidden) return forward(weights, hidden, x);
  return tolerance === "lengths" ? score(weights, x, norm(weights) * norm(x)) : score(weights, x);
}

/** How every sample fares. Several layers ask the same of one frame, so the last answer is kept. @param {any} scorer @param {Vector} weights */
function judged(scorer, weights) {
  const key = weights.join();
  if (scorer.last?.key === key) return scorer.last;
  const { length } = scorer.y;
  const [scores, wrong] = [new Float64Array(length), new Uint8Array(length)];
  let mistakes = 0;
  for (let row = 0; row < length; row++) {
    const z = (scores[row] = scoreOf(scorer, weights, row));
    if (scorer.classes) wrong[row] = Number(z ? z < 0 : leadOf(scorer, weights, row).wrong);
    else wrong[row] = z ? Number(z > 0 !== Boolean(scorer.y[row])) : 1 - scorer.tie_is_right[row];
    mistakes += wrong[row];
  }
  return (scorer.last = { key, scores, wrong, mistakes, accuracy: (length - mistakes) / length });
}

/** Each kind of value, given its fields and a function that resolves one. @type {Record<string, (node: any, get: (thing: any) => any, now: Now) => any>} */
const VALUES = {
  Cursor: ({ name }, get, now) => now[name],
  Lookup: ({ table, key }, get) => get((table.is ? get(table) : table).at(Number(get(key)))),
  When: ({ condition, then, otherwise }, get) => get(get(condition) ? then : otherwise),
  Dot: ({ matrix, vector }, get) => product(matrix, get(vector)),
  Minus({ first, second }, get) {
    const less = get(second);
    return Array.from(get(first), (component, n) => component - less[n]);
  },
  Mix({ start, end, share, gauge }, get) {
    const [from, to, part] = [start, end, share].map(get);
    if (part === 0 || part === 1) return part ? to : from;
    const [a, b] = [from, to].map((vector) =>
      gauge ? divided(vector, norm(product(gauge, vector))) : vector,
    );
    return between(a, b, part);
  },
  Judged: ({ scorer, weights, part, row }, get) =>
    row === null ? judged(scorer, get(weights))[part] : scoreOf(scorer, get(weights), get(row)),
  Outline(node, get) {
    const weights = get(node.weights);
    if (node.last?.key !== weights.join())
      node.last = {
        key: weights.join(),
        points: outlineOf(judged(node.scorer, weights).scores, node.closed),
      };
    return node.last.points;
  },
  Section({ plane, seen, part }, get) {
    const outline = sectionOf(get(plane), seen);
    return part === "missed" ? !outline.length : outline;
  },
  Message: ({ key, fields }, get) =>
    say(key, Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, get(field)]))),
  Number({ value, decimals, bracketed }, get) {
    const text = shownAs(get(value), get(decimals));
    return bracketed && get(value) < 0 ? `(${text})` : text;
  },
  Vector({ values, decimals, size }, get) {
    const places = get(decimals);
    const parts = Array.from(get(values).slice(0, Math.min(size, 4)), (value, n) =>
      shownAs(value, places[n]),
    );
    return say("format.vector", { parts: [...parts, ...(size > 4 ? ["…"] : [])].join(say("format.comma")) });
  },
  Percent: ({ share }, get) => percent(get(share)),
  Angle({ first, second }, get) {
    const [a, b] = [first, second].map(get).map((vector) => divided(vector, norm(vector)));
    if (!norm(a) || !norm(b)) return "";
    const [apart, along] = [-1, 1].map((sign) => norm(a.map((component, n) => component + sign * b[n])));
    const angle = (360 / Math.PI) * Math.atan2(apart, along);
    return number(angle, angle > 5e-5 && angle < 0.1 ? 4 : 2);
  },
};

/** The same thing, with every value in it replaced by what it is now. @param {any} thing @param {Now} now @returns {any} */
export function resolve(thing, now) {
  /** @param {any} part @returns {any} */
  const get = (part) => {
    if (Array.isArray(part)) return part.map(get);
    if (!part?.is) return part;
    if (part.is in VALUES) return VALUES[part.is](part, get, now);
    return Object.fromEntries(Object.entries(part).map(([name, field]) => [name, get(field)]));
  };
  return get(thing);
}

/** Lists within lists as one resolved list, less any null. @param {any} things @param {Now} now @returns {any[]} */
export const listed = (things, now) => [resolve(things, now)].flat(Infinity).filter(Boolean);
