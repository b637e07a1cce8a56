/** Stepping through scenes: a lesson's guided steps, or a lecture. The user's own work waits. */

/** @import { LessonCard } from "../server/cards.js" */
/** @import { Services } from "../server/services.js" */
/** @import { Settings } from "../server/wire.js" */
/** @import { Lecture } from "../state/lecture.js" */
/** @import { Store } from "../state/store.js" */
/** @import { Work } from "../state/work.js" */
/** @import { Banner } from "./banner.js" */
/** @import { Presenting } from "./presenting.js" */
/** @import { Slide, TourKind, TourSlide } from "./slides.js" */
/** @import { Task } from "./task.js" */

import { sameJson } from "../common/json.js";
import { stagedScene } from "./staging.js";
import { linesOf } from "./text-slide.js";
import { typedTexts, Typesetter } from "./typesetter.js";

/**
 * @typedef {object} TourNeeds
 * @property {Pick<Store, "scene">} store
 * @property {Pick<Work, "showStep" | "endDetour">} work
 * @property {Pick<Lecture, "slides">} lecture
 * @property {Presenting} presenting
 * @property {Task} task
 * @property {Banner} banner
 * @property {Services} services
 * @property {() => LessonCard} card Of the page's lesson.
 * @property {(lesson: string) => void} goTo
 * @property {TourListeners} on
 */

/**
 * @typedef {object} TourListeners
 * @property {() => void} opened Another step or slide is on the board.
 * @property {() => void} restaged The slide shows something else of the same scene.
 * @property {() => void} renumbered The slide may have another place in its lecture.
 * @property {() => void} focusLost The banner has gone, and had the focus.
 * @property {() => void} guideFinished
 * @property {() => void} givenLectureFinished
 */

/**
 * Of a text's pauses, or of a scene's layers.
 * @param {TourSlide} slide
 */
const revealCount = (slide) => linesOf(slide).at(-1)?.part ?? slide.reveal?.length ?? 0;

/** @param {TourSlide} slide */
const sceneOf = ({ scene, ...staging }) => scene && stagedScene({ ...staging, scene });

export class Tour {
  /** @type {TourKind | null} */
  kind = null;
  /** @type {TourSlide[]} */
  slides = [];
  index = 0;
  /** How many of the slide's layers, or of its text's further parts, have come into sight. */
  revealed = 0;
  /** Whether the lecture is the user's own, and not one that the host has given. */
  isOwnLecture = false;
  /**
   * The lesson whose guide is to start when the page has come to it.
   * @type {string | null}
   */
  nextLesson = null;
  #typesetter;
  #needs;

  /** @param {TourNeeds} needs */
  constructor(needs) {
    this.#needs = needs;
    this.#typesetter = new Typesetter(needs.services);
  }

  get active() {
    return this.kind !== null;
  }

  /** @returns {TourSlide | undefined} */
  get slide() {
    return this.slides[this.index];
  }

  /** Whether the slide is text alone, and so has no picture. */
  get isOnText() {
    return this.slide !== undefined && !this.slide.scene;
  }

  /** The keys of the controls that the step asks for. */
  get uses() {
    return this.slide?.uses ?? [];
  }

  /** The slide's lesson, if the page around the board shows another. */
  get awaitedLesson() {
    const { card, presenting } = this.#needs;
    if (!this.slide?.scene || presenting.on) return undefined;
    const { lesson } = this.slide.scene;
    return lesson === card().name ? undefined : lesson;
  }

  guide(index = 0) {
    this.#start("guide", this.#needs.card().steps, index);
  }

  /**
   * Go on to another lesson's guide.
   * @param {string} lesson
   */
  guideIn(lesson) {
    this.nextLesson = lesson;
    this.#needs.goTo(lesson);
  }

  /** @param {Slide[] | null} given Without them, it is the user's own lecture. */
  lecture(index = 0, given = null) {
    const slides = given ?? this.#needs.lecture.slides;
    this.isOwnLecture = !given;
    return this.#withTypesetTexts(slides, () => this.#start("lecture", slides, index));
  }

  /** Take up edits of the lecture on show. The board stays as it is, unless its slide has another scene. */
  followLecture() {
    const { slides } = this.#needs.lecture;
    const shown = this.slide;
    if (!shown || !slides.length) {
      this.leave();
      return;
    }
    const index = slides.findIndex(({ key }) => key === shown.key);
    if (index >= 0 && sameJson(sceneOf(slides[index]), sceneOf(shown)))
      this.#withTypesetTexts(slides, () => this.#takeUp(slides, index));
    else this.lecture(Math.max(0, index));
  }

