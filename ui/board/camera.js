/** An orthographic camera with z up: where it puts things on the screen, and how a drag turns it. */

/** @typedef {[number, number, number]} Triple */

const STEEPEST = Math.PI / 2 - 1e-3;
// Pixels kept free around the box, for the title and for the lettering of the axes.
const [ROOM_ACROSS, ROOM_UP] = [120, 76];

const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const anglesOf = ([x, y, z]) => [
  x || y ? Math.atan2(y, x) : -Math.PI / 2,
  Math.atan2(z, Math.hypot(x, y)),
];

/** The unit direction of the eye after a turn by so many radians. @returns {Triple} */
export function turned(eye, around = 0, upwards = 0) {
  const [azimuth, elevation] = anglesOf(eye);
  const [a, e] = [azimuth + around, Math.max(-STEEPEST, Math.min(STEEPEST, elevation + upwards))];
  return [Math.cos(e) * Math.cos(a), Math.cos(e) * Math.sin(a), Math.sin(e)];
}

export class Camera {
  /** @param {any} scene The layout of the box, whose corners are at 0 and 1. */
  constructor(scene, eye, [width, height], zoom) {
    this.eye = turned(eye);
    const [azimuth, elevation] = anglesOf(this.eye);
    this.right = [-Math.sin(azimuth), Math.cos(azimuth), 0];
    this.up = [
      -Math.sin(elevation) * Math.cos(azimuth),
      -Math.sin(elevation) * Math.sin(azimuth),
      Math.cos(elevation),
    ];
    const { x, y, z } = scene.aspectratio;
    // A scale that suits every side, so that the box does not breathe as it turns round.
    const tall = z * Math.cos(elevation) + Math.hypot(x, y) * Math.abs(Math.sin(elevation));
    const across = Math.max(40, width - ROOM_ACROSS * zoom) / Math.hypot(x, y);
    const scale = Math.min(across, Math.max(40, height - ROOM_UP * zoom) / tall);
    /** The box's sides in pixels. */
    this.sides = [x, y, z].map((side) => side * scale);
    this.size = [width, height];
    /** From the box's farthest corner to its nearest, in pixels. */
    this.depth = dot(this.sides, this.eye.map(Math.abs));
  }

  /** Pixels from the left and from the top, and nearness to the eye. @returns {Triple} */
  project(place) {
    const offset = place.map((share, axis) => (share - 0.5) * this.sides[axis]);
    return [
      this.size[0] / 2 + dot(offset, this.right),
      this.size[1] / 2 - dot(offset, this.up),
      dot(offset, this.eye),
    ];
  }
}
