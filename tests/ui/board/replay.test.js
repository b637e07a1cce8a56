/** A recording in place of a server. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { nearestRecorded, Replay } from "../../../ui/board/hosts/offline/replay.js";

const sceneWith = (gamma, more = {}) => ({
  points: [[0, 0]],
  settings: { kernel: { gamma } },
  hidden: [],
  ...more,
});
const POOL = [
  ["plane"],
  { marks: [{ layer: "line" }, { layer: "band" }] },
  [{ kind: "slider", key: "kernel.gamma" }, { key: "C" }],
  ...["at 1", "at 10", "after the task"],
];
const FRAMES = [3, 4, 5].map((message) => ({ panels: 0, "panel:plane": 1, controls: 2, message }));
const RECORDING = {
  slider: "kernel.gamma",
  stops: [1, 10],
  after: sceneWith(1, { points: [[5, 5]] }),
  frames: gzipSync(JSON.stringify({ pool: POOL, frames: FRAMES })).toString("base64"),
};

async function answerTo(request) {
  let parts;
  const channel = { receive: ({ changed }) => (parts = changed) };
  await new Replay(channel, () => RECORDING, {}).send(JSON.stringify(request));
  return parts;
}

function nearest(wanted) {
  const isInSpace = (panel) => panel === "space";
  const start = sceneWith(1);
  return nearestRecorded(wanted, { recording: RECORDING, start, shown: start, isInSpace });
}

test("a stop gets its own frame, with one slider and without hidden layers", async () => {
  const parts = await answerTo({ scene: sceneWith(10, { hidden: ["band"] }) });
  assert.equal(parts.message, "at 10");
  assert.deepEqual(parts["panel:plane"].marks, [{ layer: "line" }]);
  assert.equal(parts.controls.length, 1);
  assert.deepEqual(parts.controls[0].stops, [1, 10]);
});

test("a revealed task gets the last frame and its scene", async () => {
  const { message, scene } = await answerTo({ scene: sceneWith(1), reveal: true });
  assert.deepEqual([message, scene.points], ["after the task", [[5, 5]]]);
});

test("a value goes to the nearest stop", () => {
  const stops = [5, 6].map((gamma) => nearest(sceneWith(gamma)).scene.settings.kernel.gamma);
  assert.deepEqual(stops, [1, 10]);
});

test("a moved point is refused, unless the task moves it there", () => {
  const { scene, refused } = nearest(sceneWith(1, { points: [[1, 1]] }));
  assert.deepEqual([scene.points, refused], [[[0, 0]], true]);
  assert.deepEqual(nearest(RECORDING.after).scene.points, [[5, 5]]);
});

test("a flat panel can be zoomed, and a 3D one cannot", () => {
  const { scene, refused } = nearest(sceneWith(1, { zooms: { chart: "in", space: "in" } }));
  assert.deepEqual([scene.zooms, refused], [{ chart: "in" }, false]);
});
