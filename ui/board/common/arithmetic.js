/** An answer as it is written on paper: 2/3, 2√5/5, (1 + sqrt(5))/2. */

import { typedNumber } from "./numbers.js";
import { Refusal } from "./refusal.js";

const LONGEST = 60;
const TOKENS = /[\d.,]+(?:e[-+]?\d+)?|\S/g;
const STARTS_FACTOR = /^[√(]/;

/**
 * A number, or arithmetic with square roots. A root takes the number or the bracket after it.
 * @param {string} typed
 * @throws {Refusal}
 */
export function typedValue(typed) {
  const text = typed
    .toLowerCase()
    .replace(/\\?sqrt/g, "√")
    .replace(/[−–]/g, "-")
    .replace(/[·×]/g, "*")
    .replaceAll("{", "(")
    .replaceAll("}", ")");
  if (!/[√(*]/.test(text)) return typedNumber(typed);
  const tokens = text.length > LONGEST ? [] : [...(text.match(TOKENS) ?? [])];
  /** @param {string} token */
  const takes = (token) => tokens[0] === token && Boolean(tokens.shift());

  /** @returns {number} */
  function factor() {
    if (takes("-")) return -factor();
    if (takes("+")) return factor();
    if (takes("√")) return Math.sqrt(factor());
    if (takes("(")) {
      const inside = sum();
      return takes(")") ? inside : NaN;
    }
    const token = tokens.shift() ?? "";
    return /\d/.test(token) ? typedNumber(token) : NaN;
  }
  // Factors side by side belong together, so 1/2√5 is 1/(2√5).
  function adjoining() {
    let value = factor();
    while (STARTS_FACTOR.test(tokens[0] ?? "")) value *= factor();
    return value;
  }
  function product() {
    let value = adjoining();
    while (["*", "/"].includes(tokens[0]))
      value = tokens.shift() === "*" ? value * adjoining() : value / adjoining();
    return value;
  }
  function sum() {
    let value = product();
    while (["+", "-"].includes(tokens[0])) value += product();
    return value;
  }

  const value = sum();
  if (tokens.length || !Number.isFinite(value))
    throw new Refusal(
      `“${typed.slice(0, 40)}” is not a number. Type one such as 0.3, 2/7 or 2sqrt(7)/7.`,
    );
  return value;
}
