/** The buttons in a message that put its cause right. teaching/remedies.py says when. */

import { element, focusedNear } from "./dom.js";

export class Remedies {
  constructor(board) {
    const { store } = board;
    const button = (label, title, click) =>
      element("button", { type: "button", hidden: "", title, click }, label);
    this.buttons = {
      standardise: button(
        "Standardise the points",
        "Mean 0 and standard deviation 1 on each axis. Undo brings them back.",
        () => board.report.attempt(() => board.work.standardise()),
      ),
      stretch: button(
        "Stretch the axes",
        "Give each axis its own scale. The solution stays the same.",
        () => store.fit({ stretch: true }),
      ),
    };
    this.element = element("div.kg-remedies", {}, ...Object.values(this.buttons));
    this.board = board;
  }

  show(offered = []) {
    const hadFocus = this.element.contains(focusedNear(this.element));
    for (const [name, button] of Object.entries(this.buttons))
      button.hidden = !offered.includes(name);
    this.element.hidden = !offered.length;
    // A hidden button would take the keys with it, Ctrl+Z among them.
    if (hadFocus && focusedNear(this.element).hidden)
      this.board.root.focus({ preventScroll: true });
  }
}
