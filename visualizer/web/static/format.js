// Numbers as story/numbers.py writes them, and messages from the catalogue.
import { DATA } from "./data.js";

const GROUPED = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 12 });
export const NAMES = /\u2068(.*?)\u2069/g; // a user's own words, which may be shortened to fit

/** A number that is written in English, with the page's own marks. @param {string} text */
export const local = (text) => text.replace(/[.,]/g, (mark) => DATA.marks[mark]);

/** These decimals, or more if they would round the value to fewer than two digits. @param {number} value @param {number} decimals */
export function telling(value, decimals) {
  const scaled = Math.abs(value) * 10 ** decimals;
  if (scaled >= 9.5 || Math.abs(scaled - Math.round(scaled)) <= 1e-9 * scaled) return decimals;
  return Math.min(300, 1 - Math.floor(Math.log10(Math.abs(value))));
}

/** Below 0 and above 7 decimals, it has an exponent. @param {number} value @param {number} decimals */
export function numeral(value, decimals) {
  const size = Math.abs(value);
  const power = Math.floor(Math.log10(size));
  if (size * 10 ** decimals >= 1e15) decimals = size >= 1e9 ? Math.min(2 - power, -1) : 9 - power;
  const digits = String(Math.floor(size * 10 ** decimals + 0.5));
  let text = digits;
  if (decimals > 0 && decimals <= 7) {
    const padded = digits.padStart(decimals + 1, "0");
    text = `${padded.slice(0, -decimals)}.${padded.slice(-decimals)}`;
  } else if (decimals && digits !== "0") {
    text = `${digits[0]}${digits[1] ? "." : ""}${digits.slice(1)}e${digits.length - 1 - decimals}`;
  }
  return (value < 0 && digits !== "0" ? `-${text}` : text).replaceAll("-", "−");
}

/** @param {number} value @param {number} decimals */
export const number = (value, decimals) => local(numeral(value, decimals));

/** A count or a tick. @param {number} value */
export function plain(value, grouped = true) {
  const usual = !value || (Math.abs(value) >= 1e-4 && Math.abs(value) < 1e10);
  const text = usual ? GROUPED.format(value + 0) : value.toExponential().replace("+", "");
  return local(grouped ? text : text.replaceAll(",", "")).replaceAll("-", "−");
}

/** @param {number} share */
export const percent = (share) => (share === 1 ? "100%" : `${number(100 * Math.min(share, 0.9999), 2)}%`);

/** A plural form, chosen as in story/catalogue.py. @param {any} forms @param {number | string} count @returns {string} */
function formOf(forms, count) {
  if (!Array.isArray(forms)) return count === 1 ? forms.one : forms.other;
  const whole = typeof count === "string" ? 100 : Math.trunc(Math.abs(count));
  return forms[DATA.forms[Math.min(whole, 100 + (whole % 100))]];
}

/** The field `count` chooses among a message's plural forms. @param {string} key @param {Record<string, any>} fields @returns {string} */
export function say(key, fields = {}) {
  const message = DATA.messages[key];
  const text = typeof message === "string" ? message : formOf(message, fields.count);
  return text.replace(/\{(\w+)\}/g, (/** @type {string} */ _, /** @type {string} */ name) =>
    typeof fields[name] === "number" ? plain(fields[name]) : fields[name],
  );
}

/** @param {string} text */
export const unmarked = (text) => text.replace(NAMES, "$1");
