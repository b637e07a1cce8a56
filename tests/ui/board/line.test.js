/** Points on a line are sets of their own. Of the tabs' lessons, "soft" does not take them. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { Tab } from "./tab.js";

// The clock orders the sets, and here many actions fall within one of its ticks.
let clock = 1;
Date.now = () => clock++;

/** A tab whose user has added a point in the plane, and then two on a line. */
function withBoth(storage = new Map()) {
  const tab = new Tab(storage, "linear");
  tab.edits.add([5, 5]);
  const plane = tab.store.scene.points;
  tab.work.switchTo(1);
  tab.edits.add([1, 7]);
  tab.edits.add([4, -2], -1);
  return { tab, plane, line: [[1], [4]] };
}

test("the height of a click or a drag does not count", () => {
  const { tab, line } = withBoth();
  assert.deepEqual(tab.store.scene.points, line);
  const steps = tab.store.past.length;
  tab.edits.move(0, [1, 9]);
  assert.equal(tab.store.past.length, steps);
  tab.edits.move(0, [2, 9]);
  assert.deepEqual(tab.store.scene.points, [[2], [4]]);
});

test("each lesson opens on the newest points that it takes", () => {
  const { tab, plane, line } = withBoth();
  for (const [lesson, points, dimension] of [
    ["soft", plane, undefined],
    ["kernel", line, 1],
    ["linear", line, 1],
  ]) {
    tab.enter(lesson);
    assert.deepEqual([tab.store.scene.points, tab.store.scene.dimension], [points, dimension]);
  }
});

test("switching goes back to the points that were there, also after a reload", () => {
  const storage = new Map();
  const { tab, plane, line } = withBoth(storage);
  for (const each of [new Tab(new Map(storage), "linear"), tab]) {
    each.work.switchTo(2);
    assert.deepEqual(each.store.scene.points, plane);
    each.work.switchTo(1);
    assert.deepEqual(each.store.scene.points, line);
    each.store.undo();
    assert.deepEqual(each.store.scene.points, plane);
    assert.equal(each.workspace.sets(each.card).length, 2);
  }
});

test("Clear keeps the line", () => {
  const { tab } = withBoth();
  tab.edits.clear();
  tab.edits.add([3, 3]);
  assert.deepEqual(tab.store.scene.points, [[3]]);
});

test("a stored set that names no dimension lies in the plane", () => {
  const { tab, plane } = withBoth();
  const set = tab.workspace.sets(tab.card).find(({ data }) => !data.dimension);
  tab.work.putSet(JSON.parse(JSON.stringify(set)));
  tab.edits.add([6, 6]);
  assert.deepEqual(tab.store.scene.points, [...plane, [6, 6]]);
});
