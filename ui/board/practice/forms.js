/** The ways to answer a question: by points, a line, numbers or a choice. */

/** @import { Mark } from "../server/wire.js" */
/** @import { Figure, Overlay } from "./figure.js" */
/** @import { Attempt, Page, Question } from "./types.js" */

import { element, typeset } from "../common/dom.js";
import { lineForm } from "./line-form.js";
import { mathsBox, mathsKeys } from "./typing.js";

const CHOOSE = "Click or tap them in the picture.";
const CHOOSE_ORIGINALS =
  "Each point P has a copy U in Up, and a copy D in Down. If a copy is needed, click or tap its P.";

/**
 * @typedef {object} FormNeeds
 * @property {Page} page
 * @property {Attempt} draft
 * @property {Figure} figure
 * @property {(draft: Attempt) => void} changed
 * @property {() => Attempt | null} judged The attempt that the picture shows.
 * @property {(attempt: Attempt) => void} check
 */

/**
 * @typedef {object} Form
 * @property {HTMLElement[]} parts
 * @property {Overlay} [overlay]
 * @property {HTMLElement} [first] Where the focus begins.
 * @property {() => Attempt} [value] A form without one checks itself.
 */

/**
 * It ignores the second half of a double click, which was meant for the button that stood there before.
 * @type {(label: string, act: () => void) => HTMLButtonElement}
 */
export const stepButton = (label, act) =>
  element("button", { type: "button", click: ({ detail }) => detail > 1 || act() }, label);

/** @type {(question: Question, needs: FormNeeds) => Form} */
export function formFor(question, needs) {
  if (question.form === "rows") return rowsForm(question.hasCopies, needs);
  if (question.form === "line") return lineForm(question.example, needs);
  if (question.form === "numbers") return numbersForm(question.blanks, needs);
  return choiceForm(question.options, needs);
}

/** @type {(hasCopies: boolean, needs: FormNeeds) => Form} */
function rowsForm(hasCopies, { page: { points, picture }, draft, changed }) {
  const chosen = new Set(draft.rows);
  const value = () => ({ rows: [...chosen].sort((one, other) => one - other) });
  const said = element("span");
  const buttons = points.map((place, row) =>
    element("button.kg-pick", {
      type: "button",
      "aria-label": `Point ${row + 1}, at ${picture.equal ? place.join(", ") : place[0]}`,
      click: () => {
        if (!chosen.delete(row)) chosen.add(row);
        show();
        changed(value());
      },
    }),
  );
  function show() {
    buttons.forEach((each, row) => each.setAttribute("aria-pressed", String(chosen.has(row))));
    const numbers = value().rows.map((row) => row + 1);
    said.textContent = numbers.length ? `You have chosen ${numbers.join(",\u00a0")}.` : "";
  }
  /** @returns {Mark} */
  function rings() {
    const at = value().rows.flatMap((row) => points[row]);
    return { kind: "points", look: "query", layer: "chosen", of: null, ids: null, at };
  }
  show();
  return {
    parts: [element("p.kg-how", {}, `${hasCopies ? CHOOSE_ORIGINALS : CHOOSE} `, said)],
    overlay: { buttons, places: () => points, marks: (judged) => [...judged, rings()] },
    first: buttons[0],
    value,
  };
}

/** @type {(blanks: [string, string][][], needs: FormNeeds) => Form} */
function numbersForm(blanks, { draft, changed }) {
  /** @type {HTMLInputElement[]} */
  const boxes = [];
  const value = () => ({ numbers: boxes.map((box) => box.value) });
  /** @param {[string, string]} blank */
  const labelled = ([label, name]) => {
    const attributes = { "aria-label": name.replaceAll("_", ""), input: () => changed(value()) };
    const box = mathsBox(draft.numbers?.[boxes.length], attributes);
    boxes.push(box);
    return element("label", {}, typeset("span", `${label} =`), box);
  };
  const lines = blanks.map((line) => element("div.kg-blanks", {}, ...line.map(labelled)));
  const keys = mathsKeys(boxes, ["−", "/", "√"]);
  keys.append(element("span.kg-how", {}, "such as −3/4, 2/sqrt(7) or 0.756"));
  // On a phone, the focus would bring up the keyboard over a question that has not been read.
  const first = matchMedia("(pointer: fine)").matches ? boxes[0] : undefined;
  return { parts: [...lines, keys], first, value };
}

/** @type {(options: string[], needs: FormNeeds) => Form} */
function choiceForm(options, { check }) {
  const buttons = options.map((option, choice) => stepButton(option, () => check({ choice })));
  return { parts: [element("div.kg-actions", {}, ...buttons)] };
}
