/** Seeded random actions in two tabs. After each, a new tab must still reach all that the user has made. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { CARDS, Tab } from "./tab.js";

const [SEQUENCES, ACTIONS] = [200, 60];
const LESSONS = Object.keys(CARDS);

// The clock orders the sets, and here many actions fall within one of its ticks.
let clock = 1;
Date.now = () => clock++;

function seeded(seed) {
  let state = seed * 7919 + 1;
  return (count) => (state = (state * 48271) % 2147483647) % count;
}

/** Each kind of work, as a text, from a scene. It is undefined where there is none. */
const WORK = {
  points: ({ points, labels }) => (points.length ? JSON.stringify([points, labels]) : undefined),
  note: ({ notes }) => notes?.[0].text,
  wording: ({ words }) => words?.texts.title,
  pin: ({ pinned }) => pinned && `pin ${pinned.points}`,
  moved: ({ moved_labels }) => moved_labels?.w,
  C: ({ settings }) => settings && `C = ${settings.C}`,
};

/** What each lesson opens on, where Undo leads from there, and what a click on each tile of its Recent gives. */
function reachable(storage) {
  const scenes = LESSONS.flatMap((lesson) => {
    const { store, work, workspace, card } = new Tab(new Map(storage), lesson);
    const after = (choose) => {
      choose();
      return store.scene;
    };
    const [sets, aside] = [workspace.sets(card), workspace.scenes(card)];
    return [
      store.scene,
      ...store.past.map(({ scene }) => scene),
      ...sets.map((set) => after(() => work.putSet(set))),
      ...aside.map((scene) => after(() => work.putScene(scene))),
    ];
  });
  return new Set(scenes.flatMap((scene) => Object.values(WORK).map((of) => of(scene))));
}

class User {
  constructor(seed) {
    Object.assign(this, {
      pick: seeded(seed),
      storage: new Map(),
      count: 10,
      made: new Set(),
      edits: new Set(),
      log: [],
    });
    this.tabs = [0, 1].map(() => new Tab(this.storage, "linear"));
  }

  any(list) {
    return list[this.pick(list.length)];
  }

  cloud(size) {
    const points = Array.from({ length: size }, () => [this.count++, 0]);
    return { points, labels: points.map((_, index) => (index % 2 ? 1 : -1)) };
  }

  foreignScene(lesson) {
    return {
      ...CARDS[lesson].opening,
      ...this.cloud(4),
      settings: { C: this.count++ },
      words: { texts: { title: `theirs ${this.count++}` } },
    };
  }

  /** An edit gives up the version before it, and so does undoing it. Nothing else may. */
  edit(tab, kind, change) {
    const before = WORK[kind](tab.store.scene);
    change();
    const after = WORK[kind](tab.store.scene);
    if (before === after) return;
    this.edits.add(`${before} ${after}`).add(`${after} ${before}`);
    this.made.delete(before);
    // In a guide, a slider or a pin is only tried.
    if (!["C", "pin"].includes(kind) || !tab.work.detour) this.made.add(after);
  }

  travel(tab, direction) {
    const before = tab.store.scene;
    tab.store[direction]();
    for (const of of Object.values(WORK))
      if (this.edits.has(`${of(before)} ${of(tab.store.scene)}`)) this.made.delete(of(before));
  }

  /** What the user has brought counts as made too. */
  bring(tab, kind, change) {
    change();
    this.made.add(WORK[kind](tab.store.scene));
  }

  async act() {
    const index = this.pick(4) ? 0 : 1;
    const tab = this.tabs[index];
    const { store, work, workspace, edits, card } = tab;
    const { length } = store.scene.points;
    const choose = (records, put) => records.length && put(this.any(records));
    const actions = {
      place: () => this.edit(tab, "points", () => edits.add([this.count++, 0])),
      move: () =>
        length && this.edit(tab, "points", () => edits.move(this.pick(length), [this.count++, 1])),
      remove: () => length && this.edit(tab, "points", () => edits.remove(this.pick(length))),
      note: () =>
        length &&
        this.edit(tab, "note", () => store.annotate({ notes: [{ text: `note ${this.count++}` }] })),
      reword: () =>
        this.edit(tab, "wording", () =>
          store.reword({ words: { texts: { title: `mine ${this.count++}` } } }),
        ),
      slide: () => this.edit(tab, "C", () => store.set(["C"], this.count++)),
      command: () => this.edit(tab, "C", () => store.takeResult({ settings: { C: this.count++ } })),
      pin: () => this.edit(tab, "pin", () => store.togglePin()),
      moveLabel: () =>
        length &&
        this.edit(tab, "moved", () =>
          store.annotate({ moved_labels: { w: `moved ${this.count++}` } }),
        ),
      reset: () => work.reset(),
      undo: () => this.travel(tab, "undo"),
      redo: () => this.travel(tab, "redo"),
      paste: () =>
        length > 1 && this.bring(tab, "points", () => store.setPoints(this.cloud(length).points)),
      clear: () => edits.clear(),
      preset: () => work.preset({}),
      standardise: () => length && work.standardise(),
      table: () => this.bring(tab, "points", () => work.putData(this.cloud(5), "own")),
      crowd: () => {
        const crowd = this.cloud(9);
        this.made.add(WORK.points(crowd));
        return work.putSampleOf(crowd);
      },
      wordingFile: () => store.replaceWording({ texts: { title: `file ${this.count++}` } }),
      sceneFile: () =>
        this.bring(tab, "points", () =>
          work.putSaved({ scene: this.foreignScene(this.any(LESSONS)) }),
        ),
      link: () =>
        (this.tabs[index] = new Tab(this.storage, card.name, this.foreignScene(card.name))),
      reload: () => (this.tabs[index] = new Tab(this.storage, card.name)),
      otherLesson: () => tab.enter(this.any(LESSONS)),
      step: () => work.showStep({ source: "guide", key: this.pick(2), scene: card.opening }),
      closeGuide: () => work.endDetour(),
      recentSet: () => choose(workspace.sets(card), (set) => work.putSet(set)),
      recentScene: () => choose(workspace.scenes(card), (scene) => work.putScene(scene)),
    };
    const name = this.any([...Object.keys(actions), "place", "place", "undo"]);
    this.log.push(`${index}:${name}`);
    await actions[name]();
    this.made.delete(undefined);
  }
}

test("whatever the user made can still be reached", async () => {
  for (let seed = 0; seed < SEQUENCES; seed++) {
    const user = new User(seed);
    for (let action = 0; action < ACTIONS; action++) {
      await user.act();
      const found = reachable(user.storage);
      assert.deepEqual(
        [...user.made].filter((each) => !found.has(each)),
        [],
        `seed ${seed}: ${user.log.join(" ")}`,
      );
    }
  }
});
