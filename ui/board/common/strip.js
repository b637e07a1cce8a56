/** A strip under the picture. It grows to hold its content, but never moves the picture under a drag. */

/** @import { Look } from "../drawing/look.js" */
/** @import { Store } from "../state/store.js" */

export class Strip {
  #height = 0;
  /** @type {unknown} */
  #content;
  /** The lesson, type and width for which the height was found. */
  #conditions = "";
  #element;
  #store;
  #look;

  /**
   * @param {HTMLElement} element
   * @param {{store: Pick<Store, "lesson" | "gesture">, look: () => Look}} needs
   */
  constructor(element, { store, look }) {
    this.#element = element;
    this.#store = store;
    this.#look = look;
  }

  /**
   * It shrinks only for another lesson or width, so that the picture does not bob between answers.
   * @param {unknown} content It is measured again only when this is another value.
   */
  fit(content) {
    if (this.#store.gesture) return;
    const conditions = [this.#store.lesson.name, this.#look().zoom, innerWidth].join();
    const asBefore = conditions === this.#conditions;
    if (asBefore && content === this.#content) return;
    this.#content = content;
    this.#conditions = conditions;
    const { style } = this.#element;
    style.height = "auto";
    this.#height = Math.max(asBefore ? this.#height : 0, this.#element.offsetHeight);
    if (this.#height) style.height = `${this.#height}px`;
  }
}
