/** An orthographic camera with z up: where it puts things on the screen, and how a drag turns it. */

/** @import { Pair, Triple } from "../server/wire.js" */

import { clamp, dot, triple } from "../common/vectors.js";

const STEEPEST = Math.PI / 2 - 1e-3;
// Pixels kept free around the box, for the title and for the lettering of the axes.
const ROOM_ACROSS = 120;
const ROOM_UP = 76;

/** @param {Triple} eye */
function anglesOf([x, y, z]) {
  // Straight from above, the first axis runs to the right.
  const azimuth = x === 0 && y === 0 ? -Math.PI / 2 : Math.atan2(y, x);
  return { azimuth, elevation: Math.atan2(z, Math.hypot(x, y)) };
}

/**
 * The unit direction of the eye after a turn by so many radians. It stops short of the poles.
 * @param {Triple} eye
 * @returns {Triple}
 */
export function turned(eye, around = 0, upwards = 0) {
  const before = anglesOf(eye);
  const azimuth = before.azimuth + around;
  const elevation = clamp(before.elevation + upwards, -STEEPEST, STEEPEST);
  const level = Math.cos(elevation);
  return [level * Math.cos(azimuth), level * Math.sin(azimuth), Math.sin(elevation)];
}

export class Camera {
  /**
   * @param {Triple} aspect The proportions of the box's sides.
   * @param {Triple} eye Its direction from the box's centre.
   * @param {Pair} size Of the panel, in pixels.
   * @param {number} zoom How much larger than usual type is.
   */
  constructor(aspect, eye, size, zoom) {
    this.size = size;
    this.eye = turned(eye);
    const { azimuth, elevation } = anglesOf(this.eye);
    /** @type {Triple} */
    this.right = [-Math.sin(azimuth), Math.cos(azimuth), 0];
    /** @type {Triple} */
    this.up = [
      -Math.sin(elevation) * Math.cos(azimuth),
      -Math.sin(elevation) * Math.sin(azimuth),
      Math.cos(elevation),
    ];
    // A scale that suits every side, so that the box keeps its size as it turns round.
    const widest = Math.hypot(aspect[0], aspect[1]);
    const tallest = aspect[2] * Math.cos(elevation) + widest * Math.abs(Math.sin(elevation));
    const scale = Math.min(
      Math.max(40, size[0] - ROOM_ACROSS * zoom) / widest,
      Math.max(40, size[1] - ROOM_UP * zoom) / tallest,
    );
    /** The box's sides in pixels. */
    this.sides = triple((axis) => aspect[axis] * scale);
    /** From the box's farthest corner to its nearest, in pixels. */
    this.depth = dot(
      this.sides,
      triple((axis) => Math.abs(this.eye[axis])),
    );
  }

  /**
   * @param {Triple} place In shares of the box's sides.
   * @returns {Triple} Pixels from the left, from the top, and towards the eye.
   */
  project(place) {
    const offset = triple((axis) => (place[axis] - 0.5) * this.sides[axis]);
    return [
      this.size[0] / 2 + dot(offset, this.right),
      this.size[1] / 2 - dot(offset, this.up),
      dot(offset, this.eye),
    ];
  }

  /**
   * @param {Triple} place In shares of the box's sides.
   * @returns {Pair}
   */
  pixelOf(place) {
    const [x, y] = this.project(place);
    return [x, y];
  }

  /**
   * How far a pixel is from the box's centre, in shares of its sides, at the centre's depth.
   * @param {Pair} pixel
   */
  offsetOf([x, y]) {
    const [across, down] = [x - this.size[0] / 2, y - this.size[1] / 2];
    return triple((axis) => (across * this.right[axis] - down * this.up[axis]) / this.sides[axis]);
  }
}
