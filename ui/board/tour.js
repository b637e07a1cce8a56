/** Stepping through scenes: a lesson's guided steps, or a lecture. The user's own work waits. */

import { asRich, button, element, focusedNear, richText } from "./dom.js";
import { ownQuestion, verdictLine } from "./question.js";
import { attempt } from "./refusal.js";
import { stagedScene } from "./slide.js";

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
    /** How many of the slide's layers have been. */
    this.revealed = 0;
    /** A lecture's texts with maths, as the server has set them. */
    this.typeset = {};
  }

  get active() {
    return this.slides !== null;
  }

  get slide() {
    return this.slides?.[this.index];
  }

  get atGuidesEnd() {
    return this.kind === "guide" && this.index === this.slides.length - 1;
  }

  /** The step whose task the server is to judge. */
  get judged() {
    return this.slide?.task ? this.index : undefined;
  }

  /** The keys of the controls that the step asks for. */
  get uses() {
    return this.slide?.uses ?? [];
  }

  /** Whether a prediction is still to be made. */
  get asking() {
    return this.slide?.task === "predict" && this.guess === null;
  }

  /** Whether a prediction has been made, and not yet judged. */
  get awaiting() {
    return this.slide?.task === "predict" && this.guess !== null && !this.verdict;
  }

  /** The slide's lesson, if the page around the board shows another. */
  get awaitedLesson() {
    const { card, presenting } = this.board;
    const lesson = this.slide?.scene.lesson;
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

  /** The user's own, unless other slides are given. */
  lecture(index = 0, others = null) {
    const slides = others ?? this.board.work.lecture.slides;
    this.others = others;
    return this.#withTypesetTexts(slides, () => this.#start("lecture", slides, index));
  }

  /** The user's lecture has been edited while on show. The board stays as it is, unless its slide has another scene. */
  followLecture() {
    const { slides } = this.board.work.lecture;
    if (!slides.length) return this.leave();
    const index = slides.findIndex(({ key }) => key === this.slide.key);
    const stays =
      index >= 0 &&
      JSON.stringify(stagedScene(slides[index])) === JSON.stringify(stagedScene(this.slide));
    return stays
      ? this.#withTypesetTexts(slides, () => this.#takeUp(slides, index))
      : this.lecture(Math.max(0, index));
  }

  /** Show the slides at once, and their formulas when the server has set them. */
  async #withTypesetTexts(slides, show) {
    const texts = slides
      .flatMap(({ text, question }) => [text, question?.because, ...(question?.choices ?? [])])
      .filter((text) => text?.includes("$"));
    this.typeset = Object.fromEntries(texts.map((text) => [text, []]));
    show();
    if (!texts.length) return;
    let typeset = {};
    // Without a server, the formulas stand as they were typed.
    await attempt(
      async () => ({ typeset } = await this.board.channel.call("typeset", { texts })),
      () => {},
    );
    if (this.slides !== slides) return;
    Object.assign(this, { typeset, question: null });
    this.#show();
  }

  #takeUp(slides, index) {
    Object.assign(this, {
      slides,
      index,
      question: null,
      revealed: Math.min(this.revealed, slides[index].reveal?.length ?? 0),
    });
    this.#show();
    this.board.tell("change");
    this.board.restage();
    this.board.refresh();
  }

  #start(kind, slides, index) {
    if (!slides[index]) return;
    Object.assign(this, { kind, slides });
    this.go(index, false, {});
  }

  step(by) {
    if (!this.active) return by > 0 && this.guide();
    const revealed = this.revealed + by;
    if (revealed < 0 || revealed > (this.slide.reveal?.length ?? 0))
      return this.go(this.index + by, by < 0);
    this.revealed = revealed;
    this.#show();
    this.board.restage();
    this.board.refresh();
  }

  /** @param {Record<string, any>} left The settings as the student left them in the step before. */
  go(index, fromBehind = false, left = this.board.store.scene.settings) {
    const slide = this.slides[index];
    if (!slide) return;
    Object.assign(this, {
      index,
      verdict: null,
      strayEdit: "",
      guess: null,
      question: null,
      revealed: (fromBehind && slide.reveal?.length) || 0,
    });
    this.#show();
    this.board.pen.wipe();
    const scene = stagedScene(slide);
    const kept = (slide.keeps ?? []).map((name) => [name, left[name] ?? scene.settings[name]]);
    this.board.work.showStep(this.kind, slide.key ?? `${this.kind} ${scene.lesson} ${index}`, {
      ...scene,
      settings: { ...scene.settings, ...Object.fromEntries(kept) },
    });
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

  drop() {
    this.kind = this.slides = this.nextLesson = null;
    this.element.hidden = true;
  }

  leave() {
    if (!this.active) return;
    const { board, kind } = this;
    const hadFocus = this.element.contains(focusedNear(this.element));
    this.drop();
    board.work.endDetour();
    // Otherwise the next key would start the guide of whichever lesson the page is on.
    if (kind === "lecture") board.presenting.toggle(false);
    if (hadFocus) board.toolbar.tools.guide.focus({ preventScroll: true });
  }

  finish() {
    const { kind, board } = this;
    this.leave();
    if (kind !== "guide") return;
    board.host.storage.set(finishedKey(board.card.name), true);
    board.header.recap().focus();
  }

  /** What the server says of the task: that it is done, or what keeps it from being judged. */
  hear({ verdict, strayEdit }) {
    const judged = verdict !== undefined || strayEdit !== undefined;
    if (!judged || (this.verdict && !this.verdict.follows)) return;
    const before = JSON.stringify([this.verdict, this.strayEdit]);
    if (this.verdict) this.verdict = verdict ?? { ...this.verdict, because: [] };
    else Object.assign(this, { verdict: verdict ?? null, strayEdit: strayEdit ?? "" });
    if (JSON.stringify([this.verdict, this.strayEdit]) !== before) this.#show();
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
      const opening = wrong
        ? ["Not so. The answer is “", richText(choices[verdict.outcome]), "”. "]
        : [shown ? "Like this. " : "Right. "];
      return [verdictLine(!wrong, opening, richText(verdict.because))];
    }
    if (this.awaiting)
      return [element("p", {}, "You say “", richText(choices[guess]), "”. Working it out…")];
    const choice = (content, index) =>
      element("button", { type: "button", click: () => this.#reveal(index) }, content);
    if (this.strayEdit) {
      const restore = element(
        "button",
        { type: "button", click: () => this.board.command({ restore: true }) },
        "Put the points back",
      );
      return [element("p", {}, this.strayEdit), restore];
    }
    if (task === "do") return [choice("Show me", 0)];
    return task ? choices.map((text, index) => choice(richText(text), index)) : [];
  }

  #show() {
    const { slides, slide, index, revealed, board } = this;
    const hadFocus = this.element.contains(focusedNear(this.element));
    const last = index === slides.length - 1 && revealed === (slide.reveal?.length ?? 0);
    const back = button("Back", "Back one step", () => this.step(-1));
    const next = last
      ? button("Finish", "Finish", () => this.finish())
      : button("Next", "Next step", () => this.step(1));
    back.disabled = index === 0 && revealed === 0;
    // A recording has nothing to go back to.
    next.disabled = last && Boolean(board.host.admit);
    next.classList.add("kg-inviting");
    this.said ??= element("div.kg-tour-text", { "aria-live": "polite" });
    const typeset = (text) =>
      richText(Object.hasOwn(this.typeset, text) ? this.typeset[text] : asRich(text));
    const text =
      this.kind === "guide"
        ? richText(slide.text)
        : typeof slide.text === "string"
          ? typeset(slide.text)
          : slide.caption;
    if (slide.question) this.question ??= ownQuestion(board, slide.question, typeset);
    this.said.replaceChildren(
      element("p", {}, text),
      this.question ?? element("div.kg-task", {}, ...this.#task(slide)),
    );
    const count = element("span", {}, `${index + 1} / ${slides.length}`);
    this.element.replaceChildren(this.said, element("div.kg-group", {}, back, count, next));
    this.element.hidden = false;
    if (hadFocus) next.focus({ preventScroll: true });
  }
}