  /**
   * Forward or back: through the slide's layers, and then to the next slide.
   * @param {number} by 1 or −1.
   */
  step(by) {
    if (!this.slide) {
      if (by > 0) this.guide();
      return;
    }
    const { banner } = this.#needs;
    if (by > 0 && banner.scrollOn()) return;
    const revealed = this.revealed + by;
    if (revealed < 0 || revealed > revealCount(this.slide)) {
      this.go(this.index + by, by < 0);
      return;
    }
    this.revealed = revealed;
    this.show();
    banner.scrollOn();
    this.#needs.on.restaged();
  }

  /**
   * @param {number} index
   * @param {boolean} backwards Whether it is reached from the next slide, and so has all revealed.
   * @param {Settings} left The settings as the student left them in the step before.
   */
  go(index, backwards = false, left = this.#needs.store.scene.settings) {
    const { work, task, banner, card, on } = this.#needs;
    const { kind } = this;
    const slide = this.slides[index];
    if (!kind || !slide) return;
    this.index = index;
    this.revealed = backwards ? revealCount(slide) : 0;
    task.begin(slide.task, index);
    banner.forgetQuestion();
    this.show();
    // Behind a text, the lesson's own scene stands in, so that no key reaches the user's work.
    const scene = sceneOf(slide) ?? card().opening;
    const settings = { ...scene.settings };
    for (const name of slide.keeps ?? []) settings[name] = left[name] ?? settings[name];
    const key = slide.key ?? `${kind} ${scene.lesson} ${index}`;
    work.showStep({ source: kind, key, scene: { ...scene, settings } });
    this.followSlide();
    on.opened();
  }

  /** Have the page show the slide's own lesson. */
  followSlide() {
    if (this.awaitedLesson) this.#needs.goTo(this.awaitedLesson);
  }

  /** End the tour, and leave the board as it is. */
  drop() {
    this.kind = null;
    this.slides = [];
    this.nextLesson = null;
    this.#needs.task.begin();
    this.#needs.banner.hide();
  }

  /** End the tour, and go back to the user's own work. */
  leave() {
    if (!this.active) return;
    const { work, presenting, banner, on } = this.#needs;
    const { kind } = this;
    const hadFocus = banner.hasFocus;
    this.drop();
    work.endDetour();
    // Otherwise the next key would start the guide of whichever lesson the page is on.
    if (kind === "lecture") presenting.toggle(false);
    if (hadFocus) on.focusLost();
  }

  finish() {
    const { kind } = this;
    this.leave();
    if (kind === "guide") this.#needs.on.guideFinished();
    else if (!this.isOwnLecture) this.#needs.on.givenLectureFinished();
  }

  /** A guide may end by asking for the student's own data, which then finish it. */
  leaveForOwnData() {
    if (this.kind === "guide" && this.index === this.slides.length - 1) this.finish();
    else this.leave();
  }

  /** Bring the banner up to date. */
  show() {
    const { slide, index, revealed } = this;
    if (!slide) return;
    const count = this.slides.length;
    this.#needs.banner.show(slide, (text) => this.#typesetter.node(text), {
      index,
      count,
      revealed,
      atStart: index === 0 && revealed === 0,
      atEnd: index === count - 1 && revealed === revealCount(slide),
    });
  }

  /**
   * @param {TourKind} kind
   * @param {TourSlide[]} slides
   * @param {number} index
   */
  #start(kind, slides, index) {
    if (!slides[index]) return;
    this.kind = kind;
    this.slides = slides;
    this.go(index, false, {});
  }

  /**
   * Show the slides at once, and their formulas when the server has set them.
   * @param {Slide[]} slides
   * @param {() => void} showSlides
   */
  async #withTypesetTexts(slides, showSlides) {
    const loading = this.#typesetter.load(slides.flatMap(typedTexts));
    showSlides();
    if (!(await loading) || this.slides !== slides) return;
    this.#needs.banner.forgetQuestion();
    this.show();
  }

  /**
   * Other slides, of which the one at `index` has the scene that is on the board.
   * @param {Slide[]} slides
   * @param {number} index
   */
  #takeUp(slides, index) {
    const { banner, on } = this.#needs;
    this.slides = slides;
    this.index = index;
    this.revealed = Math.min(this.revealed, revealCount(slides[index]));
    banner.forgetQuestion();
    this.show();
    on.renumbered();
    on.restaged();
  }
}
