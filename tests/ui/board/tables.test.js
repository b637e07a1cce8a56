/** Packed tables: their format, their life in the storage, and their way to the server. */

import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { test } from "node:test";

import { Channel } from "../../../ui/board/server/channel.js";
import { Lecture } from "../../../ui/board/state/lecture.js";
import { packPoints, rowAt, unpackTable } from "../../../ui/board/state/packed-table.js";
import { Tables } from "../../../ui/board/state/tables.js";
import { CARDS, Tab } from "./tab.js";

const sceneOf = (table) => ({ lesson: "wide", table, points: [], settings: { C: 1 }, hidden: [] });
CARDS.wide = {
  ...{ name: "wide", data: "table", classes: 10, dimensions: [2], perPoint: [], examples: {} },
  perTable: [],
  opening: sceneOf("iris"),
};

const rowsOf = (count, first = 0) => ({
  points: Array.from({ length: count }, (_, row) => [first + row, 1 / 3]),
  labels: Array.from({ length: count }, (_, row) => (row % 2 ? 1 : -1)),
});
const nameOf = (bytes) => `sha256-${createHash("sha256").update(bytes).digest("hex")}`;
const stored = (storage) => [...storage.keys()].filter((key) => key.startsWith("table:"));
const settled = () => new Promise((resolve) => setTimeout(resolve, 50));

async function load(tab, first = 0) {
  const content = packPoints(rowsOf(4, first));
  const name = nameOf(Buffer.from(await content.arrayBuffer()));
  await tab.workspace.tables.add(name, content);
  tab.work.putData(sceneOf(name), "own");
  return name;
}

test("rows are counted through the table and then its test set", async () => {
  const header = {
    features: 1,
    rows: { count: 2, labels: [1, -1], row_names: ["ž", ""] },
    test: { count: 1, labels: [1] },
  };
  const line = Buffer.alloc(128, " ").fill("\n", 127);
  line.write(JSON.stringify(header));
  const table = unpackTable(await new Blob([line, new Float64Array([5, 6, 7])]).arrayBuffer());
  const rows = [0, 1, 2].map((id) => `${rowAt(table, id).name}: ${rowAt(table, id).values}`);
  assert.deepEqual(rows, ["row ž: 5", "row 2: 6", "test row 1: 7"]);
  assert.equal(rowAt(table, 3), null);
  const ofFiles = { ...table, test: { ...table.test, row_names: ["test line 2"] } };
  assert.equal(rowAt(ofFiles, 2).name, "test row in line 2");
});

test("a table is written once, and lives beside points in the plane", async () => {
  const storage = new Map();
  const tab = new Tab(storage, "soft");
  tab.edits.add([5, 5]);
  tab.enter("wide");
  const name = await load(tab);
  const set = storage.set.bind(storage);
  storage.set = (key, value) => assert.ok(!key.startsWith("table:")) ?? set(key, value);
  tab.store.set(["C"], 2);
  assert.equal(new Tab(storage, "soft").store.scene.points.length, 4);
  const again = new Tab(storage, "wide");
  const { table, points, labels } = await again.workspace.tables.spelledOut(again.store.scene);
  assert.deepEqual({ table, points, labels }, { table: undefined, ...rowsOf(4) });
  assert.deepEqual(stored(storage), [`table:${name}`]);
});

test("a deleted table stays for as long as Undo leads to it, even if another tab sweeps", async () => {
  const storage = new Map();
  const name = await load(new Tab(storage, "wide"));
  const tab = new Tab(storage, "wide");
  tab.work.remove(tab.workspace.sets(tab.card)[0]);
  assert.equal(tab.store.scene.table, "iris");
  assert.equal(stored(storage).length, 1);
  new Tab(storage, "wide");
  assert.deepEqual(stored(storage), []);
  tab.store.undo();
  assert.equal(new Tab(storage, "wide").store.scene.table, name);
});

test("a slide keeps its table, also once it is removed, and its file holds the rows", async () => {
  const storage = new Map();
  const tab = new Tab(storage, "wide");
  await load(tab);
  const limits = { fileBytes: 2 ** 20, slides: 3, slideText: 10 };
  const lecture = new Lecture({ storage, workspace: tab.workspace, limits });
  lecture.add(tab.store.scene);
  tab.work.remove(tab.workspace.sets(tab.card)[0]);
  const { slides } = JSON.parse(await (await lecture.wholeFile()).text());
  assert.deepEqual([slides[0].scene.table, slides[0].scene.points], [undefined, rowsOf(4).points]);
  limits.fileBytes = 100;
  await assert.rejects(lecture.wholeFile(), /each slide holds its whole table/);
  lecture.remove(lecture.slides[0]);
  new Tab(storage, "wide");
  assert.equal(stored(storage).length, 1);
});

