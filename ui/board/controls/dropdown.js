/** A button that drops a list of buttons. */

import { closestTo, element } from "../common/dom.js";

/** @type {Partial<Record<string, number>>} */
const ARROWS = { ArrowDown: 1, ArrowUp: -1 };
// In pixels.
const EDGE = 8;
// From a button below this share of the window's height, the list goes up.
const LOW_ON_SCREEN = 0.8;

export class Dropdown {
  #button;

  /** @param {string} label */
  constructor(label) {
    this.list = element("div.kg-dropdown", { popover: "auto", role: "group", "aria-label": label });
    this.#button = element("button.kg-drops", { type: "button" }, label);
    this.#button.popoverTargetElement = this.list;
    this.element = element("div", {}, this.#button, this.list);
    this.element.addEventListener("keydown", (event) => this.#moveFocus(event));
    this.list.addEventListener("beforetoggle", () => this.#place());
    // Before the entry acts, so that a dialog gives the focus back to a button that is in sight.
    this.list.addEventListener("click", (event) => this.#closeAfter(event), true);
  }

  /** @param {Event} click */
  #closeAfter(click) {
    if (!closestTo(click, "button:not(.kg-repeats)")) return;
    this.list.hidePopover();
    this.#button.focus({ preventScroll: true });
  }

  #place() {
    const { left, top, bottom } = this.#button.getBoundingClientRect();
    const { style } = this.list;
    const goesUp = top > LOW_ON_SCREEN * innerHeight;
    style.left = `min(${left}px, 100vw - var(--width) - ${EDGE}px)`;
    style.top = goesUp ? "" : `${bottom + EDGE / 2}px`;
    style.bottom = goesUp ? `${innerHeight - top + EDGE / 2}px` : "";
  }

  /** @param {KeyboardEvent} event */
  #moveFocus(event) {
    const by = ARROWS[event.key];
    if (!by) return;
    event.preventDefault();
    if (!this.list.matches(":popover-open")) this.list.showPopover();
    const entries = [...this.list.querySelectorAll("button")].filter(({ hidden }) => !hidden);
    const stops = [this.#button, ...entries];
    const index = stops.findIndex((stop) => stop === event.target);
    stops.at((index + by) % stops.length)?.focus();
  }
}
