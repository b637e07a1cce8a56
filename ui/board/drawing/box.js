/** A 3D panel's frame: the grid on its three far walls, its ticks and its axis names. */

/** @import { Pair, Rich, SpacePanelData, Tick, Triple } from "../server/wire.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Context } from "./canvas.js" */
/** @import { Look } from "./look.js" */

import { distance, pair, triple } from "../common/vectors.js";
import { drawText, textWidth, typeOf } from "./lettering.js";

/**
 * An edge of the box, as it is on the screen.
 * @typedef {object} Edge
 * @property {(share: number) => Pair} pixelAt
 * @property {Pair} outwards The unit normal that points away from the box.
 * @property {number} length
 */

/** @typedef {{centre: Pair, half: Pair}} Footprint Of a text. */

const AXES = [0, 1, 2];

/**
 * A place in the box, from its shares along one axis and along the two that follow it.
 * @type {(axis: number, shares: Triple) => Triple}
 */
const placeFrom = (axis, shares) => triple((other) => shares[(other - axis + 3) % 3]);

/**
 * @param {Context} context
 * @param {SpacePanelData} panel
 * @param {Camera} camera
 * @param {Look} look
 */
export function drawWalls(context, { ticks }, camera, { palette }) {
  const far = camera.eye.map((part) => (part > 0 ? 0 : 1));
  /**
   * For each share of each axis, a line that bends across the two far walls along that axis.
   * @type {(sharesByAxis: number[][], colour: string, width: number) => void}
   */
  const strokeLines = (sharesByAxis, colour, width) => {
    context.beginPath();
    sharesByAxis.forEach((shares, axis) => {
      const [second, third] = [far[(axis + 1) % 3], far[(axis + 2) % 3]];
      for (const at of shares) {
        context.moveTo(...camera.pixelOf(placeFrom(axis, [at, 1 - second, third])));
        context.lineTo(...camera.pixelOf(placeFrom(axis, [at, second, third])));
        context.lineTo(...camera.pixelOf(placeFrom(axis, [at, second, 1 - third])));
      }
    });
    context.strokeStyle = colour;
    context.lineWidth = width;
    context.stroke();
  };
  const gridShares = ticks.map((own) => own.map(([at]) => at));
  const rimShares = AXES.map(() => [0, 1]);
  context.setLineDash([]);
  strokeLines(gridShares, palette.grid, 1);
  strokeLines(rimShares, palette.muted, 0.3);
}

/**
 * Of the four edges along an axis, the one on the outline below or to the left.
 * @param {Camera} camera
 * @param {number} axis
 * @returns {Edge}
 */
export function outerEdge(camera, axis) {
  /** @type {(second: number, third: number) => Edge["pixelAt"]} */
  const edgeAt = (second, third) => (at) => camera.pixelOf(placeFrom(axis, [at, second, third]));
  const edges = [edgeAt(0, 0), edgeAt(0, 1), edgeAt(1, 0), edgeAt(1, 1)];
  const [start, end] = [edges[0](0), edges[0](1)];
  const length = distance(start, end);
  const normal = [(start[1] - end[1]) / length, (end[0] - start[0]) / length];
  const sign = normal[1] < 0.1 * normal[0] ? -1 : 1;
  const outwards = pair((side) => sign * normal[side]);
  /** @param {Edge["pixelAt"]} edge */
  const reach = (edge) => edge(0)[0] * outwards[0] + edge(0)[1] * outwards[1];
  const pixelAt = edges.reduce((best, edge) => (reach(edge) > reach(best) ? edge : best));
  return { pixelAt, outwards, length };
}

/**
 * How far a text of these half sizes reaches from its centre towards an edge.
 * @type {(edge: Edge, half: Pair) => number}
 */
const reachTowards = ({ outwards }, half) =>
  Math.abs(outwards[0]) * half[0] + Math.abs(outwards[1]) * half[1];

/**
 * The centre of a text of these half sizes that stands `gap` clear of an edge.
 * @param {Edge} edge
 * @param {number} share
 * @param {Pair} half
 * @param {number} gap
 */
function beside(edge, share, half, gap) {
  const away = gap + reachTowards(edge, half);
  const pixel = edge.pixelAt(share);
  return pair((side) => pixel[side] + away * edge.outwards[side]);
}

/** @type {(one: Footprint, other: Footprint) => boolean} */
const touch = (one, other) =>
  [0, 1].every(
    (side) =>
      Math.abs(other.centre[side] - one.centre[side]) < one.half[side] + other.half[side] + 2,
  );

/**
 * @param {Context} context
 * @param {Tick[]} ticks
 * @param {Edge} edge
 * @param {Footprint[]} taken A text that would touch one of these is left out. The others join them.
 * @param {Look} look
 * @returns {number} How deep the row of texts is.
 */
function drawTickTexts(context, ticks, edge, taken, look) {
  const style = { ...typeOf(12, look), colour: look.palette.muted };
  let depth = 0;
  for (const [share, text] of ticks) {
    /** @type {Pair} */
    const half = [textWidth(context, text, style.size) / 2, style.size / 2];
    const footprint = { centre: beside(edge, share, half, 4 * look.zoom), half };
    if (taken.some((other) => touch(footprint, other))) continue;
    taken.push(footprint);
    depth = Math.max(depth, 2 * reachTowards(edge, half));
    drawText(context, text, footprint.centre, style);
  }
  return depth;
}

/**
 * A long name runs along its axis, and a short one stays upright.
 * @param {Context} context
 * @param {Rich} name
 * @param {Edge} edge
 * @param {number} gap From the edge.
 * @param {number} panelHeight
 * @param {Look} look
 */
function drawAxisName(context, name, edge, gap, panelHeight, look) {
  const { palette, zoom } = look;
  const { outwards, length } = edge;
  const style = { ...typeOf(13, look), colour: palette.ink, room: Math.max(length, 90 * zoom) };
  const width = Math.min(style.room, textWidth(context, name, style.size));
  const runsAlong = width > 30 * zoom;
  /** @type {Pair} */
  const half = runsAlong
    ? pair((side) => (Math.abs(outwards[side]) * style.size) / 2)
    : [width / 2, style.size / 2];
  const [x, y] = beside(edge, 0.5, half, gap);
  context.save();
  context.translate(Math.max(x, 9 * zoom), Math.min(y, panelHeight - 9 * zoom));
  if (runsAlong) {
    const upright = Math.abs(outwards[1]) < 0.1;
    context.rotate(upright ? -Math.PI / 2 : Math.atan(-outwards[0] / outwards[1]));
  }
  drawText(context, name, [0, 0], style);
  context.restore();
}

/**
 * The ticks' texts and the name of each axis that is not seen almost end on.
 * @param {Context} context
 * @param {SpacePanelData} panel
 * @param {Camera} camera
 * @param {Look} look
 */
export function drawScales(context, { ticks, axisNames }, camera, look) {
  /** @type {Footprint[]} */
  const taken = [];
  for (const axis of AXES) {
    const edge = outerEdge(camera, axis);
    if (edge.length < 24 * look.zoom) continue;
    const depth = drawTickTexts(context, ticks[axis], edge, taken, look);
    drawAxisName(context, axisNames[axis], edge, depth + 11 * look.zoom, camera.size[1], look);
  }
}
