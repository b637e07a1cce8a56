/**
 * What outlives a change of lesson. In the storage:
 *
 * - `set:<id>`, a point set of the user's, with each lesson's notes on it;
 * - `lesson:<name>`, a lesson as it was left;
 * - `scene:<id>`, a whole scene that was put aside.
 *
 * Only an edit overwrites a set or a lesson's settings and wording. What anything else replaces is kept.
 */

import { CLASS_LABELS, dataOf, newId, withData } from "./sets.js";
import { newState, setupBeside } from "./store.js";

const kindOf = (lesson) => (lesson.data === "none" ? lesson.name : lesson.data);
const contentOf = (data) => JSON.stringify({ ...data, ranges: undefined, stretch: undefined });
const setupOf = ({ scene: { lesson, settings, words, corner, pinned } }) =>
  JSON.stringify([lesson, settings, words, corner, pinned]);
const isEmpty = ({ data }) => data.points?.length === 0;
const hasNotes = ({ notes = {} }) => Object.values(notes).some((each) => each?.length);
const newestFirst = (a, b) => b.at - a.at;

/** A stored set's notes and moved labels speak of one lesson's picture. */
const dataFor = ({ name }, { data, notes, moved }) => ({
  ...data,
  notes: notes?.[name],
  ...(moved?.[name] && { moved_labels: moved[name] }),
});

/** Whether a set has no note or moved label that another lacks. */
function annotatedWithin(set, other) {
  const within = (part) =>
    Object.entries(set[part] ?? {}).every(
      ([name, own]) => !own || JSON.stringify(own) === JSON.stringify(other[part][name]),
    );
  return within("notes") && within("moved");
}

export class Workspace {
  /** @param {Map<string, any>} storage Other boards may write to it too. */
  constructor(storage) {
    this.storage = storage;
    /** For each set that this board has shown: the id it is stored under, and the `at` last seen there. */
    this.held = new Map();
    /** The open lesson's record, as this board last read or wrote it. */
    this.seen = null;
  }

