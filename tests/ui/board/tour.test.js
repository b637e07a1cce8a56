/** What a slide leaves of an answer, how its panels take turns, and how a step's task is judged. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { pagesOf } from "../../../ui/board/picture/paging.js";
import { staged, stagedScene } from "../../../ui/board/tour/staging.js";
import { Task } from "../../../ui/board/tour/task.js";

const marks = (...layers) => layers.map((layer) => ({ layer, look: layer }));
const layersOf = (list) => list.map(({ layer }) => layer);
const WHOLE = {
  panels: ["plane", "chart"],
  "panel:plane": { title: ["Plane"], corner: {}, marks: marks("points", "line", "band", "width") },
  "panel:chart": { title: ["Chart"], marks: marks("curve") },
  layers: marks("line", "band", "curve"),
  controls: [{ key: "C", folded: true }, { key: "gamma" }],
  readouts: ["the width", "the errors"],
  readoutKeys: ["width", "errors"],
  problem: [],
};

test("a plain slide and an error leave the answer as it is", () => {
  assert.equal(staged(WHOLE), WHOLE);
  assert.deepEqual(staged({ error: "No." }, { show: {} }), { error: "No." });
});

test("layers come one at a time, and what no legend lists comes last", () => {
  const shown = (count) =>
    layersOf(staged(WHOLE, { reveal: ["band", "line"] }, count)["panel:plane"].marks);
  assert.deepEqual(shown(0), ["points"]);
  assert.deepEqual(shown(1), ["points", "band"]);
  assert.deepEqual(shown(2), ["points", "line", "band", "width"]);
});

test("a slide keeps the parts that it names, and the answer stays whole", () => {
  const before = structuredClone(WHOLE);
  const show = { panels: ["plane"], controls: ["C"], readouts: ["errors"], titles: false };
  const parts = staged(WHOLE, { show, question: { field: "width" } });
  assert.deepEqual(parts.panels, ["plane"]);
  assert.deepEqual(layersOf(parts.layers), ["line", "band"]);
  assert.deepEqual(parts.controls, [{ key: "C", folded: false }]);
  assert.deepEqual(parts.readouts, ["the errors"]);
  assert.deepEqual([parts["panel:plane"].title, parts["panel:plane"].corner], [[], undefined]);
  assert.deepEqual(WHOLE, before);
});

test("a slide with no controls and no read-outs is bare, and keeps one panel at least", () => {
  const parts = staged(WHOLE, { show: { panels: ["gone"], controls: [], readouts: [] } });
  assert.deepEqual([parts.bare, parts.panels], [true, ["plane"]]);
});

test("a layer that a slide names is switched on", () => {
  const slide = { scene: { hidden: ["a", "b", "c"] }, show: { layers: ["a"] }, reveal: ["c"] };
  assert.deepEqual(stagedScene(slide).hidden, ["b"]);
});

test("panels take turns where there is no room for them all", () => {
  const panels = [..."abcd"].map((key) => ({ key, below: key === "c" }));
  const pages = (clientWidth, clientHeight) =>
    pagesOf(panels, { clientWidth, clientHeight }, 2, false).map((page) =>
      page.map(({ key }) => key).join(""),
    );
  // At twice the type, a panel needs 420 × 260.
  assert.deepEqual(pages(1260, 520), ["abcd"]);
  assert.deepEqual(pages(840, 520), ["abc", "d"]);
  assert.deepEqual(pages(840, 519), ["ab", "cd"]);
  assert.deepEqual(pages(400, 900), ["a", "b", "c", "d"]);
});

test("a prediction waits for a guess and then for a verdict, which stands", () => {
  let changes = 0;
  const task = new Task(() => changes++);
  task.begin("predict", 2);
  assert.deepEqual([task.step, task.awaitsGuess, task.awaitsVerdict], [2, true, false]);
  task.guess = 0;
  assert.deepEqual([task.awaitsGuess, task.awaitsVerdict], [false, true]);
  task.hear({ verdict: { outcome: 1, follows: false } });
  task.hear({ verdict: { outcome: 0, follows: false } });
  assert.deepEqual([task.verdict.outcome, task.awaitsVerdict, changes], [1, false, 1]);
});

test("a reason that follows the board goes when it no longer holds", () => {
  const task = new Task(() => {});
  task.begin("do", 0);
  task.hear({ verdict: { because: ["It is 2 wide."], follows: true } });
  task.hear({ strayEdit: "" });
  assert.deepEqual(task.verdict, { because: [], follows: true });
});
