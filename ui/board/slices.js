/**
 * Surfaces, lines and points from far to near. Space is cut into thin slices that face the eye, so
 * that things which pass through each other are in the right order on both sides.
 */

import { crowdingOf, drawMark, sizeOf } from "./marks.js";

const SLICES = 36;
// In slices: what lies on a surface is drawn just before it in depth, and so never sinks into it.
const [LINE_LIFT, POINT_LIFT] = [0.5, 2];
const PIXELS = { x: Number, y: Number };

const sliceOf = (depth) => Math.max(0, Math.min(SLICES - 1, Math.floor(depth)));

/** The place at a depth on the way from one [x, y, depth] to another. */
function between(from, to, depth) {
  const share = (depth - from[2]) / (to[2] - from[2]);
  return [from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1]), depth];
}

/** A convex outline's parts behind a depth and in front of it. */
function halves(outline, depth) {
  const [far, near] = [[], []];
  outline.forEach((corner, index) => {
    const next = outline[(index + 1) % outline.length];
    (corner[2] < depth ? far : near).push(corner);
    if (corner[2] < depth === next[2] < depth) return;
    const crossing = between(corner, next, depth);
    far.push(crossing);
    near.push(crossing);
  });
  return [far, near];
}

/** For each slice, the outlines of the faces that turn one way and of those that turn the other. */
function slicedSurface({ i, j, k }, places) {
  const paths = [[], []];
  i.forEach((_, face) => {
    let rest = [places[i[face]], places[j[face]], places[k[face]]];
    const [a, b, c] = rest;
    // In one path, faces that turn opposite ways would cancel where they overlap.
    const own = paths[Number((b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0]))];
    const last = sliceOf(Math.max(a[2], b[2], c[2]));
    for (let slice = sliceOf(Math.min(a[2], b[2], c[2])); slice <= last; slice++) {
      let part = rest;
      if (slice < last) [part, rest] = halves(rest, slice + 1);
      const path = (own[slice] ??= new Path2D());
      part.forEach(([x, y], corner) => (corner ? path.lineTo(x, y) : path.moveTo(x, y)));
    }
  });
  return paths;
}

/** For each slice, the parts of a line in it. A null breaks it. */
function slicedLine(places) {
  const paths = [];
  let [from, slice] = [null, null];
  const enter = (entered, [x, y]) => (paths[(slice = entered)] ??= new Path2D()).moveTo(x, y);
  for (const to of places) {
    const last = to && sliceOf(to[2]);
    if (to && !from) enter(last, to);
    else if (to) {
      while (slice !== last) {
        const crossing = between(from, to, slice + Number(last > slice));
        paths[slice].lineTo(crossing[0], crossing[1]);
        enter(slice + Math.sign(last - slice), crossing);
      }
      paths[slice].lineTo(to[0], to[1]);
    }
    from = to;
  }
  return paths;
}

/** For each slice, a mark of the points in it. They keep the size that their full number gives. */
function slicedPoints(mark, places) {
  const members = [];
  places.forEach((place, index) => (members[sliceOf(place[2])] ??= []).push(index));
  return members.map((indices) => ({
    ...mark,
    at: indices.flatMap((index) => places[index].slice(0, 2)),
    sizes: indices.map(
      (index) => (sizeOf(mark, index) * crowdingOf(places.length)) / crowdingOf(indices.length),
    ),
  }));
}

/** @param {any[]} traces As figures/plotly_space.py writes them. */
export function drawSlices(context, traces, camera, look) {
  const placesOf = ({ x, y, z }, lift) =>
    x.map((_, index) => {
      if (x[index] === null) return null;
      const place = camera.project([x[index], y[index], z[index]]);
      place[2] = SLICES * (place[2] / camera.depth + 0.5) + lift;
      return place;
    });
  const those = (wanted) => traces.filter(wanted);
  const surfaces = those(({ i }) => i).map((trace) => [
    trace,
    slicedSurface(trace, placesOf(trace, 0)),
  ]);
  const lines = those(({ line }) => line).map((trace) => [
    trace,
    slicedLine(placesOf(trace, LINE_LIFT)),
  ]);
  const points = those(({ marker }) => marker).map((trace) =>
    slicedPoints(trace.meta, placesOf(trace, POINT_LIFT)),
  );
  for (let slice = 0; slice < SLICES; slice++) {
    for (const [{ color, opacity }, paths] of surfaces) {
      Object.assign(context, { fillStyle: color, globalAlpha: opacity });
      for (const own of paths) if (own[slice]) context.fill(own[slice]);
    }
    for (const [{ line, opacity, meta }, paths] of lines) {
      if (!paths[slice]) continue;
      // Round ends hide the joints of an opaque line, and would darken those of any other.
      const lineCap = opacity === 1 && !meta.dashed ? "round" : "butt";
      Object.assign(context, {
        strokeStyle: line.color,
        globalAlpha: opacity,
        lineWidth: meta.width,
        lineCap,
        lineJoin: "round",
      });
      context.stroke(paths[slice]);
    }
    for (const marks of points) if (marks[slice]) drawMark(context, marks[slice], PIXELS, look);
  }
  Object.assign(context, { globalAlpha: 1, lineCap: "butt" });
}
