/** The buttons in a message that put its cause right. teaching/remedies.py says when. */

import { element, focusedWithin, setHidden } from "../common/dom.js";

/**
 * @param {string} label
 * @param {string} title
 * @param {() => void} click
 */
const remedy = (label, title, click) =>
  element("button", { type: "button", hidden: "", title, click }, label);

export class Remedies {
  #buttons;
  #focusBoard;

  /** @param {Record<"standardise" | "stretch" | "focusBoard", () => void>} actions */
  constructor({ standardise, stretch, focusBoard }) {
    this.#focusBoard = focusBoard;
    this.#buttons = {
      standardise: remedy(
        "Standardise the points",
        "Mean 0 and standard deviation 1 on each axis. Undo brings them back.",
        standardise,
      ),
      stretch: remedy(
        "Stretch the axes",
        "Give each axis its own scale. The solution stays the same.",
        stretch,
      ),
    };
    this.element = element("div.kg-remedies", {}, ...Object.values(this.#buttons));
  }

  /** @param {string[]} offered */
  show(offered = []) {
    const focused = focusedWithin(this.element);
    for (const [name, button] of Object.entries(this.#buttons))
      setHidden(button, !offered.includes(name));
    setHidden(this.element, !offered.length);
    // A hidden button would take the keys with it, Ctrl+Z among them.
    if (focused?.hidden) this.#focusBoard();
  }
}
