// Rules as arithmetic: the language of learning/expressions.py. Nothing here is run as code.
import { DATA } from "./data.js";
import { dot } from "./maths.js";

/** @typedef {{kind: "number" | "name" | "sign" | "operator" | "call" | "index", text: string, parts: Term[]}} Term */
/** @typedef {Record<string, any>} Names */

const LANGUAGE = DATA.language;
const TOKEN = /(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?|[A-Za-z_]\w*|\*\*|\S/gu;
const INCOMPLETE = "the rule is not complete arithmetic";
const TOO_DEEP = `the rule nests more than ${LANGUAGE.maxDepth} deep`;
/** @type {Record<string, (...values: any[]) => number>} */
const OPERATIONS = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "**": Math.pow,
  abs: Math.abs,
  sqrt: Math.sqrt,
  exp: Math.exp,
  log: Math.log,
  sign: Math.sign,
  min: Math.min,
  max: Math.max,
  nrm: (v) => Math.sqrt(dot(v, v)),
  dot,
};

/** A fault that the person at the page can mend. */
export class Refusal extends Error {}

/** @param {unknown} condition @param {string} message @returns {asserts condition} */
export function demand(condition, message) {
  if (!condition) throw new Refusal(message);
}

const isNumeral = (token = "") => /^\.?[0-9]/.test(token);
const isWord = (token = "") => /^[A-Za-z_]/.test(token);
/** @param {Term} term */
const isVector = ({ kind, text }) => kind === "name" && LANGUAGE.vectors.includes(text);

/** @param {string} text */
function tokensOf(text) {
  demand(text.length <= LANGUAGE.maxLength, `the rule is longer than ${LANGUAGE.maxLength} characters`);
  const tokens = [
    ...(text
      .replaceAll("−", "-")
      .replace(/\bMath\.(?=[a-z])/g, "")
      .match(TOKEN) ?? []),
  ];
  demand(tokens.length, "the rule is empty");
  const known = [...LANGUAGE.scalars, ...LANGUAGE.vectors, ...Object.keys(LANGUAGE.arguments)];
  let depth = 0;
  for (const token of tokens) {
    if (isNumeral(token)) demand(Number.isFinite(Number(token)), `the number ${token} is too large`);
    else if (isWord(token)) demand(known.includes(token), `unknown name ${token}`);
    else demand(token === "**" || "+-*/()[],".includes(token), `unexpected character ${token}`);
    depth += Number("([".includes(token)) - Number(")]".includes(token));
    demand(depth <= LANGUAGE.maxDepth, TOO_DEEP);
  }
  return tokens;
}

/** A checked tree, or a Refusal that names the cause. @param {string} text */
export function parse(text, components = 2) {
  const tokens = tokensOf(text);
  /** @param {...string} wanted */
  const take = (...wanted) => (wanted.includes(tokens[0]) ? tokens.shift() : undefined);

  /** @param {() => Term} operand @param {...string} operators @returns {Term} */
  function chain(operand, ...operators) {
    let [left, text] = [operand(), take(...operators)];
    for (; text; text = take(...operators)) left = { kind: "operator", text, parts: [left, operand()] };
    return left;
  }
  const sum = () => chain(() => chain(unary, "*", "/"), "+", "-");

  /** As in Python, −a**b is −(a**b). @returns {Term} */
  function unary() {
    const text = take("+", "-");
    if (text) return { kind: "sign", text, parts: [unary()] };
    const base = applied(atom());
    return take("**") ? { kind: "operator", text: "**", parts: [base, unary()] } : base;
  }

  /** @returns {Term} */
  function atom() {
    if (take("(")) return closed(sum(), ")");
    const text = tokens.shift() ?? "";
    demand(isNumeral(text) || isWord(text), INCOMPLETE);
    return { kind: isWord(text) ? "name" : "number", text, parts: [] };
  }

  /** @param {Term} term @returns {Term} */
  function applied(term) {
    if (isVector(term) && take("[")) return closed({ ...term, kind: "index", parts: [sum()] }, "]");
    if (term.kind !== "name" || !Object.hasOwn(LANGUAGE.arguments, term.text) || !take("(")) return term;
    const parts = tokens[0] === ")" ? [] : [sum()];
    while (take(",")) parts.push(sum());
    return closed({ ...term, kind: "call", parts }, ")");
  }

  /** @param {Term} term @param {string} bracket */
  function closed(term, bracket) {
    demand(take(bracket), INCOMPLETE);
    return term;
  }

  const tree = sum();
  demand(!tokens.length, INCOMPLETE);
  check(tree, 1, components);
  return tree;
}

/** @param {Term} term @param {number} depth @param {number} components */
function check(term, depth, components) {
  const { kind, text, parts } = term;
  demand(depth <= LANGUAGE.maxDepth, TOO_DEEP);
  if (kind === "name") {
    demand(!isVector(term), `${text} is a vector: use ${text}c or ${text}[0]`);
    demand(LANGUAGE.scalars.includes(text), `${text} is a function: write ${text}(…)`);
  } else if (kind === "index") {
    const place = parts[0].kind === "number" ? Number(parts[0].text) : NaN;
    return demand(
      Number.isInteger(place) && place < components,
      `an index must be a whole number from 0 to ${components - 1}`,
    );
  } else if (kind === "call") {
    const kinds = parts.map((part) => (isVector(part) ? "v" : "n")).join("");
    demand(new RegExp(`^${LANGUAGE.arguments[text]}$`).test(kinds), `wrong arguments for ${text}`);
    if (parts.some(isVector)) return;
  }
  for (const part of parts) check(part, depth + 1, components);
}

/** @param {Term} term @param {Names} names @returns {any} */
export function evaluate({ kind, text, parts }, names) {
  if (kind === "number") return Number(text);
  if (kind === "name") return names[text];
  const values = parts.map((part) => evaluate(part, names));
  if (kind === "index") return names[text][values[0]];
  if (kind === "sign") return text === "-" ? -values[0] : values[0];
  const value = OPERATIONS[text](...values);
  demand(Number.isFinite(value), "the result is not a finite number");
  return value;
}
