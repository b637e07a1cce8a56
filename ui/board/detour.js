/** The time in which a guide or a lecture has the board. The user's own work waits, and what they make is put aside. */

import { countLost } from "./sets.js";
import { newState } from "./store.js";

export class Detour {
  /** @param {import("./workspace.js").Workspace} workspace @param {object} waiting The user's own history. */
  constructor(workspace, waiting) {
    Object.assign(this, { workspace, waiting });
    /** Each step that the user has changed, as they left it, by the step's key. */
    this.changed = new Map();
    /** The ids of the point sets that the user has added to. */
    this.grown = new Set();
    /** The last state that has points of the user's placing. */
    this.placed = null;
  }

  /**
   * @param {"guide" | "lecture"} source
   * @returns The history to open a step with. It starts afresh, and Undo leads to how the user left it.
   */
  enter(source, key, scene) {
    const aside = this.workspace.scenes({ name: scene.lesson }).find(({ step }) => step === key);
    const left = this.changed.get(key) ?? (aside && newState(aside.scene, aside.origin));
    this.step = { source, key, given: scene, count: scene.points.length };
    return { state: newState(scene, "preset"), past: left ? [left] : [] };
  }

  /** @param {import("./store.js").State} state */
  keep(state) {
    const { source, key, given, count } = this.step;
    const { scene, origin } = state;
    if (origin === "own" && scene.points.length > count) this.grown.add(state.id);
    this.step.count = scene.points.length;
    if (this.#hasPlacedPoints(state)) this.placed = state;
    else if (this.placed?.id === state.id) this.placed = null;
    if (origin !== "preset" || state.adjusted) this.changed.set(key, state);
    // Pulling a slider makes nothing to store.
    if (origin === "preset" && scene.words === given.words && scene.corner === given.corner) return;
    this.workspace.putAside(`${state.id} ${state.setup}`, state, source, key);
  }

  /** Points that were added to the step's, or put in place of them all. */
  #hasPlacedPoints({ scene, origin, id }) {
    const { given } = this.step;
    if (origin !== "own" || !scene.points.length) return false;
    return this.grown.has(id) || countLost(given, scene) === given.points.length;
  }
}
