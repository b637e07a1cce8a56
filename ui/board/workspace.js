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
    /** For each set that this board has shown: the id it is stored under, and the `at` last seen there. */
    this.held = new Map();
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
    const showing = ({ id, origin, at, data, notes }) => {
      this.held.set(id, { id, at });
      return { scene: withData(card, left.scene, { ...data, notes: notes?.[card.name] }, id === left.id), id, origin, at, fitted: null };
    };
    this.held = new Map([[left.id, left]]);
    const listed = sets.find(({ id }) => id === left.id);
    const here = listed ? showing(listed) : left;
    const newest = sets.find(({ origin, undone }) => origin === "own" && !undone);
    if (!newest || newest.id === here.id) return { state: here };
    if (newest.at < here.at) return { state: here, past: [showing(newest)] };
    return { state: showing(newest), past: listed ? [here] : [] };
  }

  /** @param {{state: import("./store.js").State, future?: import("./store.js").State[]}} history */
  keep(lesson, { state, future = [] }) {
    const { storage } = this;
    const id = this.keepSet(lesson, state);
    storage.set(`lesson:${lesson.name}`, { ...state, id, fitted: null });
    for (const other of future.map((each) => storage.get(`set:${this.held.get(each.id)?.id}`))) {
      if (other && other.id !== id && !other.undone) storage.set(`set:${other.id}`, { ...other, undone: true });
    }
  }

  /** @param {import("./store.js").State} state @returns {string} The id that its points are stored under. */
  keepSet(lesson, state) {
    const { origin, at, scene } = state;
    const held = this.held.get(state.id);
    const stored = this.storage.get(`set:${(held ?? state).id}`);
    // If another tab or lesson has changed the set meanwhile, the two versions part, and both are kept.
    const id = held && stored && stored.at !== held.at ? newId() : (held ?? state).id;
    this.held.set(state.id, { id, at });
    // Notes stay with their points, but speak of one lesson's picture.
    const notes = { ...stored?.notes, [lesson.name]: scene.notes };
    if (origin === "own" || origin === "sample") this.#list({ id, origin, at, notes, kind: kindOf(lesson), data: dataOf(lesson, scene) });
    else this.storage.delete(`set:${id}`);
    return id;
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
