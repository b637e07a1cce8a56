/** A lecturer's own question: choices, or a number that is checked against the solution on the board. */

import { element } from "./dom.js";
import { formatNumber, typedNumber } from "./numbers.js";
import { attempt } from "./refusal.js";

// What a solver gives in place of 0.
const ROUNDING = 1e-6;

export const verdictLine = (right, opening, ...reason) =>
  element(`p.kg-verdict${right ? "" : ".kg-wrong"}`, {}, element("b", {}, ...opening), ...reason);

const plainButton = (content, click) => element("button", { type: "button", click }, content);

/** @param {(text: string) => Node} typeset */
export function ownQuestion(
  board,
  { choices, right, field, tolerance = 0.02, because = "" },
  typeset,
) {
  const task = element("div.kg-task");
  const conclude = (isRight, ...opening) => {
    // The button that was pressed goes, and must not take the keys with it.
    board.root.focus({ preventScroll: true });
    task.replaceChildren(verdictLine(isRight, opening, typeset(because)));
  };
  if (choices?.length) {
    const choose = (index) =>
      index + 1 === right
        ? conclude(true, "Right. ")
        : conclude(false, "Not so. The answer is “", typeset(choices[right - 1]), "”. ");
    task.append(...choices.map((text, index) => plainButton(typeset(text), () => choose(index))));
    return task;
  }

  const remark = element("span", { role: "status" });
  const withAnswer = (use) => () =>
    board.whenAnswered(() => {
      const answer = board.parts.fields?.[field];
      if (answer === undefined) remark.textContent = `This solution has no “${field}”.`;
      else
        attempt(
          () => use(Math.abs(answer) < ROUNDING ** 2 ? 0 : answer),
          (cause) => (remark.textContent = cause),
        );
    });
  const judge = withAnswer((answer) => {
    const typed = typedNumber(box.value);
    if (Math.abs(typed - answer) <= (typed ? tolerance * Math.abs(answer) : ROUNDING))
      conclude(true, `Right: ${formatNumber(answer)}. `);
    else remark.replaceChildren(verdictLine(false, [`Not ${formatNumber(typed)}. Try again.`]));
  });
  const check = () => {
    // Ready for the next try, which replaces this one. A right answer takes the box away.
    box.focus({ preventScroll: true });
    box.select();
    judge();
  };
  const keydown = (event) => {
    if (event.key !== "Enter") return;
    // In a presentation, Enter would otherwise leave the box.
    event.stopPropagation();
    check();
  };
  const box = element("input.kg-typed", { type: "text", "aria-label": "Your answer", keydown });
  task.append(
    box,
    plainButton("Check", check),
    plainButton(
      "Show the answer",
      withAnswer((answer) => conclude(true, `It is ${formatNumber(answer)}. `)),
    ),
    remark,
  );
  return task;
}
