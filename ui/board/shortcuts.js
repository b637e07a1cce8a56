/** The keys that work anywhere on the board: undo, and a presentation's steps and pen. */

const STEP_KEYS = { PageDown: 1, PageUp: -1, ArrowRight: 1, ArrowLeft: -1 };
const LEAVING_KEYS = ["Enter", "Escape", "PageDown", "PageUp"];
// These choose something for the arrows to move.
const CHOOSING_KEYS = ["tab", "n", "p", "g", "a"];

export class Shortcuts {
  constructor(board) {
    this.board = board;
    /** Whether a pointer gave the focus. A point or slider that was only touched leaves the arrows alone. */
    this.pointed = false;
    const { root } = board;
    root.addEventListener("pointerdown", () => (this.pointed = true), true);
    root.addEventListener("keydown", (event) => this.pointed && this.press(event), true);
    root.addEventListener("keydown", (event) => this.press(event));
  }

  /** A host may pass on the keys that are pressed beside the board. @param {KeyboardEvent} event */
  press(event) {
    const { store, tour, presenting, pen, host } = this.board;
    const { key = "", target, ctrlKey, metaKey, shiftKey } = event;
    if (CHOOSING_KEYS.includes(key.toLowerCase())) this.pointed = false;
    if (
      target.closest("dialog:modal") ||
      (key === "Escape" && this.board.root.querySelector("[popover=auto]:popover-open"))
    )
      return;
    if (target.matches("textarea, input[type=text]")) {
      if (!presenting.on || !LEAVING_KEYS.includes(key)) return;
      // Leaving the box gives what was typed to this slide, and the arrows back to the lecturer.
      this.board.root.focus();
    }
    const letter = (ctrlKey || metaKey) && key.toLowerCase();
    const takesArrows =
      !this.pointed && key.startsWith("Arrow") && target.matches("input[type=range], select");
    // A frame shows what its page's author chose. No key swaps that for the guide, or for the whole app.
    const steps = tour.active || !host.embedded;
    if (letter === "z" && !shiftKey) store.undo();
    else if (letter === "z" || letter === "y") store.redo();
    else if (presenting.on && key === "Escape" && pen.on) pen.toggle(false);
    else if (presenting.on && key === "Escape" && !host.embedded) presenting.toggle(false);
    else if (presenting.on && !letter && key.toLowerCase() === "d") pen.toggle();
    else if (presenting.on && !letter && key.toLowerCase() === "e") pen.wipe();
    else if (presenting.on && STEP_KEYS[key] && steps && !takesArrows) tour.step(STEP_KEYS[key]);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }
}
