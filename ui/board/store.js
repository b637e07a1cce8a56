/**
 * The scene on the board, with its history. It changes only by the actions here, and never in place.
 *
 * An edit keeps the state's `id` and `setup`. An action that replaces the points gives another `id`, and one
 * that replaces the settings or the wording another `setup`. That is how the workspace knows what to keep apart.
 */

import { countLost, newId, withData } from "./sets.js";

/**
 * @typedef {object} State
 * @property {any} scene As in a scene file.
 * @property {string} id Of its point set.
 * @property {"own" | "sample" | "link" | "preset"} origin Only own points go on to other lessons.
 * @property {number} [sampleOf] How many points a sample was taken from.
 * @property {number} at When the points were last chosen or changed.
 * @property {number[] | null} fitted The window that holds while the scene has no ranges.
 * @property {string} setup The id of its settings and wording.
 * @property {boolean} adjusted Whether the user has changed those.
 */

const HISTORY_LENGTH = 200;

const newSet = (origin, at = Date.now()) => ({
  id: newId(),
  origin,
  sampleOf: undefined,
  at,
  fitted: null,
});

/** @returns {State} */
export const newState = (scene, origin, at) => ({
  scene,
  ...newSet(origin, at),
  setup: newId(),
  adjusted: false,
});

/** A state's `setup` under other points. A pin is a part of it, and goes with the points that it was made on. */
export const setupBeside = ({ scene, setup }, other) =>
  scene.pinned && !other.pinned ? newId() : setup;

export class Store {
  /** @param {Record<string, any>} lessons @param {() => void} changed @param {(scene: any) => any} admit See `Host`. */
  constructor(lessons, changed, admit = (scene) => scene) {
    Object.assign(this, {
      lessons,
      changed,
      admit,
      past: [],
      future: [],
      recorded: false,
      gestures: 0,
    });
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

  setting(path) {
    return path.reduce((inside, key) => inside?.[key], this.scene.settings);
  }

  /** Start afresh, or from what `suspend` gave. */
  open({ state, past = [], future = [] }) {
    Object.assign(this, { state, past, future, gesture: null });
    this.changed();
  }

  suspend() {
    return { state: this.state, past: this.past, future: this.future };
  }

  /**
   * Everything until `end` is one step of the history.
   * @returns {() => boolean} Whether this gesture still goes on. Other points, or more or fewer, end it.
   */
  begin(gesture) {
    const number = ++this.gestures;
    Object.assign(this, { gesture, recorded: false });
    return () => this.gesture !== null && this.gestures === number;
  }

  end() {
    if (!this.gesture) return;
    this.gesture = null;
    this.changed();
  }

  /** End a gesture that turned out to be none, as when a finger on a slider goes on to scroll. */
  cancel() {
    if (this.gesture && this.recorded) this.state = this.past.pop();
    this.end();
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  // Edits, each a step of the history.

  setPoints(points, labels = this.scene.labels, names = {}) {
    this.#commit({
      scene: withData(this.lesson, this.scene, { points, labels, ...names }, true),
      ...this.#touched(),
    });
  }

