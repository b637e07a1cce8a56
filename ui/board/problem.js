/** The lesson's problem beside its picture, with each term in the colour of its marks. */

import { element, richText } from "./dom.js";

export class Problem {
  constructor(board) {
    this.board = board;
    this.element = element("div.kg-problem", {
      hidden: "",
      role: "group",
      "aria-label": "The problem",
    });
  }

  show() {
    const { parts, late } = this.board;
    const { problem = [] } = parts;
    this.element.hidden = !problem.length;
    this.element.classList.toggle("kg-late", late);
    if (problem === this.shown) return;
    this.shown = problem;
    const term = ([text, colour]) =>
      element("span", { style: `color: var(--kg-${colour})` }, richText(text));
    this.element.replaceChildren(
      ...problem.flatMap(([lead, terms]) => [
        element("span.kg-note", {}, richText(lead)),
        element("span", {}, ...terms.map(term)),
      ]),
    );
  }
}
