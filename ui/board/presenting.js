/** Presentation mode: the board alone, over the whole page. */

export class Presenting {
  constructor(board) {
    this.board = board;
    this.on = false;
  }

  toggle(on = !this.on) {
    if (on === this.on) return;
    this.on = on;
    const { board } = this;
    board.root.classList.toggle("kg-presenting", on);
    board.tell("change");
    board.attach();
    board.restyle();
    board.tour.followSlide();
  }
}
