/**
 * A 3D mark's lines, with their dashes and arrowheads. These are laid out in space and not on the
 * screen, so that they stay in their places as the box turns and is cut into slices.
 */

/** @import { PlacedMark, Style, Triple } from "../server/wire.js" */
/** @typedef {Triple[]} Line An unbroken line through places in space. */

import { triple } from "../common/vectors.js";

// About how many pixels the box's longest side takes, for the lengths of dashes and arrowheads.
const BOX_PIXELS = 330;
// A line that would have more is drawn solid.
const MOST_DASHES = 2000;

/** @type {(from: Triple, to: Triple) => number} */
const lengthOf = (from, to) => Math.hypot(to[0] - from[0], to[1] - from[1], to[2] - from[2]);

/** @type {(from: Triple, to: Triple, share: number) => Triple} */
const between = (from, to, share) => triple((axis) => from[axis] + share * (to[axis] - from[axis]));

/**
 * A 3D mark's places. Those that break a line are NaN.
 * @param {PlacedMark} mark
 */
export const placesOf = ({ at }) =>
  Array.from({ length: at.length / 3 }, (_, index) =>
    triple((axis) => at[3 * index + axis] ?? NaN),
  );

/**
 * The lines of a mark whose places are these, before any dashes.
 * @param {PlacedMark} mark
 * @param {Style} style
 * @param {Triple[]} places
 * @returns {Line[]}
 */
function solidLines({ kind }, style, places) {
  if (kind === "polygon" && style.width)
    return [places.length > 2 ? [...places, places[0]] : places];
  if (kind === "segments")
    return Array.from({ length: places.length / 2 }, (_, index) =>
      places.slice(2 * index, 2 * index + 2),
    );
  if (kind !== "path") return [];
  /** @type {Line[]} */
  const lines = [[]];
  for (const place of places) {
    if (Number.isNaN(place[0])) lines.push([]);
    else lines[lines.length - 1].push(place);
  }
  return lines;
}

/**
 * The inked pieces of some lines, each of them straight. The pattern runs on from line to line.
 * @param {Line[]} lines
 * @param {number[]} pattern The lengths of ink and of gaps, in turn.
 * @returns {Line[]}
 */
export function dashed(lines, pattern) {
  const steps = lines.flatMap((line) => line.slice(1).map((to, index) => [line[index], to]));
  const total = steps.reduce((sum, [from, to]) => sum + lengthOf(from, to), 0);
  const period = pattern.reduce((sum, length) => sum + length, 0);
  if (total === 0 || total > MOST_DASHES * period) return lines;

  /** @type {Line[]} */
  const pieces = [];
  // The part of the pattern that the line has come to, and how far along the line that part ends.
  let part = 0;
  let partEnd = pattern[0];
  let along = 0;
  for (const [from, to] of steps) {
    const length = lengthOf(from, to);
    const [start, end] = [along, along + length];
    while (along < end) {
      const next = Math.min(partEnd, end);
      if (part % 2 === 0)
        pieces.push([along, next].map((at) => between(from, to, (at - start) / length)));
      along = next;
      if (along === partEnd) {
        part++;
        partEnd += pattern[part % pattern.length];
      }
    }
  }
  return pieces;
}

/**
 * Two unit vectors that are square to a unit direction and to each other.
 * They are the second and third axes, in the mirror that takes the first axis onto its line.
 * @param {Triple} direction
 */
function squareTo([x, y, z]) {
  const normal = [x + (x < 0 ? -1 : 1), y, z];
  return [1, 2].map((own) =>
    triple((axis) => (axis === own ? 1 : 0) - (normal[own] * normal[axis]) / (1 + Math.abs(x))),
  );
}

/**
 * Two crossed pairs of barbs, so that one shows from any side.
 * @param {Triple} tip
 * @param {Triple} before The place on the line before the tip.
 * @returns {Line[]}
 */
export function arrowhead(tip, before) {
  const length = lengthOf(tip, before);
  if (length === 0 || Number.isNaN(length)) return [];
  const size = Math.min(11, 0.45 * length);
  const base = between(tip, before, size / length);
  const backwards = triple((axis) => (before[axis] - tip[axis]) / length);
  return squareTo(backwards).map((side) => [
    triple((axis) => base[axis] + 0.4 * size * side[axis]),
    tip,
    triple((axis) => base[axis] - 0.4 * size * side[axis]),
  ]);
}

/**
 * All that is stroked of a mark, in shares of the box's sides.
 * @param {PlacedMark} mark
 * @param {Style} style
 * @param {Triple} aspect Of the box.
 * @param {number} zoom How much larger than usual dashes and arrowheads are.
 * @returns {Line[]}
 */
export function strokesOf(mark, style, aspect, zoom) {
  const sides = aspect.map((side) => (side * BOX_PIXELS) / zoom);
  const places = placesOf(mark).map((place) => triple((axis) => place[axis] * sides[axis]));
  let lines = solidLines(mark, style, places).filter((line) => line.length > 1);
  if (!lines.length) return [];
  if (style.dash.length) lines = dashed(lines, style.dash);
  if (mark.kind === "path") {
    const last = places.length - 1;
    if (mark.arrow) lines.push(...arrowhead(places[last], places[last - 1]));
    if (mark.bothEnds) lines.push(...arrowhead(places[0], places[1]));
  }
  return lines.map((line) => line.map((place) => triple((axis) => place[axis] / sides[axis])));
}
