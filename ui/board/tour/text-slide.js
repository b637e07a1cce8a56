/** A slide of text alone. scenes/text_slide.py reads its lines alike, for a handout. */

/** @import { TourSlide } from "./slides.js" */

import { element } from "../common/dom.js";

/**
 * @typedef {object} TextLine
 * @property {keyof typeof ELEMENTS} kind
 * @property {string} text As it was typed, without a list's dash.
 * @property {number} part How many pauses come before it.
 */

const PAUSE = "---";
const ITEM = "- ";
const FORMULA = /^\$[^$]+\$[.,]?$/;
const ELEMENTS = { heading: "h2", formula: "p.kg-displayed", item: "li", paragraph: "p" };
// A slide with more lines or letters has smaller type.
const FEW_LINES = 7;
const FEW_LETTERS = 480;

/** @param {string} text */
export function textLines(text) {
  /** @type {TextLine[]} */
  const lines = [];
  let part = 0;
  for (const line of text.split("\n").map((each) => each.trim())) {
    if (!line) continue;
    if (line === PAUSE) part = (lines.at(-1)?.part ?? -1) + 1;
    else if (!lines.length) lines.push({ kind: "heading", text: line, part });
    else if (line.startsWith(ITEM))
      lines.push({ kind: "item", text: line.slice(ITEM.length).trim(), part });
    else lines.push({ kind: FORMULA.test(line) ? "formula" : "paragraph", text: line, part });
  }
  return lines;
}

/**
 * None for a slide that has a scene.
 * @param {TourSlide} slide
 */
export const linesOf = ({ scene, text }) => (scene ? [] : textLines(String(text ?? "")));

/**
 * Lines that are still to come keep their room, so that none moves as they are revealed.
 * @param {TextLine[]} lines
 * @param {(text: string) => Node} typeset
 * @param {number} revealed How many pauses have passed.
 */
export function textPage(lines, typeset, revealed = Infinity) {
  const page = element("div.kg-page");
  for (const { kind, text, part } of lines) {
    const line = element(ELEMENTS[kind], {}, typeset(text));
    line.classList.toggle("kg-to-come", part > revealed);
    if (kind === "item" && !page.lastElementChild?.matches("ul")) page.append(element("ul"));
    (kind === "item" ? page.lastElementChild : page)?.append(line);
  }
  const letters = lines.reduce((sum, { text }) => sum + text.length, 0);
  page.classList.toggle("kg-long", lines.length > FEW_LINES || letters > FEW_LETTERS);
  return page;
}
