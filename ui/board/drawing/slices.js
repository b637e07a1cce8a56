/**
 * Surfaces, lines and points from far to near. Space is cut into thin slices that face the eye, so
 * that things which pass through each other are in the right order on both sides.
 *
 * A `Spot` is a place as x and y in pixels, and its nearness to the eye in slices.
 * What is listed by slice has holes at the slices that hold nothing.
 */

/** @import { PointsMark, Triple } from "../server/wire.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Context } from "./canvas.js" */
/** @import { Look } from "./look.js" */
/** @import { Shapes } from "./shapes.js" */
/** @typedef {Triple} Spot */

import { clamp } from "../common/vectors.js";
import { crowdingOf, sizeOf } from "./markers.js";
import { drawMark } from "./marks.js";
import { IN_PIXELS } from "./viewport.js";

const SLICES = 36;
// In slices: what lies on a surface is drawn just in front of it, and so never sinks into it.
const LINE_LIFT = 0.5;
const POINT_LIFT = 2;

/** @param {number} depth */
const sliceOf = (depth) => clamp(Math.floor(depth), 0, SLICES - 1);

/**
 * The spot at a depth on the way from one to another.
 * @param {Spot} from
 * @param {Spot} to
 * @param {number} depth
 * @returns {Spot}
 */
function crossing(from, to, depth) {
  const share = (depth - from[2]) / (to[2] - from[2]);
  return [from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1]), depth];
}

/**
 * A convex outline's parts behind a depth and in front of it.
 * @param {Spot[]} outline
 * @param {number} depth
 */
export function halves(outline, depth) {
  /** @type {Spot[][]} */
  const [far, near] = [[], []];
  outline.forEach((corner, index) => {
    const next = outline[(index + 1) % outline.length];
    const isFar = corner[2] < depth;
    const nextIsFar = next[2] < depth;
    if (isFar) far.push(corner);
    else near.push(corner);
    if (isFar === nextIsFar) return;
    const cut = crossing(corner, next, depth);
    far.push(cut);
    near.push(cut);
  });
  return { far, near };
}

/**
 * Add a triangle's part in each slice to that slice's path.
 * @param {Path2D[]} paths
 * @param {Spot[]} corners
 */
function addTriangle(paths, corners) {
  const [a, b, c] = corners;
  const last = sliceOf(Math.max(a[2], b[2], c[2]));
  let rest = corners;
  for (let slice = sliceOf(Math.min(a[2], b[2], c[2])); slice <= last; slice++) {
    const { far, near } = slice < last ? halves(rest, slice + 1) : { far: rest, near: [] };
    const path = (paths[slice] ??= new Path2D());
    far.forEach(([x, y], index) => (index ? path.lineTo(x, y) : path.moveTo(x, y)));
    rest = near;
  }
}

/**
 * By slice, the faces that turn one way, and then those that turn the other.
 * In one path they would cancel where they overlap.
 * @param {{spots: Spot[], triangles: number[]}[]} meshes
 */
function slicedSurface(meshes) {
  /** @type {Path2D[][]} */
  const [anticlockwise, clockwise] = [[], []];
  for (const { spots, triangles } of meshes) {
    for (let index = 0; index < triangles.length; index += 3) {
      const a = spots[triangles[index]];
      const b = spots[triangles[index + 1]];
      const c = spots[triangles[index + 2]];
      const isClockwise = (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0]);
      addTriangle(isClockwise ? clockwise : anticlockwise, [a, b, c]);
    }
  }
  return [anticlockwise, clockwise];
}

/**
 * By slice, the parts of some lines that lie in it.
 * @param {Spot[][]} lines
 */
function slicedLines(lines) {
  /** @type {Path2D[]} */
  const paths = [];
  /** @param {number} slice */
  const pathOf = (slice) => (paths[slice] ??= new Path2D());
  for (const line of lines) {
    let slice = sliceOf(line[0][2]);
    pathOf(slice).moveTo(line[0][0], line[0][1]);
    for (let index = 1; index < line.length; index++) {
      const [from, to] = [line[index - 1], line[index]];
      const wallsToCross = Math.abs(sliceOf(to[2]) - slice);
      const nearing = to[2] > from[2];
      for (let wall = 0; wall < wallsToCross; wall++) {
        const [x, y] = crossing(from, to, nearing ? slice + 1 : slice);
        pathOf(slice).lineTo(x, y);
        slice += nearing ? 1 : -1;
        pathOf(slice).moveTo(x, y);
      }
      pathOf(slice).lineTo(to[0], to[1]);
    }
  }
  return paths;
}

/**
 * By slice, a flat mark of the points in it. They keep the size that their full number gives.
 * @param {PointsMark} mark
 * @param {Spot[]} spots
 * @returns {PointsMark[]}
 */
export function slicedPoints(mark, spots) {
  /** @type {number[][]} */
  const members = [];
  spots.forEach((spot, index) => (members[sliceOf(spot[2])] ??= []).push(index));
  return members.map((indices) => ({
    ...mark,
    at: indices.flatMap((index) => spots[index].slice(0, 2)),
    sizes: indices.map(
      (index) => (sizeOf(mark, index) * crowdingOf(spots.length)) / crowdingOf(indices.length),
    ),
  }));
}

/**
 * @param {Context} context
 * @param {Shapes} shapes
 * @param {Camera} camera
 * @param {Look} look
 */
export function drawSlices(context, shapes, camera, look) {
  /** @type {(places: Triple[], lift: number) => Spot[]} */
  const spotsOf = (places, lift) =>
    places.map((place) => {
      const spot = camera.project(place);
      spot[2] = SLICES * (spot[2] / camera.depth + 0.5) + lift;
      return spot;
    });
  const surfaces = shapes.surfaces.map((shape) => ({
    ...shape,
    sides: slicedSurface(
      shape.meshes.map(({ places, triangles }) => ({ spots: spotsOf(places, 0), triangles })),
    ),
  }));
  const lines = shapes.lines.map((shape) => ({
    ...shape,
    paths: slicedLines(shape.lines.map((line) => spotsOf(line, LINE_LIFT))),
  }));
  const points = shapes.points.map(({ mark, places }) =>
    slicedPoints(mark, spotsOf(places, POINT_LIFT)),
  );

  for (let slice = 0; slice < SLICES; slice++) {
    for (const { colour, opacity, sides } of surfaces) {
      context.fillStyle = colour;
      context.globalAlpha = opacity;
      for (const paths of sides) if (paths[slice]) context.fill(paths[slice]);
    }
    for (const { colour, opacity, width, dashed, paths } of lines) {
      if (!paths[slice]) continue;
      context.strokeStyle = colour;
      context.globalAlpha = opacity;
      context.lineWidth = width;
      // Round ends hide the joints of an opaque line, and would darken those of any other.
      context.lineCap = opacity === 1 && !dashed ? "round" : "butt";
      context.lineJoin = "round";
      context.stroke(paths[slice]);
    }
    for (const marks of points) if (marks[slice]) drawMark(context, marks[slice], IN_PIXELS, look);
  }
  context.globalAlpha = 1;
  context.lineCap = "butt";
}
