/** A tour's banner above the picture: the step's text, its task or question, and Back and Next. */

/** @import { Rich } from "../server/wire.js" */
/** @import { QuestionNeeds } from "./question.js" */
/** @import { TourSlide } from "./slides.js" */
/** @import { Task } from "./task.js" */

import { asRich, button, element, holdsFocus, plainButton, richText } from "../common/dom.js";
import { ownQuestion, verdictLine } from "./question.js";

/**
 * @typedef {object} BannerNeeds
 * @property {Task} task
 * @property {QuestionNeeds} forQuestions
 * @property {boolean} canFinish A recording has nothing to go back to.
 * @property {(by: number) => void} step
 * @property {() => void} finish
 * @property {(choice: number) => void} guess
 * @property {() => void} restorePoints
 */

export class Banner {
  element = element("section.kg-tour", { hidden: "", "aria-label": "Steps" });
  #text = element("div.kg-tour-text", { "aria-live": "polite" });
  /**
   * The slide's own question, which keeps what was answered.
   * @type {HTMLElement | null}
   */
  #question = null;
  #needs;

  /** @param {BannerNeeds} needs */
  constructor(needs) {
    this.#needs = needs;
  }

  get hasFocus() {
    return holdsFocus(this.element);
  }

  hide() {
    this.element.hidden = true;
  }

  /** The next `show` asks the slide's question anew. */
  forgetQuestion() {
    this.#question = null;
  }

  /**
   * @param {TourSlide} slide
   * @param {Record<string, Rich>} typesetTexts
   * @param {{index: number, count: number, atStart: boolean, atEnd: boolean}} place
   */
  show(slide, typesetTexts, { index, count, atStart, atEnd }) {
    const { forQuestions, canFinish, step, finish } = this.#needs;
    const hadFocus = this.hasFocus;
    /** @param {string} text */
    const typeset = (text) =>
      richText(Object.hasOwn(typesetTexts, text) ? typesetTexts[text] : asRich(text));
    if (slide.question) this.#question ??= ownQuestion(slide.question, typeset, forQuestions);
    this.#text.replaceChildren(
      element("p", {}, textOf(slide, typeset)),
      this.#question ?? element("div.kg-task", {}, ...this.#taskLines(slide)),
    );

    const back = button("Back", "Back one step", () => step(-1));
    back.disabled = atStart;
    const next = atEnd
      ? button("Finish", "Finish", finish)
      : button("Next", "Next step", () => step(1));
    next.disabled = atEnd && !canFinish;
    next.classList.add("kg-inviting");
    const position = element("span", {}, `${index + 1} / ${count}`);
    this.element.replaceChildren(this.#text, element("div.kg-group", {}, back, position, next));
    this.element.hidden = false;
    if (hadFocus) next.focus({ preventScroll: true });
  }

  /**
   * On a phone the banner stays at the top of the screen. Bring the picture under it.
   * @param {HTMLElement} picture
   */
  scrollTo(picture) {
    const { position, top } = getComputedStyle(this.element);
    if (position !== "sticky") return;
    picture.style.scrollMarginTop = `calc(${top} + ${this.element.offsetHeight}px)`;
    picture.scrollIntoView();
  }

  /** @param {TourSlide} slide */
  #taskLines({ choices = [] }) {
    const { task, guess, restorePoints } = this.#needs;
    if (task.verdict) {
      const { because, outcome = 0 } = task.verdict;
      if (task.kind === "predict" && task.guess !== outcome) {
        const opening = ["Not so. The answer is “", richText(choices[outcome]), "”. "];
        return [verdictLine(false, opening, richText(because))];
      }
      const wasShown = task.kind === "do" && task.guess !== null;
      return [verdictLine(true, [wasShown ? "Like this. " : "Right. "], richText(because))];
    }
    if (task.kind === "predict" && task.guess !== null)
      return [element("p", {}, "You say “", richText(choices[task.guess]), "”. Working it out…")];
    if (task.strayEdit)
      return [element("p", {}, task.strayEdit), plainButton("Put the points back", restorePoints)];
    if (task.kind === "do") return [plainButton("Show me", () => guess(0))];
    return choices.map((text, index) => plainButton(richText(text), () => guess(index)));
  }
}

/**
 * A guide's text comes typeset. A lecture's is as its author typed it.
 * @param {TourSlide} slide
 * @param {(text: string) => Node} typeset
 */
function textOf({ text, caption = "" }, typeset) {
  if (Array.isArray(text)) return richText(text);
  return typeof text === "string" ? typeset(text) : caption;
}
