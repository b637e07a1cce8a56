/** The map between a panel's data and its pixels. */

/** @typedef {[left: number, right: number, bottom: number, top: number]} Window */

export class Viewport {
  /**
   * @param {{x: number, y: number, width: number, height: number}} box
   * @param {Window} window Widened, if the scales must be equal.
   * @param {boolean} equal
   * @param {number} zoom The size of type and strokes.
   * @param {{factors: number[], shift: number[]}} magnified The user's zoom of a side panel.
   */
  constructor(
    box,
    [left, right, bottom, top],
    equal,
    zoom,
    { factors, shift } = { factors: [1, 1], shift: [0, 0] },
  ) {
    this.box = box;
    const sides = [box.width, box.height];
    /** Pixels between grid lines, roughly. A small panel still needs a few, to show its scale. */
    this.spacing = sides.map((side) =>
      Math.min(70 * zoom, (equal ? Math.min(...sides) : side) / 3.5),
    );
    this.centre = [
      (left + right) / 2 + shift[0] * (right - left),
      (bottom + top) / 2 + shift[1] * (top - bottom),
    ];
    const scales = [box.width / (right - left), box.height / (top - bottom)];
    /** Pixels a unit. */
    this.scale = scales.map((own, axis) => (equal ? Math.min(...scales) : own) * factors[axis]);
    /** @type {Window} */
    this.window = this.zoomed(1);
  }

  x(value) {
    return this.box.x + this.box.width / 2 + (value - this.centre[0]) * this.scale[0];
  }

  y(value) {
    return this.box.y + this.box.height / 2 - (value - this.centre[1]) * this.scale[1];
  }

  toPixels([x, y]) {
    return [this.x(x), this.y(y)];
  }

  toData([x, y]) {
    const { box, centre, scale } = this;
    return [
      centre[0] + (x - box.x - box.width / 2) / scale[0],
      centre[1] - (y - box.y - box.height / 2) / scale[1],
    ];
  }

  contains([x, y], slack = 0) {
    const { box } = this;
    return (
      x >= box.x - slack &&
      x <= box.x + box.width + slack &&
      y >= box.y - slack &&
      y <= box.y + box.height + slack
    );
  }

  clamp([x, y]) {
    const { box } = this;
    return [
      Math.min(Math.max(x, box.x), box.x + box.width),
      Math.min(Math.max(y, box.y), box.y + box.height),
    ];
  }

  /** The window after magnifying about one pixel, and carrying that pixel to another. */
  zoomed(factor, from = this.toPixels(this.centre), to = from) {
    const [x, y] = this.toData(from);
    const [perX, perY] = this.scale.map((scale) => 1 / (scale * factor));
    const left = x - (to[0] - this.box.x) * perX;
    const top = y + (to[1] - this.box.y) * perY;
    return [left, left + this.box.width * perX, top - this.box.height * perY, top];
  }

  /** The distance between grid lines along an axis. */
  gridStep(axis) {
    const rough = this.spacing[axis] / this.scale[axis];
    const decade = 10 ** Math.floor(Math.log10(rough));
    return decade * [1, 2, 5, 10].find((multiple) => decade * multiple >= 0.8 * rough);
  }

  /** The place under a pixel, with no more digits than a pixel can mean. */
  place(pixel, snap = false) {
    return this.toData(pixel).map((value, axis) => {
      const step = snap ? this.gridStep(axis) / 2 : 10 ** Math.floor(-Math.log10(this.scale[axis]));
      return Number((Math.round(value / step) * step).toPrecision(15));
    });
  }
}

/** Whether floating point can still tell a window's edges apart, and a scene can hold them. */
export function drawable([left, right, bottom, top]) {
  const fine = (low, high) => {
    const reach = Math.max(Math.abs(low), Math.abs(high));
    return high - low > 1e-12 * reach + 1e-100 && reach < 1e15;
  };
  return fine(left, right) && fine(bottom, top);
}

/** A window, widened until it holds these places with some room. @returns {Window} */
export function reaching(window, places) {
  return [0, 1].flatMap((axis) => {
    const [low, high] = window.slice(2 * axis);
    const [values, room] = [places.map((place) => place[axis]), 0.07 * (high - low)];
    return [Math.min(low, Math.min(...values) - room), Math.max(high, Math.max(...values) + room)];
  });
}

/** The smallest window around two. @returns {Window} */
export const around = (one, other) =>
  [Math.min, Math.max, Math.min, Math.max].map((outermost, side) =>
    outermost(one[side], other[side]),
  );

/** The largest box of a window's shape inside another, at its top. */
export function shapedLike(box, [left, right, bottom, top]) {
  const scale = Math.min(box.width / (right - left), box.height / (top - bottom));
  const [width, height] = [scale * (right - left), scale * (top - bottom)];
  return { x: box.x + (box.width - width) / 2, y: box.y, width, height };
}