  /** The sets that a lesson can show, newest first. */
  sets(lesson) {
    const labels = CLASS_LABELS.slice(0, lesson.classes);
    const fits = ({ data }) => (data.labels ?? []).every((label) => labels.includes(label));
    return this.#ofKind(kindOf(lesson)).filter(
      (set) => fits(set) && (!isEmpty(set) || hasNotes(set)),
    );
  }

  /** A lesson's scenes that were put aside, newest first, but for the settings and wording that it has again. */
  scenes(lesson) {
    const left = this.#left(lesson);
    const again = left && this.#replacedWith(left);
    return this.#records("scene:").filter(
      (aside) => aside.scene.lesson === lesson.name && aside !== again,
    );
  }

  /** Whether the board has a stored set as it is now, which another tab may have changed. */
  isShown(set, lesson, state) {
    return (
      this.held.get(state.id)?.id === set.id &&
      contentOf(set.data) === contentOf(dataOf(lesson, state.scene))
    );
  }

  /** A stored set for the board. Its id there is new, since the history may hold an older version. */
  checkOut(set, lesson) {
    const id = newId();
    this.held.set(id, { id: set.id, at: set.at });
    return { data: dataFor(lesson, set), origin: set.origin, id, sampleOf: set.sampleOf };
  }

  /**
   * A lesson opens on the points that were chosen last: the user's own, from whichever lesson, or a
   * preset, link, sample or empty board of this one. Undo leads to the ones that gave way.
   */
  historyOf(card) {
    const left = (this.seen = this.#left(card)) ?? newState(card.opening, "preset", 0);
    const sets = this.sets(card);
    const showing = (set) => {
      const { id, origin, sampleOf, at } = set;
      this.held.set(id, { id, at });
      const scene = withData(card, left.scene, dataFor(card, set), id === left.id);
      return { ...left, scene, id, origin, sampleOf, at, setup: setupBeside(left, scene) };
    };
    this.held = new Map([[left.id, left]]);
    const listed = sets.find(({ id }) => id === left.id);
    const here = listed ? showing(listed) : left;
    const newest = sets.find((set) => set.origin === "own" && !set.undone && !isEmpty(set));
    if (!newest || newest.id === here.id) return { state: here };
    if (newest.at < here.at) return { state: here, past: [showing(newest)] };
    return { state: showing(newest), past: listed || here.scene.pinned ? [here] : [] };
  }

  /** @param {{state: import("./store.js").State, future?: import("./store.js").State[]}} history */
  keep(lesson, { state, future = [] }) {
    const { storage } = this;
    const id = this.keepSet(lesson, state);
    this.#keepLesson(lesson, { ...state, id, fitted: null });
    for (const other of future.map((each) => storage.get(`set:${this.held.get(each.id)?.id}`))) {
      if (other && other.id !== id && !other.undone)
        storage.set(`set:${other.id}`, { ...other, undone: true });
    }
  }

  /** @param {import("./store.js").State} state @returns {string} The id that its points are stored under. */
  keepSet(lesson, state) {
    const { origin, sampleOf, at, scene } = state;
    const held = this.held.get(state.id);
    const stored = this.storage.get(`set:${(held ?? state).id}`);
    // If another tab or lesson has changed the set meanwhile, the two versions part, and both are kept.
    const id = held && stored && stored.at !== held.at ? newId() : (held ?? state).id;
    this.held.set(state.id, { id, at });
    if (origin !== "own" && origin !== "sample") {
      this.storage.delete(`set:${id}`);
      return id;
    }
    const notes = { ...stored?.notes, [lesson.name]: scene.notes };
    const moved = { ...stored?.moved, [lesson.name]: scene.moved_labels };
    this.#list({
      id,
      origin,
      sampleOf,
      at,
      notes,
      moved,
      kind: kindOf(lesson),
      data: dataOf(lesson, scene),
    });
    return id;
  }

  /** Keep a whole scene for Recent. @param {"replaced" | "guide" | "lecture"} source @param {string} [step] The key of its step or slide. */
  putAside(id, { scene, origin, sampleOf }, source, step) {
    this.storage.set(`scene:${id}`, { id, scene, origin, sampleOf, source, step, at: Date.now() });
  }

  /** The value that the user left in another lesson's setting. */
  setting(lesson, name) {
    return this.storage.get(`lesson:${lesson}`)?.scene.settings[name];
  }

  /** A record that does not say otherwise holds the user's own settings. */
  #left({ name }) {
    const record = this.storage.get(`lesson:${name}`);
    return record && { setup: name, adjusted: true, ...record };
  }

  /** Settings and a wording that give way to a file's, a link's or another tab's are put aside. */
  #keepLesson(lesson, state) {
    const left = this.#left(lesson);
    const isEdit = left?.setup === state.setup && this.seen && setupOf(left) === setupOf(this.seen);
    if (left?.adjusted && !isEdit)
      this.putAside(this.#replacedWith(left)?.id ?? newId(), left, "replaced");
    this.seen = state;
    this.storage.set(`lesson:${lesson.name}`, state);
  }

  /** The scene that was put aside for the settings and wording that a state has. */
  #replacedWith(state) {
    const setup = setupOf(state);
    return this.#records("scene:").find(
      (aside) => aside.source === "replaced" && setupOf(aside) === setup,
    );
  }

  #records(prefix) {
    return [...this.storage]
      .filter(([key]) => key.startsWith(prefix))
      .map(([, record]) => record)
      .sort(newestFirst);
  }

  #ofKind(kind) {
    return this.#records("set:").filter((set) => set.kind === kind);
  }

  /** A set that comes again, as from the same file, takes the place of its twin. */
  #list(set) {
    if (!this.storage.has(`set:${set.id}`)) {
      const alike = this.#ofKind(set.kind).filter(
        ({ data }) => data.points?.length === set.data.points?.length,
      );
      const twins = alike.filter(
        (other) => contentOf(other.data) === contentOf(set.data) && annotatedWithin(other, set),
      );
      for (const { id } of twins) this.storage.delete(`set:${id}`);
    }
    this.storage.set(`set:${set.id}`, set);
  }
}
