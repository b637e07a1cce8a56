/** The time in which a guide or a lecture has the board. The user's own work waits, and what they make is put aside. */

import { countLost } from "./sets.js";
import { newState } from "./store.js";

export class Detour {
  /** @param {import("./workspace.js").Workspace} workspace @param {object} waiting The user's own history. */
  constructor(workspace, waiting) {
    Object.assign(this, { workspace, waiting });
    /** Each step that the user has changed, as they left it, by the step's key. */
    this.changed = new Map();
    /** The last state that has points of the user's placing. */
    this.placed = null;
  }

  /**
   * @param {"guide" | "lecture"} source
   * @returns The history to open a step with. It starts afresh, and Undo leads to how the user left it.
   */
  enter(source, key, scene) {
    const left = this.changed.get(key);
    this.step = { source, key, given: scene };
    return { state: newState(scene, "preset"), past: left ? [left] : [] };
  }

  /** Pulling a slider makes nothing to keep. @param {import("./store.js").State} state */
  keep(state) {
    const { source, key, given } = this.step;
    const { scene, origin } = state;
    if (this.#hasPlacedPoints(state)) this.placed = state;
    else if (this.placed?.id === state.id) this.placed = null;
    if (origin === "preset" && scene.words === given.words && scene.corner === given.corner) return;
    this.changed.set(key, state);
    this.workspace.putAside(`${state.id} ${state.setup}`, state, source);
  }

  /** Points that were added to the step's, or put in place of them all. */
  #hasPlacedPoints({ scene, origin }) {
    const { given } = this.step;
    if (origin !== "own" || !scene.points.length) return false;
    return scene.points.length > given.points.length || countLost(given, scene) === given.points.length;
  }
}
