/** Presentation mode: the board alone, over the whole page. Its tools show while the pointer moves. */

const AWAKE_MS = 2500;

export class Presenting {
  constructor(board) {
    this.board = board;
    this.on = false;
    for (const type of ["pointermove", "pointerdown"])
      board.root.addEventListener(type, (event) => this.on && this.#wake(event), true);
  }

  toggle(on = !this.on) {
    const { board } = this;
    if (on === this.on || (this.on && board.host.admit)) return;
    this.on = on;
    board.root.classList.toggle("kg-presenting", on);
    board.pen.toggle(false);
    board.pen.wipe();
    board.tell("change");
    board.attach();
    board.restyle();
    board.tour.followSlide();
  }

  /** Not in a drag or a stroke, where they would only cover the picture. */
  #wake({ type, buttons }) {
    if (type === "pointermove" && buttons) return;
    const { classList } = this.board.root;
    classList.add("kg-awake");
    clearTimeout(this.timer);
    this.timer = setTimeout(() => classList.remove("kg-awake"), AWAKE_MS);
  }
}