test("if a table found no room, the lesson opens on the one before, under its settings", async () => {
  const storage = new Map();
  const tab = new Tab(storage, "wide");
  const first = await load(tab);
  await settled();
  const second = await load(tab, 10);
  tab.store.set(["C"], 7);
  storage.delete(`table:${second}`);
  const { store, workspace, card } = new Tab(storage, "wide");
  assert.deepEqual([store.scene.table, store.scene.settings.C], [first, 7]);
  assert.equal(workspace.sets(card).length, 1);
});

/** A channel to a server that holds pieces and tables, and can forget them. */
function connected(request) {
  const server = { held: new Map(), requests: [], sizes: [], answers: [], forgets: false };
  const keep = (name, bytes) => server.forgets || server.held.set(name, bytes);
  const transport = {
    async call(service, body) {
      let bytes = Buffer.from(await new Blob([body]).arrayBuffer());
      if (String(body).startsWith("pieces:")) {
        const tokens = body.slice("pieces:".length).split(",");
        bytes = Buffer.concat(tokens.map((token) => server.held.get(token)));
      } else server.sizes.push(bytes.length);
      const name = nameOf(bytes);
      if (service === "upload") server.held.set(name, bytes);
      else keep(name, bytes);
      return service === "upload" ? { token: name } : { name };
    },
    send(text) {
      const { id, scene, action } = JSON.parse(text);
      server.requests.push(text);
      const lacks = scene.table && !server.held.has(scene.table);
      const changed = lacks ? { missingTables: [scene.table] } : { status: action ?? "solved" };
      queueMicrotask(() => channel.receive({ id, names: Object.keys(changed), changed }));
    },
  };
  const tables = new Tables(new Map());
  const channel = new Channel(() => transport, {
    ...{ tables, request, lessons: CARDS, refresh() {} },
    limits: { waitSeconds: 5, pieceBytes: 1000, fileBytes: 2 ** 20 },
    answered: (parts) => server.answers.push(parts.status ?? parts.error),
  });
  const ask = async () => {
    const count = server.answers.length;
    channel.ask();
    for (let turn = 0; turn < 200 && server.answers.length === count; turn++) await settled();
    return server.answers.at(-1);
  };
  return { server, tables, ask };
}

test("a server that lacks the table gets it in pieces, and then the same command", async () => {
  const content = packPoints(rowsOf(200));
  const name = nameOf(Buffer.from(await content.arrayBuffer()));
  const commands = ["search"];
  const { server, tables, ask } = connected(() => ({
    scene: sceneOf(name),
    action: commands.pop(),
  }));
  assert.match(await ask(), /no longer in this browser/);
  await tables.add(name, content);
  commands.push("search");
  assert.deepEqual([await ask(), await ask()], ["search", "solved"]);
  assert.deepEqual(server.sizes, [1000, 1000, 1000, content.size - 3000]);
  server.held.clear();
  server.forgets = true;
  assert.match(await ask(), /too busy/);
});

test("many points are named while they hold still, and sent again when one has moved", async () => {
  let scene = { ...CARDS.soft.opening, ...rowsOf(1000) };
  const { server, ask } = connected(() => ({ scene }));
  for (let move = 0; move < 100 && !server.requests.at(-1)?.includes("sha256"); move++) await ask();
  assert.ok(server.requests.at(-1).length < 300);
  server.held.clear();
  assert.equal(await ask(), "solved");
  scene = { ...scene, labels: scene.labels.with(0, 1) };
  await ask();
  assert.deepEqual(JSON.parse(server.requests.at(-1)).scene.labels, scene.labels);
});

test("packed points are the same numbers as in JSON, also for −0", async () => {
  const bytes = (zero) => packPoints({ points: [[zero, 1]], labels: [1] }).arrayBuffer();
  assert.deepEqual(new Uint8Array(await bytes(-0)), new Uint8Array(await bytes(0)));
});
