/** A term's line from the glossary, while the term is pointed at or in focus. Its marks light up. */

/** @import { MarkTest } from "../picture/panel.js" */
/** @import { Stage } from "../picture/stage.js" */
/** @import { LessonCard } from "../server/cards.js" */
/** @import { Store } from "../state/store.js" */
/** @import { Report } from "./report.js" */

import { closestTo, element, float, plainText, richText } from "../common/dom.js";

/**
 * @typedef {object} GlossaryNeeds
 * @property {HTMLElement} root
 * @property {Pick<Store, "lesson">} store
 * @property {Pick<Stage, "draws">} stage
 * @property {Pick<Report, "announce">} report
 * @property {() => LessonCard} card
 * @property {() => void} refresh
 */

// In pixels.
const EDGE = 8;
/**
 * Always the same list, so that panels see no change.
 * @type {string[]}
 */
const NO_LAYERS = [];
// As ui/server/markdown.py writes the terms in an explanation.
const TERM_PREFIX = "#term-";
const TERM_LINKS = `a[href^="${TERM_PREFIX}"]`;

export class Glossary {
  element = element("div.kg-definition", { role: "tooltip", popover: "manual" });
  /** Those that the open term names. */
  layers = NO_LAYERS;
  /**
   * The word whose term is open.
   * @type {HTMLElement | null}
   */
  #anchor = null;
  #needs;

  /** @param {GlossaryNeeds} needs */
  constructor(needs) {
    this.#needs = needs;
    this.#listen(needs.root, ".kg-term", (anchor) => anchor.dataset.term ?? "");
  }

  /**
   * A host may have terms of its own, in text beside the board.
   * @param {GlobalEventHandlers} parent
   */
  listenToLinks(parent) {
    this.#listen(parent, TERM_LINKS, (link) =>
      decodeURIComponent(link.getAttribute("href")?.slice(TERM_PREFIX.length) ?? ""),
    );
    /** @param {Event} event */
    const stayOnPage = (event) => {
      if (closestTo(event, TERM_LINKS)) event.preventDefault();
    };
    parent.addEventListener("click", stayOnPage, true);
  }

  /**
   * Whether a mark is one that the open term names. Null if the picture has none to light.
   * @returns {MarkTest | null}
   */
  get lights() {
    const { layers } = this;
    /** @type {MarkTest} */
    const isNamed = (mark) => layers.includes(mark.layer);
    return layers.length && this.#needs.stage.draws(isNamed) ? isNamed : null;
  }

  show() {
    if (this.#anchor && !this.#anchor.isConnected) this.#close();
  }

  /**
   * @param {GlobalEventHandlers} parent
   * @param {string} selector Of the words that are terms.
   * @param {(anchor: HTMLElement) => string} nameOf
   */
  #listen(parent, selector, nameOf) {
    /** @param {Event} event */
    const isOnAnchor = ({ target }) => target instanceof Node && this.#anchor?.contains(target);
    /** @param {Event} event */
    const enter = (event) => {
      const anchor = closestTo(event, selector);
      if (anchor) this.#open(anchor, nameOf(anchor));
    };
    /** @param {Event} event */
    const leave = (event) => {
      const byFinger = event instanceof PointerEvent && event.pointerType === "touch";
      if (!byFinger && isOnAnchor(event)) this.#close();
    };
    /** @param {Event} event */
    const press = (event) => {
      if (!isOnAnchor(event)) this.#close();
    };
    /** @param {KeyboardEvent} event */
    const escape = ({ key }) => {
      if (key === "Escape") this.#close();
    };
    parent.addEventListener("pointerover", enter);
    parent.addEventListener("focusin", enter);
    parent.addEventListener("pointerout", leave);
    parent.addEventListener("focusout", leave);
    parent.addEventListener("pointerdown", press, true);
    parent.addEventListener("keydown", escape, true);
    parent.addEventListener("scroll", () => this.#place(), true);
  }

  /**
   * @param {HTMLElement} anchor
   * @param {string} name
   */
  #open(anchor, name) {
    const { store, report, card, refresh } = this.#needs;
    const term = card().glossary[name];
    // A slide may be of another lesson than the page's, in which a symbol means another thing.
    if (!term || store.lesson.name !== card().name) {
      this.#close();
      return;
    }
    this.#anchor = anchor;
    this.layers = term.layers;
    float(this.element, true);
    refresh();
    this.element.replaceChildren(
      element("b", {}, richText(term.name)),
      element("p", {}, richText(term.says)),
    );
    report.announce(plainText(term.says));
    this.#place();
  }

  #close() {
    if (!this.#anchor) return;
    this.#anchor = null;
    this.layers = NO_LAYERS;
    float(this.element, false);
    this.#needs.refresh();
  }

  /** Above the word, where it hides neither the picture nor the lines still to be read. */
  #place() {
    if (!this.#anchor) return;
    const { left, top, bottom } = this.#anchor.getBoundingClientRect();
    const { offsetWidth, offsetHeight, style } = this.element;
    const above = top - offsetHeight - EDGE / 2;
    style.left = `${Math.max(EDGE, Math.min(left, innerWidth - offsetWidth - EDGE))}px`;
    style.top = `${above > 0 ? above : bottom + EDGE / 2}px`;
  }
}
