/** A lecturer's own question: choices, or a number that is checked against the solution on the board. */

/** @import { Answer } from "../server/answer.js" */
/** @import { Question } from "./slides.js" */

import { typedValue } from "../common/arithmetic.js";
import { element, plainButton } from "../common/dom.js";
import { formatNumber } from "../common/numbers.js";
import { attempt } from "../common/refusal.js";

/**
 * @typedef {object} QuestionNeeds
 * @property {Pick<Answer, "parts">} answer
 * @property {(work: () => void) => void} whenAnswered
 * @property {() => void} focusBoard
 */

/** @typedef {(isRight: boolean, ...opening: (Node | string)[]) => void} Conclude */

// What a solver gives in place of 0.
const ROUNDING = 1e-6;

/**
 * @param {boolean} isRight
 * @param {(Node | string)[]} opening In bold.
 * @param {Node[]} reason
 */
export function verdictLine(isRight, opening, ...reason) {
  const line = element("p.kg-verdict", {}, element("b", {}, ...opening), ...reason);
  line.classList.toggle("kg-wrong", !isRight);
  return line;
}

/**
 * @param {Question} question
 * @param {(text: string) => Node} typeset
 * @param {QuestionNeeds} needs
 */
export function ownQuestion(question, typeset, needs) {
  const task = element("div.kg-task");
  /** @type {Conclude} */
  const conclude = (isRight, ...opening) => {
    // The button that was pressed goes, and must not take the keys with it.
    needs.focusBoard();
    task.replaceChildren(verdictLine(isRight, opening, typeset(question.because ?? "")));
  };
  if (question.choices?.length) task.append(...choiceButtons(question, typeset, conclude));
  else task.append(...numberFields(question, needs, conclude));
  return task;
}

/**
 * @param {Question} question
 * @param {(text: string) => Node} typeset
 * @param {Conclude} conclude
 */
function choiceButtons({ choices = [], right = 1 }, typeset, conclude) {
  /** @param {number} index */
  function choose(index) {
    if (index + 1 === right) conclude(true, "Right. ");
    else conclude(false, "Not so. The answer is “", typeset(choices[right - 1]), "”. ");
  }
  return choices.map((text, index) => plainButton(typeset(text), () => choose(index)));
}

/**
 * @param {Question} question
 * @param {QuestionNeeds} needs
 * @param {Conclude} conclude
 */
function numberFields({ field = "", tolerance = 0.02 }, { answer, whenAnswered }, conclude) {
  const box = element("input.kg-own-answer", {
    type: "text",
    "aria-label": "Your answer",
    placeholder: "such as 2/7 or sqrt(7)",
    autocapitalize: "off",
    spellcheck: "false",
  });
  const remark = element("span", { role: "status" });
  /** @param {string} text */
  const say = (text) => (remark.textContent = text);

  /** @param {(solution: number) => void} use */
  function withSolution(use) {
    whenAnswered(() => {
      const solution = answer.parts.fields?.[field];
      if (solution === undefined) say(`This solution has no “${field}”.`);
      else attempt(() => use(Math.abs(solution) < ROUNDING ** 2 ? 0 : solution), say);
    });
  }

  /** @param {number} solution */
  function judge(solution) {
    const typed = typedValue(box.value);
    const allowed = typed === 0 ? ROUNDING : tolerance * Math.abs(solution);
    if (Math.abs(typed - solution) <= allowed) conclude(true, `Right: ${formatNumber(solution)}. `);
    else remark.replaceChildren(verdictLine(false, [`Not ${formatNumber(typed)}. Try again.`]));
  }

  function check() {
    // Ready for the next try, which replaces this one. A right answer takes the box away.
    box.focus({ preventScroll: true });
    box.select();
    withSolution(judge);
  }

  function giveAway() {
    withSolution((solution) => conclude(true, `It is ${formatNumber(solution)}. `));
  }

  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    // In a presentation, Enter would otherwise leave the box.
    event.stopPropagation();
    check();
  });
  return [box, plainButton("Check", check), plainButton("Show the answer", giveAway), remark];
}
