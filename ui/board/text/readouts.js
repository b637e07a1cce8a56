/** The numbers beside the picture: those that matter, the rest, and the certificate. */

/** @import { NewFold } from "../common/fold.js" */
/** @import { Answer } from "../server/answer.js" */
/** @import { Readout } from "../server/wire.js" */

import { element, richText, setHidden, updateChildren } from "../common/dom.js";
import { Inputs } from "../picture/panel.js";

/** A list of names and values. */
class ReadoutList {
  element = element("dl");
  #inputs = new Inputs();

  /**
   * @param {Readout[]} readouts
   * @param {number} inSight How many of them, from the top.
   */
  show(readouts, inSight = Infinity) {
    if (!this.#inputs.changedTo([readouts, inSight])) return;
    const rows = readouts.map(([name, value], index) =>
      element(
        "div",
        index < inSight ? {} : { hidden: "" },
        element("dt", {}, richText(name)),
        element("dd", {}, richText(value)),
      ),
    );
    updateChildren(this.element, rows);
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
    this.#numbers.show(readouts, this.#more.open ? Infinity : prominent);
    this.#bounds.show(certificate);
    this.#more.show(readouts.length > prominent);
    this.#checked.show(certificate.length > 0);
    setHidden(this.#certificate, !(certificate.length && this.#checked.open));
    this.element.classList.toggle("kg-late", this.#answer.late);
  }
}
