/** A button that brings more into sight. Each lesson's stays as the user left it. */

/** @import { Store } from "../state/store.js" */
/** @import { Storage } from "../state/stored.js" */

import { element } from "./dom.js";

/** @typedef {[closed: string, open: string]} Labels */
/** @typedef {(name: string, labels: Labels) => Fold} NewFold */

export class Fold {
  #name;
  #labels;
  #store;
  #storage;

  /**
   * @param {string} name
   * @param {Labels} labels
   * @param {{store: Pick<Store, "lesson">, storage: Storage, refresh: () => void}} needs
   */
  constructor(name, labels, { store, storage, refresh }) {
    this.#name = name;
    this.#labels = labels;
    this.#store = store;
    this.#storage = storage;
    this.element = element(`button.kg-fold.kg-fold-${name}`, { type: "button", hidden: "" });
    this.element.addEventListener("click", () => {
      storage.set(this.#key, !this.open);
      refresh();
    });
  }

  /** @returns {`fold:${string}`} */
  get #key() {
    return `fold:${this.#store.lesson.name}:${this.#name}`;
  }

  get open() {
    return this.#storage.get(this.#key) ?? false;
  }

  /** @param {boolean} needed Whether there is anything under it. */
  show(needed) {
    const { element: node, open } = this;
    node.hidden = !needed;
    if (node.getAttribute("aria-expanded") === String(open)) return;
    node.setAttribute("aria-expanded", String(open));
    node.textContent = this.#labels[open ? 1 : 0];
  }
}
