/** Where the elements of the board's parts stand. */

import { element, setHidden } from "./common/dom.js";

/**
 * @typedef {object} Elements
 * @property {Element[]} above From the top down.
 * @property {Element} stage
 * @property {Element[]} keys Under the picture: the legend, and the button that turns its pages.
 * @property {Element} feedback
 * @property {Element} message
 * @property {Element} worked Over the controls, while it is open.
 * @property {Element} controls
 * @property {Element[]} results Under the controls.
 * @property {Element[]} floating
 */

// As in board.css.
const NARROW = matchMedia("(max-width: 700px)");

export class Layout {
  #feedback;
  #message;
  #picture;
  #side;

  /**
   * @param {HTMLElement} root
   * @param {Elements} elements
   */
  constructor(
    root,
    { above, stage, keys, feedback, message, worked, controls, results, floating },
  ) {
    this.#feedback = feedback;
    this.#message = message;
    this.#picture = element(
      "div.kg-main",
      {},
      stage,
      element("div.kg-keys", {}, ...keys),
      feedback,
      message,
    );
    this.dock = element("div.kg-dock", {}, controls);
    this.#side = element(
      "div.kg-side",
      { tabindex: 0, role: "group", "aria-label": "Settings and results" },
      this.dock,
      ...results,
    );
    const column = element("div.kg-column", {}, worked, this.#side);
    root.append(...above, element("div.kg-body", {}, this.#picture, column), ...floating);
  }

  /**
   * In a presentation the message stands beside the picture, which then has the screen's height.
   * On a phone it is docked, and so is the verdict, which the dock would otherwise cover.
   * @param {object} state
   * @param {boolean} state.bare A bare slide has nothing beside its picture.
   * @param {boolean} state.presenting
   * @param {boolean} state.sideIsFull On a projector, its controls and scores leave no room there.
   */
  arrange({ bare, presenting, sideIsFull }) {
    let holder = this.#picture;
    if (!bare && presenting) holder = sideIsFull ? this.#picture : this.#side;
    else if (!bare && NARROW.matches) holder = this.dock;
    if (this.#message.parentNode !== holder) {
      if (holder === this.dock) holder.prepend(this.#message);
      else holder.append(this.#message);
      if (holder === this.#side) this.#picture.append(this.#feedback);
      else this.#message.before(this.#feedback);
    }
    setHidden(this.#side, bare);
  }
}
