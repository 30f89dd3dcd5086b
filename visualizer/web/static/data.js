// What Python put in the page, unpacked. web/packing.py describes the form.

/** @type {any} */
export const DATA = JSON.parse(document.getElementById("data")?.textContent ?? "{}");

/** @type {Record<string, any>} */
const ARRAYS = {
  int8: Int8Array,
  int16: Int16Array,
  int32: Int32Array,
  uint8: Uint8Array,
  uint16: Uint16Array,
  uint32: Uint32Array,
  float64: Float64Array,
};

/** An array of two or more dimensions. Like a list, it has a `length` and gives its rows `at` an index. */
export class Grid {
  /** @param {Float64Array} values @param {number[]} shape */
  constructor(values, [length, ...rest]) {
    this.values = values;
    this.length = length;
    this.rest = rest;
    this.width = rest.reduce((a, b) => a * b);
  }

  /** @param {number} index @returns {any} */
  at(index) {
    const row = this.values.subarray(index * this.width, (index + 1) * this.width);
    return this.rest.length > 1 ? new Grid(row, this.rest) : row;
  }
}

/** @param {string} base64 */
async function inflated(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** @param {Uint8Array} blob @param {{type: string, start: number, count: number}} place */
function storedIn(blob, { type, start, count }) {
  const size = ARRAYS[type].BYTES_PER_ELEMENT;
  const bytes = new Uint8Array(count * size);
  for (let plane = 0; plane < size; plane++)
    for (let i = 0; i < count; i++) bytes[i * size + plane] = blob[start + plane * count + i];
  return new ARRAYS[type](bytes.buffer);
}

/** @param {Uint8Array} blob @param {any} node */
function arrayIn(blob, { values, choices, rising }) {
  const stored = storedIn(blob, values);
  if (!choices && !rising) return stored;
  const [array, table] = [new Float64Array(stored), choices && storedIn(blob, choices)];
  for (let i = 0; i < array.length; i++) array[i] = table ? table[array[i]] : array[i] + (array[i - 1] ?? 0);
  return array;
}

/** Weights that were sent as a running sum, but for the `exact` numbers at some `places`. @param {any} node */
function summed({ shape: [length, width], eta, inputs, rows, factors, places, exact }) {
  const array = new Float64Array(length * width);
  for (let i = 0, next = 0; i < array.length; i++) {
    const update = Math.floor(i / width) - 1;
    if (i === places[next]) array[i] = exact[next++];
    else
      array[i] = array[i - width] + eta * factors[update] * inputs.values[rows[update] * width + (i % width)];
  }
  return array;
}

/** Row k is the mean of rows 1 to k `of` another array, and row 0 is its own. @param {any} node */
function averaged({ shape: [, width], of, zeros }) {
  const [array, totals] = [new Float64Array(of.values), new Float64Array(width)];
  for (let i = width; i < array.length; i++)
    array[i] = (totals[i % width] += array[i]) / Math.floor(i / width);
  for (const place of zeros) array[place] = 0;
  return array;
}

/** @type {Record<string, (node: any) => Float64Array>} */
const DERIVED = { Sums: summed, Means: averaged };

async function unpacked() {
  const blob = await inflated(DATA.blob);
  /** @type {any[]} */
  const nodes = [];
  /** @param {any} thing @returns {any} */
  const revive = (thing) => {
    if (Array.isArray(thing)) return thing.map(revive);
    if (thing === null || typeof thing !== "object") return thing;
    if ("ref" in thing) return nodes[thing.ref];
    return Object.fromEntries(Object.entries(thing).map(([key, value]) => [key, revive(value)]));
  };
  for (const node of DATA.nodes) {
    const whole = revive(node);
    const array = whole.is === "Array" ? arrayIn(blob, whole) : DERIVED[whole.is]?.(whole);
    nodes.push(!array ? whole : whole.shape.length > 1 ? new Grid(array, whole.shape) : array);
  }
  return revive(DATA.content);
}

/** @type {any} */
export const CONTENT = await unpacked();
