/** The keys that work anywhere on the board: undo, the worked solution's steps, and a presentation's. */

/** @import { Store } from "../state/store.js" */
/** @import { Worked } from "../text/worked.js" */
/** @import { Pen } from "../tour/pen.js" */
/** @import { Presenting } from "../tour/presenting.js" */
/** @import { Tour } from "../tour/tour.js" */
/** @import { HeldInput } from "./held-input.js" */

import { closestTo } from "../common/dom.js";

/**
 * @typedef {object} ShortcutsNeeds
 * @property {HTMLElement} root
 * @property {Pick<Store, "undo" | "redo">} store
 * @property {Pick<Tour, "active" | "slide" | "step">} tour
 * @property {Presenting} presenting
 * @property {Pen} pen
 * @property {Pick<Worked, "isOpen" | "hasFocus" | "canStep" | "step">} worked
 * @property {Pick<HeldInput, "afterReading">} heldInput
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
    const { root, presenting, heldInput } = this.#needs;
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
    const action =
      this.#historyAction(event) ?? this.#workedAction(event) ?? this.#presentingAction(event);
    if (!action) return;
    heldInput.afterReading(action);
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

  /**
   * The arrows step a worked solution that has the focus. A clicker's keys do too, in a presentation,
   * where a slide that opens at the first step unfolds before the next slide comes.
   * @param {KeyboardEvent} event
   */
  #workedAction(event) {
    const { worked, tour, presenting } = this.#needs;
    const by = STEP_KEYS[event.key];
    if (!by || !worked.isOpen || event.altKey || event.metaKey) return null;
    const hasArrow = worked.hasFocus && event.key.startsWith("Arrow");
    const { slide } = tour;
    const unfolds =
      slide && (slide.scene?.settings.worked_step ?? 1) === 1 && !slide.reveal?.length;
    const takesClicker = !slide || (unfolds && worked.canStep(by));
    const isPresented = presenting.on && takesClicker && !this.#movesControl(event);
    return hasArrow || isPresented ? () => worked.step(by) : null;
  }

  /** @param {KeyboardEvent} event */
  #movesControl(event) {
    const isArrow = event.key.startsWith("Arrow");
    return !this.#pointed && isArrow && closestTo(event, "input[type=range], select") !== null;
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
    return this.#movesControl(event) ? null : () => tour.step(by);
  }
}
