/** Trouble that stays on the board until it is dismissed or over, also while presenting. */

import { button, element } from "../common/dom.js";

export class Notices {
  element = element("div.kg-notices");
  /**
   * By topic.
   * @type {Map<string, {text: string, node: HTMLElement}>}
   */
  #shown = new Map();

  /**
   * One notice a topic, which is not said twice. Without a text, the trouble is over.
   * @param {string} topic
   * @param {string} [text]
   */
  set(topic, text) {
    const known = this.#shown.get(topic);
    if (known?.text === text) return;
    known?.node.remove();
    this.#shown.delete(topic);
    if (!text) return;
    /** @type {HTMLElement} */
    const node = element(
      "div.kg-notice",
      { role: "alert" },
      element("p", {}, text),
      button("×", "Dismiss", () => node.remove()),
    );
    this.#shown.set(topic, { text, node });
    this.element.append(node);
  }
}
