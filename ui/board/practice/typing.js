/** Boxes for numbers and equations, and keys for the signs that a keyboard hides or lacks. */

/** @import { Attributes } from "../common/dom.js" */

import { element } from "../common/dom.js";

const MOST_LETTERS = 100;
/** @type {Record<string, string>} */
const NAMES = { "−": "minus", "/": "divided by", "√": "square root", "=": "equals" };

/**
 * It asks for the whole keyboard, since a phone's keypad for numbers has no / and may have no −.
 * @param {string | undefined} text
 * @param {Attributes} attributes
 */
export const mathsBox = (text, attributes) =>
  element("input", {
    type: "text",
    value: text ?? "",
    maxlength: MOST_LETTERS,
    autocomplete: "off",
    autocapitalize: "off",
    autocorrect: "off",
    spellcheck: false,
    ...attributes,
  });

/**
 * Each key types into the box that last had the focus. A keyboard passes them by.
 * @param {HTMLInputElement[]} boxes
 * @param {string[]} signs
 */
export function mathsKeys(boxes, signs) {
  let [box] = boxes;
  for (const each of boxes) each.addEventListener("focus", () => (box = each));
  const keys = signs.map((sign) => {
    const click = () => {
      box.focus();
      box.setRangeText(sign, box.selectionStart ?? 0, box.selectionEnd ?? 0, "end");
      box.dispatchEvent(new Event("input"));
    };
    const named = { type: "button", tabindex: -1, "aria-label": `Type ${NAMES[sign]}` };
    // The box keeps the focus, and so a phone keeps its keyboard.
    return element("button", { ...named, click, mousedown: (e) => e.preventDefault() }, sign);
  });
  return element("div.kg-signs", {}, ...keys);
}
