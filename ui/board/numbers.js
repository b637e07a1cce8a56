/** Numbers as they are shown, and as people type them. */

import { Refusal } from "./refusal.js";

export function formatNumber(value, digits = 4) {
  if (value === null) return "none";
  const rounded = Number(value.toPrecision(digits));
  const plain =
    rounded === 0 || (Math.abs(rounded) >= 1e-4 && Math.abs(rounded) < 10 ** Math.max(6, digits));
  return (plain ? String(rounded) : rounded.toExponential().replace("+", "")).replaceAll("-", "−");
}

const spelling = (decimal, grouping) => {
  const whole = `[1-9]\\d{0,2}(?:(?:[${grouping} ']\\d\\d)*[${grouping} ']\\d{3})+|\\d*`;
  return new RegExp(
    `^([-+]?) ?(?=[${decimal}]?\\d)(${whole})(?:[${decimal}](\\d*))?(?:[eEdD]([-+]?\\d+))?( ?%)?$`,
  );
};
const SPELLINGS = [spelling(".", ","), spelling(",", ".")];

/** Its values with a decimal point and with a decimal comma, as far as it has them. */
function readings(typed) {
  const signed = typed
    .normalize("NFKC")
    .replace(/[−–]/g, "-")
    .replaceAll("’", "'")
    .replace(/[$€£¥]/g, "");
  const text = signed
    .trim()
    .replace(/^'/, "")
    .replace(/^\((.*)\)$|^(.*\d)-$/, "-$1$2");
  return SPELLINGS.flatMap((pattern) => {
    const [found, sign, whole, fraction = "", exponent = 0, percent] =
      (text.length <= 60 && text.match(pattern)) || [];
    return found
      ? Number(`${sign}0${whole.replace(/\D/g, "")}.${fraction}e${exponent - (percent ? 2 : 0)}`)
      : [];
  });
}

/** The server's `typed_number`, which a test holds it to: 0,5 or 1e−3 or 1/8. @throws {Refusal} */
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

/** A typed number within bounds. @throws {Refusal} */
export function boundedNumber(typed, name, [low, high], whole = false) {
  const value = typed.trim() ? typedNumber(typed) : NaN;
  if (value >= low && value <= high && (!whole || Number.isInteger(value))) return value;
  throw new Refusal(
    `${name} must be a ${whole ? "whole " : ""}number from ${formatNumber(low, 10)} to ${formatNumber(high, 10)}.`,
  );
}
