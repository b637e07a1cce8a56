/** The board passes the same cases as print does in test_shared_cases.py. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { Camera } from "../../../ui/board/drawing/camera.js";
import { crowdingOf } from "../../../ui/board/drawing/markers.js";
import { bestPosition } from "../../../ui/board/drawing/placement.js";
import { roundStep, roundTicks } from "../../../ui/board/drawing/ticks.js";
import { assertClose } from "./drawing.js";

const CASES = JSON.parse(readFileSync(new URL("shared_cases.json", import.meta.url), "utf8"));

for (const { low, high, wanted, log, places, texts } of CASES.ticks) {
  test(`ticks from ${low} to ${high}`, () => {
    const ticks = roundTicks(low, high, roundStep((high - low) / wanted), log);
    assertClose(
      ticks.map(([at]) => at),
      places,
    );
    assert.deepEqual(
      ticks.map(([, text]) => text),
      texts,
    );
  });
}

// The place is in shares of the box's sides, and the answer in lengths of the longest.
for (const { name, eye, aspect, place, rightUpNear } of CASES.camera) {
  test(`the camera ${name}`, () => {
    const camera = new Camera(aspect, eye, [600, 400], 1);
    const [x, y, near] = camera.project(place);
    const seen = [x - 300, 200 - y, near].map((pixels) => pixels / Math.max(...camera.sides));
    assertClose(seen, rightUpNear, 1e-3);
  });
}

// Each point lies where the label's centre would be at that corner.
for (const { name, points, rightUp } of CASES.labels) {
  test(`a label ${name}`, () => {
    const obstacles = points.map(([right, up]) => ({
      x: 26 * right,
      y: -13 * up,
      half: 4,
      cost: 6,
    }));
    const surroundings = { obstacles, labels: [], contains: () => true, zoom: 1 };
    const [right, down] = bestPosition([0, 0], [20, 7], 14, surroundings);
    assert.deepEqual([right, -down], rightUp);
  });
}

for (const { count, size } of CASES.crowding)
  test(`the size of ${count} markers`, () => assertClose(crowdingOf(count), size));
