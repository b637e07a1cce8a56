/** Stepping through scenes: a lesson's guided steps, or a lecture. The user's own work waits. */

import { asRich, button, element, focusedNear, richText } from "./dom.js";
import { newState } from "./store.js";

/** Where the storage notes that a lesson's guide has been followed to its end. */
export const finishedKey = (lesson) => `finished:${lesson}`;

export class Tour {
  constructor(board) {
    this.board = board;
    this.element = element("section.kg-tour", { hidden: "", "aria-label": "Steps" });
    /** @type {"guide" | "lecture" | null} */
    this.kind = null;
    this.slides = null;
    this.index = 0;
  }

  get active() {
    return this.slides !== null;
  }

  /** The step whose task the server is to judge. */
  get judged() {
    return this.slides?.[this.index].task ? this.index : undefined;
  }

  /** The folded controls that the step needs. */
  get uses() {
    return this.slides?.[this.index].uses ?? [];
  }

  /** Whether a prediction is still to be made. */
  get asking() {
    return this.slides?.[this.index].task === "predict" && this.guess === null;
  }

  /** Whether a prediction has been made, and not yet judged. */
  get awaiting() {
    return this.slides?.[this.index].task === "predict" && this.guess !== null && !this.verdict;
  }

  /** The slide's lesson, if the page around the board shows another. */
  get awaitedLesson() {
    const { card, presenting } = this.board;
    const lesson = this.slides?.[this.index].scene.lesson;
    return presenting.on || lesson === card?.name ? undefined : lesson;
  }

  guide(index = 0) {
    this.#start("guide", this.board.card.steps, index);
  }

  /** Go on to another lesson's guide. */
  guideIn(lesson) {
    this.nextLesson = lesson;
    this.board.host.goTo(lesson);
  }

  lecture(index = 0) {
    const { slides } = this.board.work.lecture;
    this.#start("lecture", slides.map(({ caption, scene }) => ({ text: asRich(caption), scene })), index);
  }

  #start(kind, slides, index) {
    if (!slides[index]) return;
    if (!this.active) this.waiting = this.board.store.suspend();
    Object.assign(this, { kind, slides });
    this.go(index);
  }

  step(by) {
    if (this.active) this.go(this.index + by);
    else if (by > 0) this.guide();
  }

  go(index) {
    if (!this.slides[index]) return;
    Object.assign(this, { index, verdict: null, guess: null });
    this.#show();
    this.board.open({ state: newState(this.slides[index].scene, "preset") });
    this.followSlide();
    this.#bringIntoView();
  }

  /** On a phone the step then stays at the top of the screen, with its picture under it. */
  #bringIntoView() {
    const { header, stage } = this.board;
    header.show();
    if (getComputedStyle(this.element).position !== "sticky") return;
    stage.element.style.scrollMarginTop = `calc(${getComputedStyle(this.element).top} + ${this.element.offsetHeight}px)`;
    stage.element.scrollIntoView();
  }

  /** Have the page show the slide's own lesson. */
  followSlide() {
    if (this.awaitedLesson) this.board.host.goTo(this.awaitedLesson);
  }

  /** The page has done so, and this is the user's work in that lesson. */
  arrive(history) {
    this.waiting = history;
    this.board.tell("change");
    this.board.restyle();
  }

  drop() {
    this.kind = this.slides = this.nextLesson = null;
    this.element.hidden = true;
  }

  leave() {
    if (!this.active) return;
    const { board, kind } = this;
    const hadFocus = this.element.contains(focusedNear(this.element));
    this.drop();
    board.open(this.waiting);
    // Otherwise the next key would start the guide of whichever lesson the page is on.
    if (kind === "lecture") board.presenting.toggle(false);
    if (hadFocus) board.toolbar.tools.guide.focus({ preventScroll: true });
  }

  #finish() {
    const { kind, board } = this;
    this.leave();
    if (kind !== "guide") return;
    board.host.storage.set(finishedKey(board.card.name), true);
    board.header.recap().focus();
  }

  judge(verdict) {
    if (this.verdict) return;
    this.verdict = verdict;
    this.#show();
  }

  #reveal(guess) {
    this.guess = guess;
    this.board.command({ reveal: true });
    this.#show();
  }

  #task({ task, choices }) {
    const { verdict, guess } = this;
    if (verdict) {
      const wrong = task === "predict" && guess !== verdict.outcome;
      const shown = task === "do" && guess !== null;
      const opening = wrong ? ["Not so. The answer is “", richText(choices[verdict.outcome]), "”. "] : [shown ? "Like this. " : "Right. "];
      return [element(`p.kg-verdict${wrong ? ".kg-wrong" : ""}`, {}, element("b", {}, ...opening), richText(verdict.because))];
    }
    if (this.awaiting) return [element("p", {}, "You say “", richText(choices[guess]), "”. Working it out…")];
    const choice = (content, index) => element("button", { type: "button", click: () => this.#reveal(index) }, content);
    if (task === "do") return [choice("Show me", 0)];
    return task ? choices.map((text, index) => choice(richText(text), index)) : [];
  }

  #show() {
    const { slides, index } = this;
    const hadFocus = this.element.contains(focusedNear(this.element));
    const last = index === slides.length - 1;
    const back = button("Back", "Back one step", () => this.step(-1));
    const next = last ? button("Finish", "Finish", () => this.#finish()) : button("Next", "Next step", () => this.step(1));
    back.disabled = index === 0;
    next.classList.add("kg-inviting");
    this.said ??= element("div.kg-tour-text", { "aria-live": "polite" });
    this.said.replaceChildren(element("p", {}, richText(slides[index].text)), element("div.kg-task", {}, ...this.#task(slides[index])));
    const count = element("span", {}, `${index + 1} / ${slides.length}`);
    this.element.replaceChildren(this.said, element("div.kg-group", {}, back, count, next));
    this.element.hidden = false;
    if (hadFocus) next.focus({ preventScroll: true });
  }
}
