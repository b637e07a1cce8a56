/**
 * The time in which a guide or a lecture has the board. The user's own work waits, and what they make
 * meanwhile is put aside.
 */

/** @import { Scene } from "../server/wire.js" */
/** @import { TourKind } from "../tour/slides.js" */
/** @import { History, State } from "./store.js" */
/** @import { Workspace } from "./workspace.js" */

import { countLost } from "./sets.js";
import { newState } from "./store.js";

/**
 * A guide's step or a lecture's slide.
 * @typedef {object} Step
 * @property {TourKind} source
 * @property {string} key
 * @property {Scene} scene As it is given.
 */

export class Detour {
  /**
   * The last state that has points of the user's placing.
   * @type {State | null}
   */
  placed = null;
  /**
   * Each step that the user has changed, as they left it, by the step's key.
   * @type {Map<string, State>}
   */
  #changed = new Map();
  /**
   * The ids of the point sets that the user has added to.
   * @type {Set<string>}
   */
  #grown = new Set();
  #pointCount = 0;
  #workspace;

  /**
   * @param {Workspace} workspace
   * @param {History} waiting The user's own.
   * @param {Step} step The first.
   */
  constructor(workspace, waiting, step) {
    this.#workspace = workspace;
    this.waiting = waiting;
    this.step = step;
  }

  /**
   * The history to open a step with. It starts afresh, and Undo leads to how the user left it.
   * @param {Step} step
   * @returns {History}
   */
  enter(step) {
    const { key, scene } = step;
    const aside = this.#workspace.scenes({ name: scene.lesson }).find((each) => each.step === key);
    const left = this.#changed.get(key) ?? (aside && newState(aside.scene, aside.origin));
    this.step = step;
    this.#pointCount = scene.points.length;
    return { state: newState(scene, "preset"), past: left ? [left] : [] };
  }

  /** @param {State} state */
  keep(state) {
    const { source, key, scene: given } = this.step;
    const { scene, origin } = state;
    if (origin === "own" && scene.points.length > this.#pointCount) this.#grown.add(state.id);
    this.#pointCount = scene.points.length;
    if (this.#hasPlacedPoints(state)) this.placed = state;
    else if (this.placed?.id === state.id) this.placed = null;
    if (origin !== "preset" || state.adjusted) this.#changed.set(key, state);
    // Pulling a slider makes nothing to store.
    if (origin === "preset" && scene.words === given.words && scene.corner === given.corner) return;
    this.#workspace.putAside(`${state.id} ${state.setup}`, state, source, key);
  }

  /**
   * Points that were added to the step's, or put in place of them all.
   * @param {State} state
   */
  #hasPlacedPoints({ scene, origin, id }) {
    const given = this.step.scene;
    if (origin !== "own" || !scene.points.length) return false;
    return this.#grown.has(id) || countLost(given, scene) === given.points.length;
  }
}
