/** A term's line from the glossary, while the term is pointed at or in focus. Its marks light up. */

import { element, float, plainText, richText } from "./dom.js";

const EDGE = 8;
const NONE = [];
// As ui/server/markdown.py writes the terms in an explanation.
const TERM_LINKS = 'a[href^="#term-"]';

export class Glossary {
  constructor(board) {
    Object.assign(this, { board, anchor: null, layers: NONE });
    this.element = element("div.kg-definition", { role: "tooltip", popover: "manual" });
    this.#listen(board.root, ".kg-term", (anchor) => anchor.dataset.term);
  }

  /** A host may have terms of its own, in text beside the board. */
  listenToLinks(parent) {
    this.#listen(parent, TERM_LINKS, ({ hash }) => decodeURIComponent(hash.replace("#term-", "")));
    parent.addEventListener(
      "click",
      (event) => event.target.closest(TERM_LINKS) && event.preventDefault(),
      true,
    );
  }

  #listen(parent, selector, nameOf) {
    const open = ({ target }) => {
      const anchor = target.closest?.(selector);
      if (anchor) this.#open(anchor, this.board.card.glossary[nameOf(anchor)]);
    };
    const close = ({ target, pointerType }) =>
      pointerType !== "touch" && this.anchor?.contains(target) && this.#open(null);
    for (const type of ["pointerover", "focusin"]) parent.addEventListener(type, open);
    for (const type of ["pointerout", "focusout"]) parent.addEventListener(type, close);
    parent.addEventListener(
      "pointerdown",
      ({ target }) => this.anchor && !this.anchor.contains(target) && this.#open(null),
      true,
    );
    parent.addEventListener(
      "keydown",
      ({ key }) => key === "Escape" && this.anchor && this.#open(null),
      true,
    );
    parent.addEventListener("scroll", () => this.anchor && this.#place(), true);
  }

  /** Whether a mark is one that the open term names. Null if the picture has none to light. */
  get lights() {
    const { layers } = this;
    if (!layers.length) return null;
    const named = (mark) => layers.includes(mark.layer);
    return [...this.board.stage.panels.values()].some(({ drawn }) => drawn.some(named))
      ? named
      : null;
  }

  show() {
    if (this.anchor && !this.anchor.isConnected) this.#open(null);
  }

  #open(anchor, term) {
    const { board } = this;
    // A lecture's slide may be of another lesson than the card's, in which a symbol means another thing.
    const known = term && board.lesson.name === board.card.name;
    Object.assign(this, { anchor: known ? anchor : null, layers: known ? term.layers : NONE });
    float(this.element, known);
    board.refresh();
    if (!known) return;
    this.element.replaceChildren(
      element("b", {}, richText(term.name)),
      element("p", {}, richText(term.says)),
    );
    board.report.announce(plainText(term.says));
    this.#place();
  }

  #place() {
    const [{ left, top, bottom }, { offsetWidth, offsetHeight, style }] = [
      this.anchor.getBoundingClientRect(),
      this.element,
    ];
    // Above the word, where it hides neither the picture nor the lines still to be read.
    const above = top - offsetHeight - EDGE / 2;
    style.left = `${Math.max(EDGE, Math.min(left, innerWidth - offsetWidth - EDGE))}px`;
    style.top = `${above > 0 ? above : bottom + EDGE / 2}px`;
  }
}
