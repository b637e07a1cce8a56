/** A 3D panel's frame: the grid on its three far walls, its ticks and its axis names. */

import { asRich } from "./dom.js";
import { drawText, textWidth, typeOf } from "./lettering.js";

const AXES = [0, 1, 2];
const axisOf = (scene, axis) => scene[`${"xyz"[axis]}axis`];

/** A place in the box, given from one axis onwards. */
const rotated = (axis, shares) => AXES.map((other) => shares[(other - axis + 3) % 3]);

export function drawWalls(context, scene, camera, { palette }) {
  const far = camera.eye.map((part) => (part > 0 ? 0 : 1));
  const stroke = (colour, width, sharesOf) => {
    context.beginPath();
    for (const axis of AXES) {
      const [second, third] = [far[(axis + 1) % 3], far[(axis + 2) % 3]];
      for (const at of sharesOf(axis)) {
        const bend = [
          [at, 1 - second, third],
          [at, second, third],
          [at, second, 1 - third],
        ];
        bend.forEach((shares, index) =>
          context[index ? "lineTo" : "moveTo"](...camera.project(rotated(axis, shares))),
        );
      }
    }
    Object.assign(context, { strokeStyle: colour, lineWidth: width });
    context.stroke();
  };
  context.setLineDash([]);
  stroke(palette.grid, 1, (axis) => axisOf(scene, axis).tickvals);
  stroke(palette.muted, 0.3, () => [0, 1]);
}

/** Of the four edges along an axis, the one on the outline below or to the left. */
function outerEdge(camera, axis) {
  const edges = [
    [0, 0],
    [0, 1],
    [1, 0],
    [1, 1],
  ].map((rest) => (at) => camera.project(rotated(axis, [at, ...rest])));
  const [[x, y], [endX, endY]] = [0, 1].map(edges[0]);
  const length = Math.hypot(endX - x, endY - y);
  const normal = [(y - endY) / length, (endX - x) / length];
  const outwards = normal.map((part) => (normal[1] < 0.1 * normal[0] ? -part : part));
  const reach = (edge) => edge(0)[0] * outwards[0] + edge(0)[1] * outwards[1];
  return {
    place: edges.reduce((best, edge) => (reach(edge) > reach(best) ? edge : best)),
    outwards,
    length,
  };
}

/** @param {import("./dom.js").Rich[]} names */
export function drawLettering(context, scene, names, camera, look) {
  const { palette, zoom } = look;
  const taken = [];
  for (const axis of AXES) {
    const { place, outwards, length } = outerEdge(camera, axis);
    if (length < 24 * zoom) continue;
    /** The centre of a text of these half sizes that stands `gap` clear of the edge. */
    const beside = (at, half, gap) => {
      const distance = gap + Math.abs(outwards[0]) * half[0] + Math.abs(outwards[1]) * half[1];
      return outwards.map((part, side) => place(at)[side] + distance * part);
    };
    const { tickvals, ticktext } = axisOf(scene, axis);
    const small = { ...typeOf(12, look), colour: palette.muted };
    let depth = 0;
    tickvals.forEach((at, index) => {
      const text = asRich(ticktext[index]);
      const half = [textWidth(context, text, small.size) / 2, small.size / 2];
      const centre = beside(at, half, 4 * zoom);
      const covers = (other) =>
        half.every(
          (own, side) => Math.abs(other.centre[side] - centre[side]) < own + other.half[side] + 2,
        );
      if (taken.some(covers)) return;
      taken.push({ centre, half });
      depth = Math.max(
        depth,
        2 * (Math.abs(outwards[0]) * half[0] + Math.abs(outwards[1]) * half[1]),
      );
      drawText(context, text, centre, small);
    });
    const name = { ...typeOf(13, look), colour: palette.ink, room: Math.max(length, 90 * zoom) };
    const width = Math.min(name.room, textWidth(context, names[axis], name.size));
    // A long name runs along its axis, and a short one stays upright.
    const along = width > 30 * zoom;
    const [x, y] = beside(
      0.5,
      along ? outwards.map((part) => (Math.abs(part) * name.size) / 2) : [width / 2, name.size / 2],
      depth + 11 * zoom,
    );
    context.save();
    context.translate(Math.max(x, 9 * zoom), Math.min(y, camera.size[1] - 9 * zoom));
    if (along)
      context.rotate(
        Math.abs(outwards[1]) < 0.1 ? -Math.PI / 2 : Math.atan(-outwards[0] / outwards[1]),
      );
    drawText(context, names[axis], [0, 0], name);
    context.restore();
  }
}
