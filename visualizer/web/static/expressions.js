// Rules as arithmetic: the language of log/expressions.py. Nothing here is run as code.
import { DATA } from "./data.js";
import { say } from "./format.js";
import { dot } from "./maths.js";

/** @typedef {{kind: "number" | "name" | "sign" | "operator" | "call" | "index", text: string, parts: Term[]}} Term */
/** @typedef {Record<string, any>} Names */

const LANGUAGE = DATA.language;
const TOKEN = /(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?|[A-Za-z_]\w*|\*\*|\S/gu;
/** @type {Record<string, string>} */
const OPENERS = { ")": "(", "]": "[" };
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

/** @param {unknown} condition @param {string} key a message of the catalogue @returns {asserts condition} */
export function demand(condition, key, fields = {}) {
  if (!condition) throw new Refusal(say(key, fields));
}

const isNumeral = (token = "") => /^\.?[0-9]/.test(token);
const isWord = (token = "") => /^[A-Za-z_]/.test(token);
/** @param {Term} term */
const isVector = ({ kind, text }) => kind === "name" && LANGUAGE.vectors.includes(text);

/** @param {string} text */
function tokensOf(text) {
  demand(text.length <= LANGUAGE.maxLength, "rule.too_long", { most: LANGUAGE.maxLength });
  const tokens = [
    ...(text
      .replaceAll("−", "-")
      .replace(/\bMath\.(?=[a-z])/g, "")
      .match(TOKEN) ?? []),
  ];
  demand(tokens.length, "rule.empty");
  const known = [...LANGUAGE.scalars, ...LANGUAGE.vectors, ...Object.keys(LANGUAGE.arguments)];
  for (const token of tokens) {
    if (isNumeral(token)) demand(Number.isFinite(Number(token)), "rule.too_large", { token });
    else if (isWord(token)) demand(known.includes(token), "rule.unknown", { token });
    else demand(token === "**" || "+-*/()[],".includes(token), "rule.character", { token });
  }
  checkOrder(tokens);
  return tokens;
}

/** Values and operators must take turns, and brackets must pair off. @param {string[]} tokens */
function checkOrder(tokens) {
  /** @type {{bracket: string, call: boolean}[]} */
  const open = [];
  let afterValue = false;
  tokens.forEach((token, n) => {
    const [previous, isValue] = [tokens[n - 1], isNumeral(token) || isWord(token)];
    const call = token === "(" && Object.hasOwn(LANGUAGE.arguments, previous);
    if (token === "[") demand(LANGUAGE.vectors.includes(previous), "rule.not_vector");
    else if (isValue || token === "(")
      demand(call || !afterValue, "rule.no_operator", { first: previous, second: token });
    else demand(afterValue || "+-".includes(token), "rule.no_value_before", { token });
    if ("([".includes(token)) open.push({ bracket: token, call });
    if (token in OPENERS) demand(open.pop()?.bracket === OPENERS[token], "rule.unopened", { token });
    if (token === ",") demand(open.at(-1)?.call, "rule.comma");
    demand(open.length <= LANGUAGE.maxDepth, "rule.too_deep", { most: LANGUAGE.maxDepth });
    afterValue = isValue || token in OPENERS;
  });
  demand(afterValue, "rule.no_value_after", { token: tokens.at(-1) });
  demand(!open.length, "rule.unclosed", { token: open.at(-1)?.bracket });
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
    if (take("(")) return closed(sum());
    const text = tokens.shift() ?? "";
    return { kind: isWord(text) ? "name" : "number", text, parts: [] };
  }

  /** @param {Term} term @returns {Term} */
  function applied(term) {
    if (take("[")) return closed({ ...term, kind: "index", parts: [sum()] });
    if (!take("(")) return term;
    const parts = [sum()];
    while (take(",")) parts.push(sum());
    return closed({ ...term, kind: "call", parts });
  }

  /** @param {Term} term */
  function closed(term) {
    take(")", "]");
    return term;
  }

  const tree = sum();
  check(tree, 1, components);
  return tree;
}

/** @param {Term} term @param {number} depth @param {number} components */
function check(term, depth, components) {
  const { kind, text, parts } = term;
  demand(depth <= LANGUAGE.maxDepth, "rule.too_deep", { most: LANGUAGE.maxDepth });
  if (kind === "name") {
    demand(!isVector(term), "rule.vector", { name: text });
    demand(LANGUAGE.scalars.includes(text), "rule.function", { name: text });
  } else if (kind === "index") {
    const place = parts[0].kind === "number" ? Number(parts[0].text) : NaN;
    return demand(Number.isInteger(place) && place < components, "rule.index", { most: components - 1 });
  } else if (kind === "call") {
    const kinds = parts.map((part) => (isVector(part) ? "v" : "n")).join("");
    demand(new RegExp(`^${LANGUAGE.arguments[text]}$`).test(kinds), "rule.arguments", { name: text });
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
  demand(Number.isFinite(value), "rule.not_finite");
  return value;
}

/** 0 for a term made of numbers, labels and η; 1 if it is linear in wc and xc; else more. @param {Term} term @returns {number} */
function degree({ kind, text, parts }) {
  if (kind === "number") return 0;
  if (kind === "index") return 2;
  if (kind === "name") return ["y", "yhat", "eta"].includes(text) ? 0 : ["wc", "xc"].includes(text) ? 1 : 2;
  const degrees = parts.map(degree);
  if ("+-".includes(text)) return Math.max(...degrees);
  if (text === "*") return degrees[0] + degrees[1];
  if (text === "/") return degrees[0] + 2 * degrees[1];
  return 2 * Math.max(...degrees);
}

/** Whether a rule does what the standard one does. A linear rule is known from a few values. @param {Term} term @param {boolean} mistaken */
export function isStandard(term, mistaken) {
  /** @param {number} y @param {number[]} probe */
  const agrees = (y, [wc, xc]) =>
    evaluate(term, { wc, xc, y, yhat: mistaken ? -y : y, eta: 1 }) === (mistaken ? wc + y * xc : wc);
  try {
    return degree(term) <= 1 && [-1, 1].every((y) => LANGUAGE.probes.every(agrees.bind(null, y)));
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}
