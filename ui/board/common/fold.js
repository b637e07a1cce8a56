/**
 * A button that brings more into sight. Each lesson's stays as the user left it, but a slide
 * opens with all of them closed, so that it looks the same on every computer.
 */

/** @import { Store } from "../state/store.js" */
/** @import { Storage } from "../state/stored.js" */
/** @import { Tour } from "../tour/tour.js" */

import { element, setHidden } from "./dom.js";

/** @typedef {[closed: string, open: string]} Labels */
/** @typedef {(name: string, labels: Labels) => Fold} NewFold */

export class Fold {
  #name;
  #labels;
  #store;
  #storage;
  #tour;
  /**
   * The store's generation, while it is open on a slide.
   * @type {number | null}
   */
  #openIn = null;

  /**
   * @param {string} name
   * @param {Labels} labels
   * @param {object} needs
   * @param {Pick<Store, "lesson" | "generation">} needs.store
   * @param {Storage} needs.storage
   * @param {Pick<Tour, "kind">} needs.tour
   * @param {() => void} needs.refresh
   */
  constructor(name, labels, { store, storage, tour, refresh }) {
    this.#name = name;
    this.#labels = labels;
    this.#store = store;
    this.#storage = storage;
    this.#tour = tour;
    this.element = element(`button.kg-fold.kg-fold-${name}`, { type: "button", hidden: "" });
    this.element.addEventListener("click", () => {
      if (tour.kind === "lecture") this.#openIn = this.open ? null : store.generation;
      else storage.set(this.#key, !this.open);
      refresh();
    });
  }

  /** @returns {`fold:${string}`} */
  get #key() {
    return `fold:${this.#store.lesson.name}:${this.#name}`;
  }

  get open() {
    if (this.#tour.kind === "lecture") return this.#openIn === this.#store.generation;
    return this.#storage.get(this.#key) ?? false;
  }

  /** @param {boolean} needed Whether there is anything under it. */
  show(needed) {
    const { element: node, open } = this;
    setHidden(node, !needed);
    if (node.getAttribute("aria-expanded") === String(open)) return;
    node.setAttribute("aria-expanded", String(open));
    node.textContent = this.#labels[open ? 1 : 0];
  }
}
