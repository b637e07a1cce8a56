/** Texts that were typed into boxes. One enters the scene only once the server has read it. */

/** @import { Json, Point } from "../server/wire.js" */
/** @import { Store } from "./store.js" */

/**
 * @typedef {object} Draft
 * @property {string[]} path
 * @property {string} text
 * @property {Json | undefined} replaces The setting's value when it was typed.
 * @property {number} generation The store's, when it was typed.
 * @property {string} setup The id of the settings that it was typed among.
 * @property {string} fault Why the server refused it.
 * @property {Point[] | null} refusedFor The points that it was refused with. Others may suit it.
 */

export class Drafts {
  /** By their paths, with dots. @type {Map<string, Draft>} */
  #drafts = new Map();
  #store;
  #changed;

  /**
   * @param {Pick<Store, "setting" | "set" | "generation" | "state" | "scene" | "gesture">} store
   * @param {() => void} changed
   */
  constructor(store, changed) {
    this.#store = store;
    this.#changed = changed;
  }

  /**
   * @param {string[]} path
   * @param {string} text
   */
  type(path, text) {
    const {
      generation,
      state: { setup },
    } = this.#store;
    const replaces = this.#store.setting(path);
    const draft = { path, text, replaces, generation, setup, fault: "", refusedFor: null };
    if (text === replaces) this.#drafts.delete(path.join("."));
    else this.#drafts.set(path.join("."), draft);
    this.#changed();
  }

  /** @param {string[]} path */
  at(path) {
    return this.#current().get(path.join("."));
  }

  /** One that the server has yet to read. */
  get unread() {
    const { scene, gesture } = this.#store;
    return [...this.#current().values()].find(
      ({ refusedFor }) => !refusedFor || (refusedFor !== scene.points && !gesture),
    );
  }

  /**
   * @param {Draft} draft
   * @param {string} fault Empty if the server has accepted it.
   */
  hear(draft, fault) {
    if (this.at(draft.path) !== draft) return;
    if (fault) {
      draft.fault = fault;
      draft.refusedFor = this.#store.scene.points;
    } else {
      this.#drafts.delete(draft.path.join("."));
      this.#store.set(draft.path, draft.text, !this.#store.gesture);
    }
  }

  /** A draft ends when its setting changes, all are replaced or reset, or another scene is opened. */
  #current() {
    const store = this.#store;
    for (const [key, { path, replaces, generation, setup }] of this.#drafts) {
      const isReplaced = generation !== store.generation || setup !== store.state.setup;
      if (isReplaced || replaces !== store.setting(path)) this.#drafts.delete(key);
    }
    return this.#drafts;
  }
}
