// Numbers and phrases, written as story/numbers.py writes them.

/** @typedef {import("./maths.js").Vector} Vector */
const GROUPED = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 12 });

/** Negative `decimals` ask for an exponent. @param {number} value @param {number} decimals */
export function number(value, decimals) {
  let size = Math.abs(value);
  let text = size.toExponential(2).replace("+", "").replace("-", "−");
  if (!size || (decimals >= 0 && size < 1e7)) {
    const places = Math.max(decimals, 0);
    size = Math.floor(size * 10 ** places + 0.5) / 10 ** places;
    text = size.toFixed(places);
  }
  return value < 0 && size ? `−${text}` : text;
}

/** With its sign, and never rounded to a zero that it is not. @param {number} value @param {number} decimals */
export function signed(value, decimals) {
  const size = Math.abs(value);
  if (!size) return "0";
  if (decimals >= 0 && size * 10 ** decimals < 0.5)
    decimals = size >= 1e-5 ? 1 - Math.floor(Math.log10(size)) : -1;
  return (value > 0 ? "+" : "") + number(value, decimals);
}

/** @param {Vector} values @param {number} decimals */
export function vector(values, decimals) {
  const parts = Array.from(values.slice(0, 4), (value) => number(value, decimals));
  return `(${parts.join(", ")}${values.length > 4 ? ", …" : ""})`;
}

/** @param {number} value */
export function plain(value) {
  const usual = !value || (Math.abs(value) >= 1e-4 && Math.abs(value) < 1e10);
  return (usual ? GROUPED.format(value + 0) : value.toExponential().replace("+", "")).replaceAll("-", "−");
}

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${plain(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} share */
export const percent = (share) => (share === 1 ? "100%" : `${number(100 * Math.min(share, 0.9999), 2)}%`);

/** @param {string} phrase @param {Record<string, string>} values */
export const fill = (phrase, values = {}) => phrase.replace(/\{(\w+)\}/g, (_, name) => values[name]);
