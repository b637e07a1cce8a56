/** The geometry of a 3D panel: its camera, the shapes of its marks, and their slices. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { outerEdge } from "../../../ui/board/drawing/box.js";
import { Camera, turned } from "../../../ui/board/drawing/camera.js";
import { dimmed, shapesOf } from "../../../ui/board/drawing/shapes.js";
import { halves, slicedPoints } from "../../../ui/board/drawing/slices.js";
import { arrowhead, dashed } from "../../../ui/board/drawing/strokes.js";
import { assertClose, LOOK, mark } from "./drawing.js";

const CUBE = [1, 1, 1];
// With 76 pixels for lettering, the cube's side is 200 pixels.
const FRONT = new Camera(CUBE, [0, -1, 0], [600, 276], 1);
const TRIANGLE = [0, 0, 0, 1, 0, 0, 0, 1, 0];

const shapes = (...marks) => shapesOf({ marks, frame: { aspect: CUBE } }, LOOK);

test("a turn goes round z, and stops short of the pole", () => {
  assertClose(turned([2, 0, 0], Math.PI / 2), [0, 1, 0]);
  assertClose(turned([1, 0, 0], 0, 3), [0.001, 0, 1], 1e-6);
});

test("the box keeps its size as it turns round", () => {
  assertClose(FRONT.sides, [200, 200, 200]);
  assertClose(new Camera(CUBE, [1, 2, 0], [600, 276], 1).sides, FRONT.sides);
});

test("a pixel's offset is square to the line of sight", () => {
  assertClose(FRONT.offsetOf([400, 88]), [0.5, 0, 0.25]);
});

test("scales stand below the box and to its left", () => {
  const [across, up] = [outerEdge(FRONT, 0), outerEdge(FRONT, 2)];
  assertClose(
    [across.pixelAt(0.5), across.outwards],
    [
      [300, 238],
      [0, 1],
    ],
  );
  assertClose(
    [up.pixelAt(0.5), up.outwards],
    [
      [200, 138],
      [-1, 0],
    ],
  );
});

test("a dash goes round a corner, and the pattern runs on past a break", () => {
  const corner = [
    [0, 0, 0],
    [4, 0, 0],
    [4, 2, 0],
  ];
  const upright = [
    [9, 9, 0],
    [9, 9, 2],
  ];
  assertClose(dashed([corner, upright], [2, 1]), [
    [
      [0, 0, 0],
      [2, 0, 0],
    ],
    [
      [3, 0, 0],
      [4, 0, 0],
    ],
    [
      [4, 0, 0],
      [4, 1, 0],
    ],
    upright,
  ]);
});

test("a line of too many dashes stays solid", () => {
  const lines = [
    [
      [0, 0, 0],
      [1e9, 0, 0],
    ],
  ];
  assert.equal(dashed(lines, [2, 1]), lines);
});

test("an arrowhead is two crossed pairs of barbs, 11 pixels long", () => {
  const tip = [100, 0, 0];
  assertClose(arrowhead(tip, [0, 0, 0]), [
    [[89, 4.4, 0], tip, [89, -4.4, 0]],
    [[89, 0, 4.4], tip, [89, 0, -4.4]],
  ]);
  assert.deepEqual(arrowhead(tip, tip), []);
});

test("dashes are measured on a box of 330 pixels", () => {
  const [{ lines }] = shapes(mark("path", "dashes", [0, 0, 0, 1, 0, 0])).lines;
  assertClose(
    lines.map(([from, to]) => [from[0], to[0]]),
    [
      [0, 1 / 3],
      [1 / 2, 5 / 6],
    ],
  );
});

test("nulls break a path, and a polygon's outline is closed", () => {
  const broken = mark("path", "line", [0, 0, 0, 1, 0, 0, null, null, null, 0, 1, 0, 1, 1, 0]);
  const [{ lines }] = shapes(broken, mark("polygon", "line", TRIANGLE)).lines;
  assert.deepEqual(
    lines.map(({ length }) => length),
    [2, 2, 4],
  );
  assert.deepEqual(lines[2][3], lines[2][0]);
});

test("a layer's surfaces are one shape for each colour", () => {
  const surface = { triangles: [0, 1, 2], opacity: 0.1 };
  const face = (of) => mark("mesh", "band", TRIANGLE, { surface, of });
  const { surfaces, lines } = shapes(face(1), face(null), face(1));
  assert.deepEqual(
    surfaces.map(({ colour, meshes }) => [colour, meshes.length]),
    [
      ["#0000ff", 2],
      ["#000000", 1],
    ],
  );
  assert.deepEqual(lines, []);
});

test("what a term does not name is weak", () => {
  const all = shapes(
    mark("path", "line", TRIANGLE),
    mark("path", "dashes", TRIANGLE),
    mark("points", "points", TRIANGLE),
  );
  const { lines, points } = dimmed(all, ({ layer }) => layer === "line", 0.2);
  assert.deepEqual(
    lines.map(({ opacity }) => opacity),
    [1, 0.2],
  );
  assert.equal(points[0].mark.faint, true);
});

test("a face is cut where it passes a depth", () => {
  assert.deepEqual(
    halves(
      [
        [0, 0, 0],
        [4, 0, 2],
        [0, 4, 2],
      ],
      1,
    ),
    {
      far: [
        [0, 0, 0],
        [2, 0, 1],
        [0, 2, 1],
      ],
      near: [
        [2, 0, 1],
        [4, 0, 2],
        [0, 4, 2],
        [0, 2, 1],
      ],
    },
  );
});

test("points go to their slices with their own sizes", () => {
  const points = mark("points", "points", [], { sizes: [1, 2, 3] });
  const slices = slicedPoints(points, [
    [1, 1, 5.5],
    [2, 2, -3],
    [3, 3, 5.1],
  ]);
  assert.deepEqual(Object.keys(slices), ["0", "5"]);
  assert.deepEqual(
    [slices[5].at, slices[5].sizes],
    [
      [1, 1, 3, 3],
      [1, 3],
    ],
  );
});
