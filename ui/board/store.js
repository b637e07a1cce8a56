/** The scene on the board, with its history. Scenes are never changed in place. */

/**
 * @typedef {object} State
 * @property {any} scene As in a scene file.
 * @property {boolean} own Whether the points are the user's, and not an untouched preset.
 * @property {number[] | null} fitted The window that holds while the scene has no ranges.
 */

const HISTORY_LENGTH = 200;

export class Store {
  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    /** @type {State} */
    this.state = { scene: null, own: false, fitted: null };
    this.past = [];
    this.future = [];
    /** @type {"point" | "setting" | "view" | null} What is being held. */
    this.gesture = null;
    this.recorded = false;
  }

  get scene() {
    return this.state.scene;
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
    this.state = { ...this.state, ...change };
    this.changed();
  }

  /** A change of how the scene is looked at, which undo passes over. */
  look(patch, fitted = this.state.fitted) {
    this.state = { ...this.state, scene: { ...this.scene, ...patch }, fitted };
    this.changed();
  }

  setPoints(points, labels = this.scene.labels) {
    this.commit({ scene: { ...this.scene, points, labels }, own: true });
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

  #travel(from, to) {
    if (!from.length || this.gesture) return;
    to.push(this.state);
    this.state = from.pop();
    this.changed();
  }
}
