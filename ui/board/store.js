/** The scene on the board, with its history. Scenes are never changed in place. */

import { newId, withData } from "./sets.js";

/**
 * @typedef {object} State
 * @property {any} scene As in a scene file.
 * @property {string} id Of its point set. Edits keep it, and other points get another.
 * @property {"own" | "sample" | "link" | "preset"} origin Only own points go on to other lessons.
 * @property {number} at When the points were last chosen or changed.
 * @property {number[] | null} fitted The window that holds while the scene has no ranges.
 */

const HISTORY_LENGTH = 200;

/** @returns {State} */
export const newState = (scene, origin, at = Date.now()) => ({ scene, id: newId(), origin, at, fitted: null });

export class Store {
  /** @param {Record<string, any>} lessons @param {() => void} changed @param {(scene: any) => any} admit See `Host`. */
  constructor(lessons, changed, admit = (scene) => scene) {
    Object.assign(this, { lessons, changed, admit, past: [], future: [], recorded: false });
    /** @type {State} */
    this.state = newState(null, "preset");
    /** @type {"point" | "setting" | "view" | null} What is being held. */
    this.gesture = null;
  }

  get scene() {
    return this.state.scene;
  }

  get lesson() {
    return this.lessons[this.scene.lesson];
  }

  get window() {
    return this.scene.ranges ?? this.state.fitted;
  }

  /** Start afresh, or from what `suspend` gave. */
  open({ state, past = [], future = [] }) {
    Object.assign(this, { state, past, future, gesture: null });
    this.changed();
  }

  suspend() {
    return { state: this.state, past: this.past, future: this.future };
  }

  /** Everything until `end` is one step of the history. */
  begin(gesture) {
    this.gesture = gesture;
    this.recorded = false;
  }

  end() {
    if (!this.gesture) return;
    this.gesture = null;
    this.changed();
  }

  /** @param {Partial<State>} change */
  commit(change) {
    if (!(this.gesture && this.recorded)) {
      this.past = [...this.past.slice(-HISTORY_LENGTH), this.state];
      this.future = [];
      this.recorded = true;
    }
    this.state = { ...this.state, ...change, scene: this.admit(change.scene) };
    this.changed();
  }

  /** Notes make the points the user's own, as names do. */
  annotate(patch) {
    this.commit({ scene: { ...this.scene, ...patch }, ...this.#touched() });
  }

  /** As a part of the last step of the history, such as a letter typed into a new note. */
  amend(patch) {
    this.state = { ...this.state, scene: { ...this.scene, ...patch }, ...this.#touched() };
    this.changed();
  }

  /** Settings that leave the picture as it is. So they are no step of the history, and need no new answer. */
  settle(settings) {
    const settled = { ...this.scene.settings, ...settings };
    if (JSON.stringify(settled) === JSON.stringify(this.scene.settings)) return;
    this.state = { ...this.state, scene: { ...this.scene, settings: settled } };
  }

  /** A change of how the scene is looked at. The history gets it too, so that undo passes over it. */
  look(patch) {
    this.#throughout(patch, {}, () => true);
  }

  /** As `look`, for what belongs to these points alone: their names, window and Stretch. */
  describe(patch, change = {}) {
    this.#throughout(patch, change, ({ id }) => id === this.state.id);
  }

  fit(patch = {}) {
    this.describe({ ...patch, ranges: undefined }, { fitted: null });
  }

  /** Named points are the user's own, also if they came as a preset. */
  name(names) {
    this.describe(names, this.#touched());
  }

  setPoints(points, labels = this.scene.labels) {
    this.commit({ scene: withData(this.lesson, this.scene, { points, labels }, true), ...this.#touched() });
  }

  /** Another point set under the same settings. */
  replace(data, origin, more = {}) {
    this.commit({ ...newState(withData(this.lesson, this.scene, data, false), origin), ...more });
  }

  setting(path) {
    return path.reduce((inside, key) => inside?.[key], this.scene.settings);
  }

  /** With `refit`, a window that the user did not choose is fitted anew. */
  set(path, value, refit = false) {
    const settings = structuredClone(this.scene.settings);
    const holder = path.slice(0, -1).reduce((inside, key) => inside?.[key], settings);
    if (!holder) return;
    holder[path.at(-1)] = value;
    this.commit({ scene: { ...this.scene, settings }, fitted: refit ? null : this.state.fitted });
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  #touched() {
    return { origin: this.state.origin === "sample" ? "sample" : "own", at: Date.now() };
  }

  #throughout(wanted, change, applies) {
    const admitted = this.admit({ ...this.scene, ...wanted });
    const patch = Object.fromEntries(Object.keys(wanted).map((key) => [key, admitted[key]]));
    const changed = (state) => (applies(state) ? { ...state, ...change, scene: { ...state.scene, ...patch } } : state);
    Object.assign(this, { past: this.past.map(changed), future: this.future.map(changed), state: changed(this.state) });
    this.changed();
  }

  #travel(from, to) {
    if (!from.length || this.gesture) return;
    const [left, reached] = [this.state, from.pop()];
    to.push(left);
    this.state = { ...reached, at: left.at === reached.at && left.id === reached.id ? left.at : Date.now() };
    this.changed();
  }
}
