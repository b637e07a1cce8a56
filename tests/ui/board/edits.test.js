/** Edits of the points, by hand and through the table. A lesson opens on (0, 0), (1, 1) and (2, 0). */

import assert from "node:assert/strict";
import { test } from "node:test";

import { TableRows } from "../../../ui/board/dialogs/table-rows.js";
import { Tab } from "./tab.js";

const opened = (lesson = "linear") => new Tab(new Map(), lesson);
const rowsOf = ({ scene }) => scene.points.map((point, id) => `${point} ${scene.labels[id]}`);
const tableOf = ({ edits, store }) =>
  new TableRows({ edits, store, stage: { inView: () => true } });

test("points are added, relabelled and removed with their labels", () => {
  const { edits, store } = opened();
  edits.chooseLabel(-1);
  edits.add([3, 3]);
  assert.equal(edits.selected, 3);
  edits.relabel(0);
  edits.remove(1);
  assert.deepEqual(rowsOf(store), ["0,0 -1", "2,0 1", "3,3 -1"]);
  assert.equal(edits.selected, null);
});

test("a full lesson takes no more points, and says so", () => {
  const { edits, warnings } = opened("kernel");
  const added = [3, 4, 5, 6].map((x) => edits.add([x, 0]));
  assert.deepEqual(added, [true, true, true, false]);
  assert.deepEqual(warnings, ["This lesson takes up to 6 points."]);
});

test("a move to the same place is no step", () => {
  const { edits, store } = opened();
  edits.move(1, [1, 1]);
  assert.equal(store.past.length, 0);
});

test("a grip writes its place, its x, or its height into a list", () => {
  const { edits, store } = opened();
  const grips = [
    { setting: "place", entry: null },
    { setting: "x", entry: null, sideways: true },
    { setting: "heights", entry: 1, list: [1, 2, 3] },
  ];
  edits.moveGrips(grips.map((grip) => [grip, [7, 8]]));
  assert.deepEqual(store.scene.settings, { C: 1, place: [7, 8], x: 7, heights: [1, 8, 3] });
});

test("the table changes cells and adds rows in one step", () => {
  const tab = opened();
  tableOf(tab).write([
    [0, [undefined, 5]],
    [3, [4, 4, -1]],
  ]);
  assert.deepEqual(rowsOf(tab.store), ["0,5 1", "1,1 -1", "2,0 1", "4,4 -1"]);
  assert.equal(tab.store.past.length, 1);
});

test("a row finds its point after a deletion, and a deleted one stays deleted", () => {
  const tab = opened();
  const table = tableOf(tab);
  tab.edits.remove(0);
  table.write([
    [0, [9, 9]],
    [2, [7]],
  ]);
  assert.deepEqual(rowsOf(tab.store), ["1,1 -1", "7,0 1"]);
});

test("the table refuses half a new point, and rows of another set", () => {
  const tab = opened();
  const table = tableOf(tab);
  assert.throws(() => table.write([[3, [1]]]), /Point 4 would be new/);
  tab.edits.clear();
  assert.throws(() => table.write([[0, [1, 1]]]), /Other points came/);
});
