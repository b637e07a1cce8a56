/** The keys that work anywhere on the board: undo, and a presentation's steps and pen. */

/** @import { Store } from "../state/store.js" */
/** @import { Pen } from "../tour/pen.js" */
/** @import { Presenting } from "../tour/presenting.js" */
/** @import { Tour } from "../tour/tour.js" */

import { closestTo } from "../common/dom.js";

/**
 * @typedef {object} ShortcutsNeeds
 * @property {HTMLElement} root
 * @property {Pick<Store, "undo" | "redo">} store
 * @property {Pick<Tour, "active" | "step">} tour
 * @property {Presenting} presenting
 * @property {Pen} pen
 * @property {boolean} embedded Whether the board is in a frame of someone's page.
 */

/** @type {Partial<Record<string, number>>} */
const STEP_KEYS = { PageDown: 1, PageUp: -1, ArrowRight: 1, ArrowLeft: -1 };
// In a presentation, these work also from within a text box.
const LEAVING_KEYS = ["Enter", "Escape", "PageDown", "PageUp"];
// These choose something for the arrows to move.
const CHOOSING_KEYS = ["tab", "n", "p", "g", "a"];

export class Shortcuts {
  /** Whether a pointer gave the focus. A point or slider that was only touched leaves the arrows alone. */
  #pointed = false;
  #needs;

  /** @param {ShortcutsNeeds} needs */
  constructor(needs) {
    this.#needs = needs;
    const { root } = needs;
    /** @param {KeyboardEvent} event */
    const pressFirst = (event) => {
      if (this.#pointed) this.press(event);
    };
    root.addEventListener("pointerdown", () => (this.#pointed = true), true);
    root.addEventListener("keydown", pressFirst, true);
    root.addEventListener("keydown", (event) => this.press(event));
  }

  /**
   * A host may pass on the keys that are pressed beside the board.
   * @param {KeyboardEvent} event
   */
  press(event) {
    const { root, presenting } = this.#needs;
    // A browser that fills in a form sends events without a key.
    const { key } = event;
    if (!key) return;
    if (CHOOSING_KEYS.includes(key.toLowerCase())) this.#pointed = false;
    if (closestTo(event, "dialog:modal")) return;
    if (key === "Escape" && root.querySelector("[popover=auto]:popover-open")) return;
    if (closestTo(event, "textarea, input[type=text]")) {
      if (!presenting.on || !LEAVING_KEYS.includes(key)) return;
      // Leaving the box gives what was typed to this slide, and the arrows back to the lecturer.
      root.focus();
    }
    const action = this.#historyAction(event) ?? this.#presentingAction(event);
    if (!action) return;
    action();
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {KeyboardEvent} event */
  #historyAction({ key, ctrlKey, metaKey, shiftKey }) {
    const { store } = this.#needs;
    if (!ctrlKey && !metaKey) return null;
    const letter = key.toLowerCase();
    if (letter === "z" && !shiftKey) return () => store.undo();
    if (letter === "z" || letter === "y") return () => store.redo();
    return null;
  }

  /** @param {KeyboardEvent} event */
  #presentingAction(event) {
    const { tour, presenting, pen, embedded } = this.#needs;
    const { key, ctrlKey, metaKey } = event;
    if (!presenting.on) return null;
    if (key === "Escape" && pen.on) return () => pen.toggle(false);
    const letter = ctrlKey || metaKey ? "" : key.toLowerCase();
    if (letter === "d") return () => pen.toggle();
    if (letter === "e") return () => pen.wipe();
    // A frame shows what its page's author chose. No key swaps that for the whole app, or the guide.
    if (key === "Escape" && !embedded) return () => presenting.toggle(false);
    const by = STEP_KEYS[key];
    if (!by || (embedded && !tour.active)) return null;
    const movesControl =
      !this.#pointed && key.startsWith("Arrow") && closestTo(event, "input[type=range], select");
    return movesControl ? null : () => tour.step(by);
  }
}