  /** With `refit`, a window that the user did not choose is fitted anew. */
  set(path, value, refit = false) {
    const settings = structuredClone(this.scene.settings);
    const holder = path.slice(0, -1).reduce((inside, key) => inside?.[key], settings);
    if (!holder) return;
    holder[path.at(-1)] = value;
    this.#commit({
      scene: { ...this.scene, settings },
      adjusted: true,
      fitted: refit ? null : this.state.fitted,
    });
  }

  setSeveral(settings) {
    this.#commit({
      scene: { ...this.scene, settings: { ...this.scene.settings, ...settings } },
      adjusted: true,
    });
  }

  togglePin() {
    const { points, labels, settings, pinned } = this.scene;
    this.#commit({
      scene: { ...this.scene, pinned: pinned ? undefined : { points, labels, settings } },
      adjusted: true,
    });
  }

  /** Notes make the points the user's own, as names do. */
  annotate(patch) {
    this.#commit({ scene: { ...this.scene, ...patch }, ...this.#touched() });
  }

  /** What the server made of a command. A `window` takes the place of the user's, and `restored` points are a step's own again. */
  takeResult(patch, window, restored) {
    const scene = { ...this.scene, ...patch, ...(window && { ranges: undefined }) };
    const adjusted =
      this.state.adjusted || JSON.stringify(scene.settings) !== JSON.stringify(this.scene.settings);
    this.#commit({
      ...(restored && newSet("preset")),
      scene,
      adjusted,
      fitted: window ?? this.state.fitted,
    });
  }

  // Replacements, each a step of the history too.

  /** Another point set under the same settings. @param {Partial<State>} more */
  replacePoints(data, origin, more = {}) {
    const scene = withData(this.lesson, this.scene, data, false);
    this.#commit({ scene, ...newSet(origin), setup: setupBeside(this.state, scene), ...more });
  }

  /** @param {Partial<State>} more */
  replaceScene(scene, origin, more = {}) {
    this.#commit({ ...newState(scene, origin), ...more });
  }

  reset({ settings, hidden }) {
    const dropped = {
      camera: undefined,
      zooms: undefined,
      pinned: undefined,
      moved_labels: undefined,
    };
    // The set with its labels as the user had moved them is kept too.
    const id = this.scene.moved_labels ? newId() : this.state.id;
    this.#commit({
      scene: { ...this.scene, settings, hidden, ...dropped },
      id,
      fitted: null,
      setup: newId(),
      adjusted: false,
    });
  }

  replaceWording(words) {
    this.#commit({ scene: { ...this.scene, words }, setup: newId(), adjusted: true });
  }

  // Changes that are no step of the history.

  /** As a part of the last step, such as a letter typed into a new note. */
  amend(patch) {
    this.state = { ...this.state, scene: { ...this.scene, ...patch }, ...this.#touched() };
    this.changed();
  }

  /** Settings that leave the picture as it is, and so need no new answer. */
  settle(settings) {
    const settled = { ...this.scene.settings, ...settings };
    if (JSON.stringify(settled) === JSON.stringify(this.scene.settings)) return;
    this.state = { ...this.state, scene: { ...this.scene, settings: settled } };
  }

  /** Keep the axes where an answer has put them. */
  holdWindow(fitted) {
    this.state = { ...this.state, fitted };
  }

  /** A change of how the scene is looked at. The history gets it too, so that undo passes over it. */
  look(patch, change = {}) {
    this.#throughout(patch, change, ({ setup }) => setup === this.state.setup);
  }

  /** As `look`, for the wording and the read-outs in a corner. */
  reword(patch) {
    this.look(patch, { adjusted: true });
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

  /** @param {Partial<State>} change */
  #commit(change) {
    const before = this.state;
    const state = { ...before, ...change, scene: this.admit(change.scene) };
    // An edit that overwrites several points at once, such as a paste, is a replacement too.
    if (!this.gesture && state.id === before.id && countLost(before.scene, state.scene) > 1)
      Object.assign(state, { id: newId(), at: Date.now() });
    // A drag knows its point by its place in the list, where another may now stand.
    if (state.id !== before.id || state.scene.points.length !== before.scene.points.length)
      this.gesture = null;
    if (!(this.gesture && this.recorded)) {
      this.past = [...this.past.slice(-HISTORY_LENGTH), before];
      this.future = [];
      this.recorded = true;
    }
    this.state = state;
    this.changed();
  }

  #touched() {
    return { origin: this.state.origin === "sample" ? "sample" : "own", at: Date.now() };
  }

  #throughout(wanted, change, applies) {
    const admitted = this.admit({ ...this.scene, ...wanted });
    const patch = Object.fromEntries(Object.keys(wanted).map((key) => [key, admitted[key]]));
    const changed = (state) =>
      applies(state) ? { ...state, ...change, scene: { ...state.scene, ...patch } } : state;
    Object.assign(this, {
      past: this.past.map(changed),
      future: this.future.map(changed),
      state: changed(this.state),
    });
    this.changed();
  }

  #travel(from, to) {
    if (!from.length || this.gesture) return;
    const [left, reached] = [this.state, from.pop()];
    to.push(left);
    this.state = {
      ...reached,
      at: left.at === reached.at && left.id === reached.id ? left.at : Date.now(),
    };
    this.changed();
  }
}
