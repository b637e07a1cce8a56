/** Numbers as they are shown, and as people type them. */

import { Refusal } from "./refusal.js";

const LONGEST_NUMBER = 60;

/**
 * To so many significant digits, with a true minus sign.
 * @param {number | null} value
 */
export function formatNumber(value, digits = 4) {
  if (value === null) return "none";
  const rounded = Number(value.toPrecision(digits));
  const size = Math.abs(rounded);
  const plain = size === 0 || (size >= 1e-4 && size < 10 ** Math.max(6, digits));
  const text = plain ? String(rounded) : rounded.toExponential().replace("+", "");
  return text.replaceAll("-", "−");
}

/**
 * A pattern whose groups are the sign, the whole part, the fraction, the exponent and a percent sign.
 * @param {string} decimal The mark before the fraction.
 * @param {string} grouping The mark between thousands, beside the space and the apostrophe.
 */
function spelling(decimal, grouping) {
  const whole = `[1-9]\\d{0,2}(?:(?:[${grouping} ']\\d\\d)*[${grouping} ']\\d{3})+|\\d*`;
  return new RegExp(
    `^([-+]?) ?(?=[${decimal}]?\\d)(${whole})(?:[${decimal}](\\d*))?(?:[eEdD]([-+]?\\d+))?( ?%)?$`,
  );
}

const SPELLINGS = [spelling(".", ","), spelling(",", ".")];

/**
 * A text's values with a decimal point and with a decimal comma, as far as it has them.
 * @param {string} typed
 */
function readings(typed) {
  const text = typed
    .normalize("NFKC")
    .replace(/[−–]/g, "-")
    .replaceAll("’", "'")
    .replace(/[$€£¥]/g, "")
    .trim()
    // A spreadsheet marks text with an apostrophe, and an accountant writes −5 as (5) or 5-.
    .replace(/^'/, "")
    .replace(/^\((.*)\)$|^(.*\d)-$/, "-$1$2");
  if (text.length > LONGEST_NUMBER) return [];
  return SPELLINGS.flatMap((pattern) => {
    const found = text.match(pattern);
    if (!found) return [];
    const [, sign, whole, fraction = "", exponent = "0", percent] = found;
    const power = Number(exponent) - (percent ? 2 : 0);
    return Number(`${sign}0${whole.replace(/\D/g, "")}.${fraction}e${power}`);
  });
}

/**
 * The server's `typed_number`, which a test holds it to: 0,5 or 1e−3 or 1/8.
 * @param {string} typed
 * @throws {Refusal}
 */
export function typedNumber(typed) {
  const [above, below = 1, ...more] = typed.split("/").map((part) => {
    const [first = NaN, second = first] = readings(part);
    if (!part.includes(",") || Object.is(first, second)) return first;
    throw new Refusal(`“${part.trim()}” may be ${first} or ${second}. Type the one that you mean.`);
  });
  if (more.length || !Number.isFinite(above / below))
    throw new Refusal(`“${typed.slice(0, 40)}” is not a number.`);
  return above / below;
}

/**
 * A typed number within bounds.
 * @param {string} typed
 * @param {string} name Of the field, for the message.
 * @param {number[]} bounds
 * @throws {Refusal}
 */
export function boundedNumber(typed, name, [low, high], whole = false) {
  const value = typed.trim() ? typedNumber(typed) : NaN;
  if (value >= low && value <= high && (!whole || Number.isInteger(value))) return value;
  const kind = whole ? "whole number" : "number";
  const range = `from ${formatNumber(low, 10)} to ${formatNumber(high, 10)}`;
  throw new Refusal(`${name} must be a ${kind} ${range}.`);
}
