// The same rule for normals that point the other way: −f(−w), with the signs tidied.
import { parse } from "./expressions.js";

/** @typedef {{negative: boolean, text: string, rank: number}} Signed a term's text, less a minus in front */
const RANK = { sum: 1, product: 2, negation: 3, power: 4, atom: 5 };

/** @param {Signed} term @param {number} least */
const bracketed = ({ text, rank }, least) => (rank < least ? `(${text})` : text);

/** Write the minus out. @param {Signed} term @returns {Signed} */
function resolved(term) {
  return term.negative
    ? { negative: false, text: `-${bracketed(term, RANK.negation)}`, rank: RANK.negation }
    : term;
}

/** A term with minus each of the `names` in its place. @param {import("./expressions.js").Term} term @param {string[]} names @returns {Signed} */
function flipped({ kind, text, parts }, names) {
  const atom = { negative: false, text, rank: RANK.atom };
  const terms = parts.map((part) => flipped(part, names));
  const [a, b] = terms;
  if (kind === "number") return atom;
  if (kind === "name") return { ...atom, negative: names.includes(text) };
  if (kind === "index") return { ...atom, negative: names.includes(text), text: `${text}[${a.text}]` };
  if (kind === "sign") return { ...a, negative: a.negative !== (text === "-") };
  if (text === "dot")
    return { ...atom, negative: a.negative !== b.negative, text: `dot(${a.text}, ${b.text})` };
  if (text === "nrm" || text === "abs") return { ...atom, text: `${text}(${a.text})` };
  if (kind === "call")
    return { ...atom, text: `${text}(${terms.map((term) => resolved(term).text).join(", ")})` };
  if (text === "**")
    return {
      ...atom,
      rank: RANK.power,
      text: `${bracketed(resolved(a), RANK.atom)}**${bracketed(resolved(b), RANK.negation)}`,
    };
  const alike = a.negative === b.negative;
  if ("*/".includes(text))
    return {
      negative: !alike,
      rank: RANK.product,
      text: bracketed(a, RANK.product) + text + bracketed(b, RANK.negation),
    };
  return {
    negative: a.negative,
    rank: RANK.sum,
    text: `${a.text} ${alike === (text === "+") ? "+" : "-"} ${bracketed(b, RANK.product)}`,
  };
}

/** @param {string} rule @param {string[]} others names that change their sign along with w */
export function mirror(rule, others = []) {
  const term = flipped(parse(rule), ["w", "wc", ...others]);
  return resolved({ ...term, negative: !term.negative }).text;
}
