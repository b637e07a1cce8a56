/** The numbers beside the picture: those that matter, the rest, and the certificate. */

/** @import { NewFold } from "../common/fold.js" */
/** @import { Answer } from "../server/answer.js" */
/** @import { Readout } from "../server/wire.js" */

import { element, richText } from "../common/dom.js";

/** A list of names and values, which is built again only for other read-outs. */
class ReadoutList {
  element = element("dl");
  /** @type {HTMLElement[]} */
  rows = [];
  /** @type {Readout[]} */
  #shown = [];

  /** @param {Readout[]} readouts */
  show(readouts) {
    if (readouts === this.#shown) return;
    this.#shown = readouts;
    this.rows = readouts.map(([name, value]) =>
      element("div", {}, element("dt", {}, richText(name)), element("dd", {}, richText(value))),
    );
    this.element.replaceChildren(...this.rows);
  }
}

export class Readouts {
  #numbers = new ReadoutList();
  #bounds = new ReadoutList();
  #certificate = element(
    "div",
    {},
    element("p.kg-note", {}, "No solution can beat the dual value, and this one meets it."),
    this.#bounds.element,
  );
  #answer;
  #more;
  #checked;

  /** @param {{answer: Answer, newFold: NewFold}} needs */
  constructor({ answer, newFold }) {
    this.#answer = answer;
    this.#more = newFold("numbers", ["More numbers", "Fewer numbers"]);
    this.#checked = newFold("checked", ["checked", "checked"]);
    const folds = element("div.kg-row", {}, this.#more.element, this.#checked.element);
    this.element = element("div.kg-readouts", {}, this.#numbers.element, folds, this.#certificate);
  }

  show() {
    const { readouts = [], certificate = [], prominent = Infinity } = this.#answer.parts;
    this.#numbers.show(readouts);
    this.#bounds.show(certificate);
    for (const [index, row] of this.#numbers.rows.entries())
      row.hidden = index >= prominent && !this.#more.open;
    this.#more.show(readouts.length > prominent);
    this.#checked.show(certificate.length > 0);
    this.#certificate.hidden = !(certificate.length && this.#checked.open);
    this.element.classList.toggle("kg-late", this.#answer.late);
  }
}
