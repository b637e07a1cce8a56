/** The numbers beside the picture: those that matter, the rest, and the certificate. */

import { element, richText } from "./dom.js";
import { Fold } from "./fold.js";

const rowsOf = (pairs) =>
  pairs.map(([name, value]) =>
    element("div", {}, element("dt", {}, richText(name)), element("dd", {}, richText(value))),
  );

export class Readouts {
  constructor(board) {
    Object.assign(this, { board, shown: {} });
    [this.numbers, this.bounds] = [element("dl"), element("dl")];
    this.certificate = element(
      "div",
      {},
      element("p.kg-note", {}, "No solution can beat the dual value, and this one meets it."),
      this.bounds,
    );
    this.more = new Fold(board, "numbers", ["More numbers", "Fewer numbers"]);
    this.checked = new Fold(board, "checked", ["checked", "checked"]);
    const folds = element("div.kg-row", {}, this.more.element, this.checked.element);
    this.element = element("div.kg-readouts", {}, this.numbers, folds, this.certificate);
  }

  show() {
    const { parts, late } = this.board;
    const { readouts = [], certificate = [], prominent } = parts;
    if (readouts !== this.shown.readouts) this.numbers.replaceChildren(...rowsOf(readouts));
    if (certificate !== this.shown.certificate) this.bounds.replaceChildren(...rowsOf(certificate));
    this.shown = { readouts, certificate };
    [...this.numbers.children].forEach(
      (row, index) => (row.hidden = index >= prominent && !this.more.open),
    );
    this.more.show(readouts.length > prominent);
    this.checked.show(certificate.length > 0);
    this.certificate.hidden = !(certificate.length && this.checked.open);
    this.element.classList.toggle("kg-late", late);
  }
}
