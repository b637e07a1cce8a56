/** The map between a panel's data and its pixels. */

/** @import { Pair, PlacedMark, Ranges, Zoom } from "../server/wire.js" */
/** @typedef {{x: number, y: number, width: number, height: number}} Box In pixels. */
/** @typedef {{x(value: number): number, y(value: number): number}} Projection From data to pixels. */

import { clamp, pair } from "../common/vectors.js";
import { roundStep } from "./ticks.js";

/**
 * For marks whose places are pixels already.
 * @type {Projection}
 */
export const IN_PIXELS = { x: (value) => value, y: (value) => value };

/** @type {Zoom} */
const UNZOOMED = { factors: [1, 1], shift: [0, 0] };

export class Viewport {
  /**
   * @param {Box} box
   * @param {Ranges} window It is widened if the scales must be equal.
   * @param {boolean} equal
   * @param {number} typeZoom How much larger than usual type is.
   * @param {Zoom} zoom The user's zoom of a side panel.
   */
  constructor(box, [left, right, bottom, top], equal, typeZoom, { factors, shift } = UNZOOMED) {
    this.box = box;
    const sides = [box.width, box.height];
    /** Pixels between grid lines, roughly. A small panel still needs a few, to show its scale. */
    this.spacing = pair((axis) =>
      Math.min(70 * typeZoom, (equal ? Math.min(...sides) : sides[axis]) / 3.5),
    );
    /** @type {Pair} */
    this.centre = [
      (left + right) / 2 + shift[0] * (right - left),
      (bottom + top) / 2 + shift[1] * (top - bottom),
    ];
    const scales = [box.width / (right - left), box.height / (top - bottom)];
    /** Pixels a unit. */
    this.scale = pair((axis) => (equal ? Math.min(...scales) : scales[axis]) * factors[axis]);
    /** All that the box shows. */
    this.window = this.zoomed(1);
  }

  /** @param {number} value */
  x(value) {
    return this.box.x + this.box.width / 2 + (value - this.centre[0]) * this.scale[0];
  }

  /** @param {number} value */
  y(value) {
    return this.box.y + this.box.height / 2 - (value - this.centre[1]) * this.scale[1];
  }

  /**
   * @param {number[]} place
   * @returns {Pair}
   */
  toPixels([x, y]) {
    return [this.x(x), this.y(y)];
  }

  /**
   * @param {Pair} pixel
   * @returns {Pair}
   */
  toData([x, y]) {
    const { box, centre, scale } = this;
    return [
      centre[0] + (x - box.x - box.width / 2) / scale[0],
      centre[1] - (y - box.y - box.height / 2) / scale[1],
    ];
  }

  /** @param {Pair} pixel */
  contains([x, y], slack = 0) {
    const { box } = this;
    return (
      x >= box.x - slack &&
      x <= box.x + box.width + slack &&
      y >= box.y - slack &&
      y <= box.y + box.height + slack
    );
  }

  /**
   * The nearest pixel in the box.
   * @param {Pair} pixel
   * @param {number} [inset] How many pixels it keeps from the edges.
   * @returns {Pair}
   */
  clamp([x, y], inset = 0) {
    const { box } = this;
    return [
      clamp(x, box.x + inset, box.x + box.width - inset),
      clamp(y, box.y + inset, box.y + box.height - inset),
    ];
  }

  /**
   * The window after magnifying about one pixel, and carrying that pixel to another.
   * @param {number} factor
   * @returns {Ranges}
   */
  zoomed(factor, from = this.toPixels(this.centre), to = from) {
    const [x, y] = this.toData(from);
    const [perX, perY] = this.scale.map((scale) => 1 / (scale * factor));
    const left = x - (to[0] - this.box.x) * perX;
    const top = y + (to[1] - this.box.y) * perY;
    return [left, left + this.box.width * perX, top - this.box.height * perY, top];
  }

  /**
   * The distance between grid lines along an axis.
   * @param {number} axis
   */
  gridStep(axis) {
    return roundStep(this.spacing[axis] / this.scale[axis]);
  }

  /**
   * The place under a pixel, with no more digits than a pixel can mean.
   * @param {Pair} pixel
   * @param {boolean} snap Whether to round it to half a step of the grid.
   */
  place(pixel, snap = false) {
    const exact = this.toData(pixel);
    return pair((axis) => {
      const step = snap ? this.gridStep(axis) / 2 : 10 ** Math.floor(-Math.log10(this.scale[axis]));
      return Number((Math.round(exact[axis] / step) * step).toPrecision(15));
    });
  }
}

/**
 * A flat mark's places in pixels. A break in a line is a pair of NaN.
 * @param {PlacedMark} mark
 * @param {Projection} projection
 */
export function pixelsOf({ at }, projection) {
  /** @type {Pair[]} */
  const pixels = [];
  for (let index = 0; index < at.length; index += 2) {
    const x = at[index];
    const y = at[index + 1];
    pixels.push(x === null || y === null ? [NaN, NaN] : [projection.x(x), projection.y(y)]);
  }
  return pixels;
}

/**
 * Whether floating point can still tell a window's edges apart, and a scene can hold them.
 * @param {Ranges} window
 */
export function drawable([left, right, bottom, top]) {
  /** @type {(low: number, high: number) => boolean} */
  const isFine = (low, high) => {
    const reach = Math.max(Math.abs(low), Math.abs(high));
    return high - low > 1e-12 * reach + 1e-100 && reach < 1e15;
  };
  return isFine(left, right) && isFine(bottom, top);
}

/**
 * A window, widened until it holds these places with some room.
 * @param {Ranges} window
 * @param {number[][]} places
 * @returns {Ranges}
 */
export function reaching([left, right, bottom, top], places) {
  /** @type {(low: number, high: number, axis: number) => Pair} */
  const widened = (low, high, axis) => {
    const values = places.map((place) => place[axis]);
    const room = 0.07 * (high - low);
    return [Math.min(low, Math.min(...values) - room), Math.max(high, Math.max(...values) + room)];
  };
  return [...widened(left, right, 0), ...widened(bottom, top, 1)];
}

/**
 * The smallest window around two.
 * @type {(one: Ranges, other: Ranges) => Ranges}
 */
export const around = (one, other) => [
  Math.min(one[0], other[0]),
  Math.max(one[1], other[1]),
  Math.min(one[2], other[2]),
  Math.max(one[3], other[3]),
];

/**
 * The largest box of a window's shape inside another, at its top.
 * @param {Box} box
 * @param {Ranges} window
 * @returns {Box}
 */
export function shapedLike(box, [left, right, bottom, top]) {
  const scale = Math.min(box.width / (right - left), box.height / (top - bottom));
  const [width, height] = [scale * (right - left), scale * (top - bottom)];
  return { x: box.x + (box.width - width) / 2, y: box.y, width, height };
}
