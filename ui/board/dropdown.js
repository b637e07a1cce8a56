/** A button that drops a list of buttons. */

import { element } from "./dom.js";

const ARROWS = { ArrowDown: 1, ArrowUp: -1 };
const EDGE = 8;

export class Dropdown {
  constructor(label) {
    this.list = element("div.kg-dropdown", { popover: "auto", role: "group", "aria-label": label });
    this.button = element("button.kg-drops", { type: "button" }, label);
    this.button.popoverTargetElement = this.list;
    this.element = element(
      "div",
      { keydown: (event) => this.#move(event) },
      this.button,
      this.list,
    );
    this.list.addEventListener("beforetoggle", () => this.#place());
    // Before the entry acts, so that a dialog gives the focus back to a button that is in sight.
    this.list.addEventListener(
      "click",
      ({ target }) => target.closest("button:not(.kg-repeats)") && this.#close(),
      true,
    );
  }

  #close() {
    this.list.hidePopover();
    this.button.focus({ preventScroll: true });
  }

  #place() {
    const { left, top, bottom } = this.button.getBoundingClientRect();
    const side =
      top > 0.8 * innerHeight
        ? { top: "", bottom: `${innerHeight - top + EDGE / 2}px` }
        : { top: `${bottom + EDGE / 2}px`, bottom: "" };
    Object.assign(this.list.style, {
      left: `min(${left}px, 100vw - var(--width) - ${EDGE}px)`,
      ...side,
    });
  }

  #move(event) {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    if (!this.list.matches(":popover-open")) this.list.showPopover();
    const stops = [this.button, ...this.list.querySelectorAll("button:not([hidden])")];
    stops.at((stops.indexOf(event.target) + ARROWS[event.key]) % stops.length).focus();
  }
}
