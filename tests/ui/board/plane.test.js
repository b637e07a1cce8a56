/** The geometry of a flat panel: its viewport, its zoom, what is under the pointer, and labels. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { isBesideSegment } from "../../../ui/board/common/vectors.js";
import { nearPart } from "../../../ui/board/drawing/marks.js";
import {
  bestPosition,
  boxAt,
  obstaclesOf,
  POSITIONS,
} from "../../../ui/board/drawing/placement.js";
import { coordinatesOf, nearestPoint } from "../../../ui/board/picture/picking.js";
import {
  around,
  drawable,
  IN_PIXELS,
  pixelsOf,
  reaching,
  shapedLike,
  Viewport,
} from "../../../ui/board/drawing/viewport.js";
import { changedZoom, pinchDirection } from "../../../ui/board/picture/zooming.js";
import { assertClose, LOOK, mark } from "./drawing.js";

const BOX = { x: 10, y: 20, width: 400, height: 200 };
const SQUARE = [-1, 1, -1, 1];
const EMPTY = { obstacles: [], labels: [], contains: () => true, zoom: 1 };

test("equal scales widen the window, and free ones fill the box", () => {
  assertClose(new Viewport(BOX, SQUARE, true, 1).window, [-2, 2, -1, 1]);
  assertClose(new Viewport(BOX, SQUARE, false, 1).scale, [200, 100]);
});

test("y points up in the data and down in pixels", () => {
  const viewport = new Viewport(BOX, SQUARE, true, 1);
  assertClose(viewport.toPixels([1, 1]), [310, 20]);
  assertClose(viewport.toData([10, 220]), [-2, -1]);
  assert.deepEqual(pixelsOf({ at: [0, 0, null, null] }, viewport), [
    [210, 120],
    [NaN, NaN],
  ]);
});

test("zooming keeps the place under the pointer, and panning carries it", () => {
  const viewport = new Viewport(BOX, SQUARE, true, 1);
  assertClose(viewport.zoomed(2, [410, 20]), [0, 2, 0, 1]);
  assertClose(viewport.zoomed(1, [210, 120], [310, 120]), [-3, 1, -1, 1]);
});

test("a side panel's zoom shifts by shares of its own ranges", () => {
  const zoom = { factors: [2, 4], shift: [0.5, 0] };
  assertClose(new Viewport(BOX, SQUARE, false, 1, zoom).window, [0.5, 1.5, -0.25, 0.25]);
});

test("a place has the digits of a pixel, or snaps to half a grid step", () => {
  const viewport = new Viewport(BOX, SQUARE, true, 1);
  assert.equal(viewport.gridStep(0), 0.5);
  assert.deepEqual(viewport.place([243.3, 50]), [0.33, 0.7]);
  assert.deepEqual(viewport.place([243.3, 50], true), [0.25, 0.75]);
});

test("windows grow around places and around each other", () => {
  assertClose(reaching([0, 10, 0, 100], [[20, 50]]), [0, 20.7, 0, 100]);
  assert.deepEqual(around(SQUARE, [0, 3, -2, 0]), [-1, 3, -2, 1]);
  assert.deepEqual(shapedLike(BOX, SQUARE), { x: 110, y: 20, width: 200, height: 200 });
});

test("a window that floating point cannot resolve is not drawable", () => {
  assert.ok(drawable([1e6, 1e6 + 1, 0, 1]));
  assert.ok(!drawable([1e6, 1e6 + 1e-7, 0, 1]));
  assert.ok(!drawable([0, 1, 0, 1e15]));
});

test("a stretch holds the offset under the pointer, within the limit", () => {
  const none = { factors: [1, 1, 1], shift: [0, 0, 0] };
  const held = { from: [0.2, 0, 0.4], to: [0.2, 0, 0.4] };
  const taller = changedZoom(none, { ...held, factor: 2, direction: "up" }, 10);
  assert.deepEqual(taller, { factors: [1, 1, 2], shift: [0, 0, 0.2] });
  assert.equal(changedZoom(taller, { ...held, factor: 0.5, direction: "up" }, 10), undefined);
  assert.deepEqual(
    changedZoom(none, { ...held, factor: 99, direction: "across" }, 10).factors,
    [10, 10, 1],
  );
});

test("two fingers in line with an axis stretch that axis", () => {
  assert.equal(pinchDirection([0, 0], [10, 100]), "up");
  assert.equal(pinchDirection([0, 0], [100, 10]), "across");
  assert.equal(pinchDirection([0, 0], [100, 50]), "both");
});

test("the nearest point within reach is picked, and of two in one place the later", () => {
  const marks = [
    mark("points", "points", [0, 0, 10, 0], { ids: [4, 0] }),
    mark("points", "points", [0, 0], { ids: [7] }),
  ];
  assert.equal(nearestPoint(marks, IN_PIXELS, [13, 4], 5), 0);
  assert.equal(nearestPoint(marks, IN_PIXELS, [13, 4], 4.9), null);
  assert.equal(nearestPoint(marks, IN_PIXELS, [1, 0], 20), 7);
  assert.deepEqual(coordinatesOf(marks, [0, null, 9]), [10, 0]);
});

test("a line can be grabbed beside it, but not past its end", () => {
  assert.ok(isBesideSegment([5, 3], [0, 0], [10, 0], 3));
  assert.ok(!isBesideSegment([5, 4], [0, 0], [10, 0], 3));
  assert.ok(!isBesideSegment([11, 0], [0, 0], [10, 0], 3));
});

test("a line is cut off 6,000 pixels from the canvas", () => {
  assertClose(nearPart([0, 0], [12000, 100]), [
    [0, 0],
    [6000, 50],
  ]);
  assert.equal(nearPart([7000, 0], [8000, 100]), null);
});

test("a line is an obstacle every 8 pixels, and an area without an outline is none", () => {
  const marks = [mark("path", "line", [0, 0, 16, 0]), mark("polygon", "band", [0, 0, 9, 0, 9, 9])];
  assert.deepEqual(obstaclesOf(marks, IN_PIXELS, LOOK), [
    { x: 16, y: 0, half: 1, cost: 1 },
    { x: 8, y: 0, half: 1, cost: 1 },
  ]);
});

test("a label keeps off a line that runs far out of the picture", () => {
  const viewport = new Viewport(BOX, SQUARE, true, 1);
  const obstacles = obstaclesOf([mark("path", "line", [-200, 0.1, 200, 0.1])], viewport, LOOK);
  for (const x of [-1.5, -0.7, 0.3, 1.1]) {
    const anchor = viewport.toPixels([x, 0]);
    const [, down] = bestPosition(anchor, [40, 7], 14, { ...EMPTY, obstacles }, POSITIONS[1]);
    assert.ok(down >= 0, `at ${x}`);
  }
});

test("a label turns inwards at an edge, and keeps off another", () => {
  const place = (more) => bestPosition([0, 0], [20, 7], 14, { ...EMPTY, ...more });
  assert.deepEqual(place({ contains: ([x]) => x < 10 }), [-1, -1, 1]);
  assert.deepEqual(place({ labels: [boxAt([0, 0], [20, 7], POSITIONS[0], 1)] }), [-1, -1, 1]);
});

test("a label stays on its side until another is clearly better", () => {
  const lowerRight = POSITIONS[2];
  const covering = (cost) => ({ ...EMPTY, obstacles: [{ x: 26, y: 13, half: 1, cost }] });
  assert.equal(bestPosition([0, 0], [20, 7], 14, covering(2), lowerRight), lowerRight);
  assert.equal(bestPosition([0, 0], [20, 7], 14, covering(6), lowerRight), POSITIONS[0]);
});
