/** Presentation mode: the board alone over the whole page, and the keys that work anywhere. */

const STEP_KEYS = { PageDown: 1, PageUp: -1, ArrowRight: 1, ArrowLeft: -1 };

export class Presenting {
  constructor(board) {
    this.board = board;
    this.on = false;
    addEventListener("keydown", (event) => board.root.isConnected && this.#press(event) && event.preventDefault());
  }

  toggle(on = !this.on) {
    if (on === this.on) return;
    this.on = on;
    const { board } = this;
    board.root.classList.toggle("kg-presenting", on);
    board.attach();
    // What lies under the board must not take the focus.
    document.getElementById("root").inert = on;
    const url = new URL(location.href);
    if (on) url.searchParams.set("present", "1");
    else url.searchParams.delete("present");
    history.replaceState(history.state, "", url);
    board.restyle();
  }

  /** @returns {boolean} Whether the key was used. */
  #press({ key, target, ctrlKey, metaKey, shiftKey }) {
    const { store, tour, root } = this.board;
    const elsewhere = target.closest?.("[role=dialog], [data-testid=stDataFrame], textarea, input[type=text]");
    if (elsewhere && !(root.contains(target) && key.startsWith("Page"))) return false;
    const letter = (ctrlKey || metaKey) && key.toLowerCase();
    const takesArrows = key.startsWith("Arrow") && target.matches?.("input[type=range], select");
    if (letter === "z" && !shiftKey) store.undo();
    else if (letter === "z" || letter === "y") store.redo();
    else if (this.on && key === "Escape") this.toggle();
    else if (this.on && STEP_KEYS[key] && !takesArrows) tour.step(STEP_KEYS[key]);
    else return false;
    return true;
  }
}
