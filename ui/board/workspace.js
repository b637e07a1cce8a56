/** What outlives a change of lesson: the user's recent point sets, and each lesson as it was left. */

import { CLASS_LABELS, dataOf, newId, withData } from "./sets.js";
import { newState } from "./store.js";

/** Of each kind, so that many sets of classes never push out the one for regression. */
const MOST_SETS = 10;

const kindOf = (lesson) => (lesson.data === "none" ? lesson.name : lesson.data);
const contentOf = ({ data }) => JSON.stringify({ ...data, ranges: undefined, stretch: undefined });

export class Workspace {
  /** @param {Map<string, any>} storage Other boards may write to it too. */
  constructor(storage) {
    this.storage = storage;
    /** For each set, the `at` that this board last read or wrote. */
    this.seen = new Map();
  }

  /** The sets that a lesson can show, newest first. */
  sets(lesson) {
    const labels = CLASS_LABELS.slice(0, lesson.classes);
    return this.#ofKind(kindOf(lesson)).filter(({ data }) => (data.labels ?? []).every((label) => labels.includes(label)));
  }

  /**
   * A lesson opens on the points that were chosen last: the user's own, from whichever lesson, or a
   * preset, link or sample of this one. Undo leads to the ones that gave way.
   */
  historyOf(card) {
    const left = this.storage.get(`lesson:${card.name}`) ?? newState(card.opening, "preset", 0);
    const sets = this.sets(card);
    const showing = ({ id, origin, at, data }) => {
      this.seen.set(id, at);
      return { scene: withData(card, left.scene, data, id === left.id), id, origin, at, fitted: null };
    };
    const listed = sets.find(({ id }) => id === left.id);
    const here = listed ? showing(listed) : left;
    const newest = sets.find(({ origin, undone }) => origin === "own" && !undone);
    if (!newest || newest.id === here.id) return { state: here };
    if (newest.at < here.at) return { state: here, past: [showing(newest)] };
    return { state: showing(newest), past: listed ? [here] : [] };
  }

  /** @param {{state: import("./store.js").State, future?: import("./store.js").State[]}} history */
  keep(lesson, { state, future = [] }) {
    const { id, origin, at, scene } = state;
    const { storage } = this;
    storage.set(`lesson:${lesson.name}`, { ...state, fitted: null });
    const stored = storage.get(`set:${id}`);
    // Another tab has changed this set meanwhile. Both versions are kept.
    if (stored && stored.at !== (this.seen.get(id) ?? stored.at)) this.#list({ ...stored, id: newId() });
    this.seen.set(id, at);
    if (origin === "own" || origin === "sample") this.#list({ id, origin, at, kind: kindOf(lesson), data: dataOf(lesson, scene) });
    else if (stored) storage.delete(`set:${id}`);
    for (const other of future.map((each) => storage.get(`set:${each.id}`))) {
      if (other && other.id !== id && !other.undone) storage.set(`set:${other.id}`, { ...other, undone: true });
    }
  }

  /** The value that the user left in another lesson's setting. */
  setting(lesson, name) {
    return this.storage.get(`lesson:${lesson}`)?.scene.settings[name];
  }

  #ofKind(kind) {
    const sets = [...this.storage].filter(([key, set]) => key.startsWith("set:") && set.kind === kind);
    return sets.map(([, set]) => set).sort((a, b) => b.at - a.at);
  }

  #list(set) {
    const others = this.#ofKind(set.kind).filter(({ id }) => id !== set.id);
    const alike = others.filter(({ data }) => data.points?.length === set.data.points?.length);
    const twins = alike.filter((other) => contentOf(other) === contentOf(set));
    const surplus = others.filter((other) => !twins.includes(other)).slice(MOST_SETS - 1);
    for (const { id } of [...twins, ...surplus]) this.storage.delete(`set:${id}`);
    this.storage.set(`set:${set.id}`, set);
  }
}
