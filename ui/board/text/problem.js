/** The lesson's problem beside its picture, with each term in the colour of its marks. */

/** @import { Answer } from "../server/answer.js" */
/** @import { Parts, Rich } from "../server/wire.js" */

import { element, richText, setHidden, updateChildren } from "../common/dom.js";

/** @param {[text: Rich, colour: string]} term */
const colouredTerm = ([text, colour]) =>
  element("span", { style: `color: var(--kg-${colour})` }, richText(text));

export class Problem {
  element = element("div.kg-problem", { hidden: "", role: "group", "aria-label": "The problem" });
  /** @type {Parts["problem"]} */
  #shown;
  #answer;

  /** @param {Answer} answer */
  constructor(answer) {
    this.#answer = answer;
  }

  show() {
    const { problem } = this.#answer.parts;
    setHidden(this.element, !problem?.length);
    this.element.classList.toggle("kg-late", this.#answer.late);
    if (problem === this.#shown) return;
    this.#shown = problem;
    const cells = (problem ?? []).flatMap(([lead, terms]) => [
      element("span.kg-note", {}, richText(lead)),
      element("span", {}, ...terms.map(colouredTerm)),
    ]);
    updateChildren(this.element, cells);
  }
}
