/** The lesson's title and question, and under the toolbar its hint or, after the guide, a recap. */

/** @import { Answer } from "../server/answer.js" */
/** @import { LessonCard } from "../server/cards.js" */
/** @import { Rich } from "../server/wire.js" */
/** @import { Store } from "../state/store.js" */
/** @import { Work } from "../state/work.js" */
/** @import { Tour } from "../tour/tour.js" */

import { button, element, richText, setHidden } from "../common/dom.js";
import { sameJson } from "../common/json.js";

/**
 * @typedef {object} PracticeLink
 * @property {Record<string, string | undefined>} kinds The first kind of problem of each lesson that has any.
 * @property {() => string | undefined} kindOfLecture That the host has given, if it is a ready one.
 * @property {(kind: string) => void} open
 */

/**
 * @typedef {object} HeaderNeeds
 * @property {Store} store
 * @property {Answer} answer
 * @property {Pick<Work, "putData" | "leftBehind">} work
 * @property {Pick<Tour, "active" | "guideIn">} tour
 * @property {() => LessonCard} card
 * @property {() => void} focusGuideButton
 * @property {PracticeLink} [practice]
 */

/** @type {(label: string, click: () => void) => HTMLButtonElement} */
const offer = (label, click) => button(label, label, click);

/** @param {Pick<Store, "state" | "lesson" | "lessons">} store */
function sampleNote({ state: { origin, sampleOf }, lesson, lessons }) {
  if (origin !== "sample" && !sampleOf) return "";
  const count = sampleOf?.toLocaleString("en");
  if (lesson.data === "table") return ` This is an even sample of your ${count} rows.`;
  if (sampleOf && Object.values(lessons).every(({ maxPoints }) => sampleOf > maxPoints))
    return ` This is an even sample of your file’s ${count} rows. No lesson takes them all: split the file to see the rest.`;
  const all = count ? `your ${count} points` : "your points";
  return ` This is an even sample of ${all}. Lessons that take more show them all, and Data › Recent keeps them.`;
}

export class Header {
  element = element("div.kg-header");
  advice = element("div.kg-advice");
  #hint = element("span");
  /** @type {Rich} */
  #shownHint = [];
  #sampleNote = element("span.kg-note");
  #placedWhere = element("span");
  #generation = -1;
  #ownPointsNote;
  #leftBehindNote;
  #needs;

  /** @param {HeaderNeeds} needs */
  constructor(needs) {
    const { work, card } = needs;
    this.#needs = needs;
    this.#ownPointsNote = element(
      "span.kg-note",
      {},
      " These are your points. ",
      offer("Use this lesson’s points", () => work.putData(card().opening, "preset")),
    );
    const bringBack = () => {
      if (work.leftBehind) work.putData(work.leftBehind.scene, "own");
    };
    this.#leftBehindNote = element(
      "span.kg-note",
      {},
      " The points that you placed ",
      this.#placedWhere,
      " are kept. ",
      offer("Bring them back", bringBack),
    );
  }

  /** @param {LessonCard} card */
  enter({ title, question, hint }) {
    this.element.replaceChildren(element("h1", {}, title), element("p", {}, richText(question)));
    this.#setHint(hint);
    this.#adviseWithHint();
  }

  show() {
    const { store, answer, work, tour } = this.#needs;
    setHidden(this.advice, tour.active);
    const { hint } = answer.parts;
    if (hint && !store.gesture && !sameJson(hint, this.#shownHint)) this.#changeHint(hint);

    // This note comes only as a scene opens. Otherwise it might shift the picture under a drag.
    const isOtherScene = store.generation !== this.#generation;
    this.#generation = store.generation;
    const hasOwnPoints = store.state.origin === "own" && store.scene.points.length > 0;
    if (isOtherScene || !hasOwnPoints) setHidden(this.#ownPointsNote, !hasOwnPoints);

    const { leftBehind } = work;
    const offersThem = leftBehind?.beside === store.state.id;
    setHidden(this.#leftBehindNote, !offersThem);
    if (offersThem) {
      setHidden(this.#ownPointsNote, true);
      this.#placedWhere.textContent = leftBehind.source === "guide" ? "in the guide" : "on a slide";
    }
    const sample = sampleNote(store);
    if (sample !== this.#sampleNote.textContent) this.#sampleNote.textContent = sample;
  }

  /** Say what to remember, and give the focus to the button that goes on. */
  recap() {
    const { card, tour, practice } = this.#needs;
    const { name, remember, next } = card();
    const onward = next && offer(`Next: ${next.title}`, () => tour.guideIn(next.name));
    onward?.classList.add("kg-inviting");
    const items = remember.map((sentence) => element("li", {}, richText(sentence)));
    this.#conclude("What to remember", element("ul", {}, ...items), practice?.kinds[name], onward);
  }

  /** After a ready lecture. */
  offerPractice() {
    const kind = this.#needs.practice?.kindOfLecture();
    const text = element("div", {}, "Practise gives you more problems like its exercise.");
    if (kind) this.#conclude("The end of the lecture", text, kind);
  }

  /**
   * @param {string} heading
   * @param {HTMLElement} body
   * @param {string | undefined} kind Of problem to practise.
   * @param {HTMLElement | null} onward
   */
  #conclude(heading, body, kind, onward = null) {
    const { focusGuideButton, practice } = this.#needs;
    const stay = offer("Stay here", () => {
      this.#adviseWithHint();
      focusGuideButton();
    });
    const buttons = element("div.kg-group", {}, stay);
    if (kind) buttons.append(offer("Practise", () => practice?.open(kind)));
    if (onward) buttons.append(onward);
    const text = element("div.kg-tour-text", {}, element("b", {}, heading), body);
    this.advice.replaceChildren(
      element("section.kg-recap", { "aria-label": heading }, text, buttons),
    );
    this.show();
    (onward ?? stay).focus();
  }

  #adviseWithHint() {
    const notes = [this.#ownPointsNote, this.#sampleNote, this.#leftBehindNote];
    this.advice.replaceChildren(element("p", {}, this.#hint, ...notes));
  }

  /** @param {Rich} hint */
  #setHint(hint) {
    this.#shownHint = hint;
    this.#hint.replaceChildren(richText(hint));
  }

  /**
   * A shorter hint keeps the room of the longer one, so that the picture does not jump.
   * @param {Rich} hint
   */
  #changeHint(hint) {
    const line = this.#hint.parentElement;
    if (line) line.style.minHeight = `${line.getBoundingClientRect().height}px`;
    this.#setHint(hint);
  }
}
