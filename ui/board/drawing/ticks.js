/** Round places along a flat panel's axis, with their texts. figures/ticks.py does so for print. */

import { formatNumber } from "../common/numbers.js";

const MOST_TICKS = 60;

/**
 * The least of 1, 2 or 5 times a power of ten that is not much below a rough step.
 * @param {number} rough
 */
export function roundStep(rough) {
  const decade = 10 ** Math.floor(Math.log10(rough));
  return decade * ([1, 2, 5].find((multiple) => decade * multiple >= 0.8 * rough) ?? 10);
}

/**
 * @param {number} at
 * @param {number} step
 * @param {boolean} log
 */
function tickText(at, step, log) {
  if (log) return formatNumber(10 ** at, Math.max(2, 1 + Math.ceil(-Math.log10(step))));
  const digits = Math.ceil(Math.log10(Math.abs(at) / step + 1)) + 1;
  return formatNumber(at, Math.min(digits, 16));
}

/**
 * The multiples of a round step from `low` to `high`.
 * @param {number} low
 * @param {number} high
 * @param {number} gridStep
 * @param {boolean} log Places are powers of ten. Over a long range only whole decades get a tick.
 * @returns {[at: number, text: string][]}
 */
export function roundTicks(low, high, gridStep, log) {
  const step = log && high - low > 1.5 ? Math.max(gridStep, 1) : gridStep;
  return multiples(low, high, step, MOST_TICKS).map((at) => [at, tickText(at, step, log)]);
}

/**
 * @param {number} low
 * @param {number} high
 * @param {number} step
 * @param {number} most
 */
export function multiples(low, high, step, most) {
  const first = Math.ceil(low / step);
  const count = Math.min(most, Math.floor(high / step) - first + 1);
  return Array.from({ length: count }, (_, index) => (first + index) * step);
}
