/**
 * A tour's banner above the picture: the step's text, its task or question, and Back and Next.
 * A slide of text alone is a banner that fills the board.
 */

/** @import { QuestionNeeds } from "./question.js" */
/** @import { TourSlide } from "./slides.js" */
/** @import { Task } from "./task.js" */

import { button, element, holdsFocus, plainButton, richText } from "../common/dom.js";
import { ownQuestion, verdictLine } from "./question.js";
import { linesOf, textPage } from "./text-slide.js";

const UNNOTICED_PX = 4;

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

  /** The next `show` starts at the top, and asks the slide's question anew. */
  forgetQuestion() {
    this.#question = null;
    this.#text.scrollTop = 0;
  }

  /**
   * @param {TourSlide} slide
   * @param {(text: string) => Node} typeset
   * @param {{index: number, count: number, revealed: number, atStart: boolean, atEnd: boolean}} place
   */
  show(slide, typeset, { index, count, revealed, atStart, atEnd }) {
    const { forQuestions, canFinish, step, finish } = this.#needs;
    const hadFocus = this.hasFocus;
    const { scrollTop } = this.#text;
    if (slide.question) this.#question ??= ownQuestion(slide.question, typeset, forQuestions);
    this.element.classList.toggle("kg-text-slide", !slide.scene);
    if (slide.scene)
      this.#text.replaceChildren(
        element("p", {}, textOf(slide, typeset)),
        this.#question ?? element("div.kg-task", {}, ...this.#taskLines(slide)),
      );
    else this.#text.replaceChildren(this.#page(slide, typeset, revealed));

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
    this.#text.scrollTop = scrollTop;
    if (hadFocus) next.focus({ preventScroll: true });
  }

  /**
   * Scroll towards the end of what a text has revealed, since a clicker cannot.
   * @returns {boolean} Whether there was more to see.
   */
  scrollOn() {
    const box = this.#text;
    const last = [...box.querySelectorAll(".kg-page :is(h2, p, li, .kg-task)")].findLast(
      (line) => !line.closest(".kg-to-come"),
    );
    if (!last) return false;
    const below = last.getBoundingClientRect().bottom - box.getBoundingClientRect().bottom;
    const before = box.scrollTop;
    if (below > UNNOTICED_PX) box.scrollTop += Math.min(below, 0.8 * box.clientHeight);
    return box.scrollTop > before;
  }

  /**
   * A text's question comes with its last part.
   * @param {TourSlide} slide
   * @param {(text: string) => Node} typeset
   * @param {number} revealed
   */
  #page(slide, typeset, revealed) {
    const lines = linesOf(slide);
    const page = textPage(lines, typeset, revealed);
    if (this.#question) {
      this.#question.classList.toggle("kg-to-come", revealed < (lines.at(-1)?.part ?? 0));
      page.append(this.#question);
    }
    return page;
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
