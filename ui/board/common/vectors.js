/** Arithmetic on places in the plane and in space. */

/** @import { Pair, Triple } from "../server/wire.js" */

/** @type {(entry: (axis: number) => number) => Pair} */
export const pair = (entry) => [entry(0), entry(1)];

/** @type {(entry: (axis: number) => number) => Triple} */
export const triple = (entry) => [entry(0), entry(1), entry(2)];

/** @type {(one: Pair, other: Pair) => number} */
export const distance = ([x, y], [u, v]) => Math.hypot(x - u, y - v);

/** @type {(one: Pair, other: Pair) => Pair} */
export const midpoint = ([x, y], [u, v]) => [(x + u) / 2, (y + v) / 2];

/** @type {(one: Triple, other: Triple) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/**
 * A place, moved as the pointer has moved from `start` to `now`.
 * @type {(place: Pair, start: Pair, now: Pair) => Pair}
 */
export const movedWith = (place, start, now) =>
  pair((axis) => place[axis] + now[axis] - start[axis]);

/**
 * Whether a place is beside a segment, and at most `reach` away from it.
 * @param {Pair} place
 * @param {Pair} from
 * @param {Pair} to
 * @param {number} reach
 */
export function isBesideSegment(place, from, to, reach) {
  const along = pair((axis) => to[axis] - from[axis]);
  const projection = (place[0] - from[0]) * along[0] + (place[1] - from[1]) * along[1];
  const share = projection / distance(from, to) ** 2;
  const foot = pair((axis) => from[axis] + share * along[axis]);
  return share >= 0 && share <= 1 && distance(place, foot) <= reach;
}
