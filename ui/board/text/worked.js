/** The worked solution beside the picture. It unfolds as far as the scene's step. */

/** @import { Answer } from "../server/answer.js" */
/** @import { Solving } from "../server/solving.js" */
/** @import { WorkedPart } from "../server/wire.js" */
/** @import { Store } from "../state/store.js" */
/** @import { Presenting } from "../tour/presenting.js" */

import { copyText } from "../common/clipboard.js";
import { button, element, holdsFocus, plainButton, setHidden, typeset } from "../common/dom.js";

/**
 * @typedef {object} WorkedNeeds
 * @property {Store} store
 * @property {Answer} answer
 * @property {Pick<Solving, "whenAnswered">} solving
 * @property {Pick<Presenting, "on">} presenting
 * @property {boolean} isRecording
 * @property {() => void} focusBoard
 */

const COPY = "Copy as LaTeX";
const COPIED_MS = 2000;
const UNNOTICED_PX = 12;

/**
 * A button that is disabled would lose the focus, and the keys with it.
 * @param {HTMLElement} node
 * @param {boolean} usable
 */
const setUsable = (node, usable) => node.setAttribute("aria-disabled", String(!usable));

export class Worked {
  /** @type {WorkedPart} */
  #shown = { steps: [] };
  /** The step that was last brought into sight, from 1. */
  #scrolledTo = 0;
  /**
   * The store's generation in which it was last closed. Null while it is open.
   * @type {number | null}
   */
  #closedIn = null;
  /** @type {HTMLElement[]} */
  #steps = [];
  #page = element("div.kg-worked-page", { tabindex: 0, role: "group", "aria-label": "The steps" });
  #count = element("span.kg-worked-count", { "aria-live": "polite" });
  #back = button("Back", "One step back", () => this.step(-1));
  #next = button("Next step", "The next step", () => this.step(1));
  #all = plainButton("Show all", () => this.#needs.solving.whenAnswered(() => this.#showAll()));
  #copy = plainButton(COPY, () => this.#needs.solving.whenAnswered(() => this.#copyLatex()));
  #buttons = element("div.kg-worked-buttons", {}, this.#back, this.#next, this.#all, this.#copy);
  #needs;

  /** @param {WorkedNeeds} needs */
  constructor(needs) {
    this.#needs = needs;
    const close = button("✕", "Hide the worked solution", () => {
      needs.focusBoard();
      needs.store.set(["worked_solution"], false);
    });
    close.hidden = needs.isRecording;
    this.#next.classList.add("kg-inviting");
    this.element = element(
      "section.kg-worked",
      { hidden: "", "aria-label": "The worked solution" },
      element("div.kg-row", {}, element("b", {}, "Worked solution"), this.#count, close),
      this.#page,
      this.#buttons,
    );
    // In a box of another size, the present step stands somewhere else.
    new ResizeObserver(() => this.#scrollToPresent()).observe(this.#page);
  }

  get isOpen() {
    return !this.element.hidden;
  }

  get hasFocus() {
    return holdsFocus(this.element);
  }

  /** From 1. */
  get #present() {
    return Math.min(Number(this.#needs.store.setting(["worked_step"]) ?? 1), this.#steps.length);
  }

  /** A clicker cannot scroll, and a projector's type makes many a step taller than the box. */
  get #mustScrollFirst() {
    const { scrollHeight, clientHeight, scrollTop } = this.#page;
    return this.#needs.presenting.on && scrollHeight - clientHeight - scrollTop > UNNOTICED_PX;
  }

  /** @param {number} by 1 or −1. */
  canStep(by) {
    if (!this.isOpen || !this.#steps.length) return false;
    return by < 0 ? this.#present > 1 : this.#present < this.#steps.length || this.#mustScrollFirst;
  }

  /** @param {number} by 1 or −1. */
  step(by) {
    if (by > 0 && this.#mustScrollFirst) this.#page.scrollTop += 0.8 * this.#page.clientHeight;
    else this.#go(this.#present + by);
  }

  show() {
    const { store, answer } = this.#needs;
    const { worked } = answer.parts;
    setHidden(this.element, !worked);
    if (!worked) {
      if (worked === null && answer.isOfOpenScene) this.#closedIn = store.generation;
      return;
    }
    // On a phone it opens under the picture. A link or a guide leaves the page where it is.
    if (this.#closedIn === store.generation) this.element.scrollIntoView({ block: "nearest" });
    this.#closedIn = null;
    const isChanging = store.gesture === "point" || store.gesture === "setting";
    const outOfDate = isChanging || answer.late;
    this.#page.classList.toggle("kg-late", outOfDate);
    if (!worked.waiting && worked !== this.#shown) this.#fill(worked);
    const [present, count] = [this.#present, this.#steps.length];
    let position = count ? `step ${present} of ${count}` : "";
    if (isChanging) position = "follows when you let go";
    if (this.#count.textContent !== position) this.#count.textContent = position;
    if (!outOfDate) this.#unfold(present);
  }

  /** @param {number} present */
  #unfold(present) {
    this.#steps.forEach((step, index) => {
      setHidden(step, index >= present);
      step.setAttribute("aria-current", index === present - 1 ? "step" : "false");
    });
    setUsable(this.#back, present > 1);
    for (const each of [this.#next, this.#all]) setUsable(each, present < this.#steps.length);
    if (present !== this.#scrolledTo) this.#scrollToPresent();
  }

  /** Only this box scrolls, and never the page around the board. */
  #scrollToPresent() {
    this.#scrolledTo = this.#present;
    this.#page.scrollTop = this.#steps[this.#present - 1]?.offsetTop ?? 0;
  }

  /** @param {WorkedPart} worked */
  #fill(worked) {
    const { store, isRecording, focusBoard } = this.#needs;
    const { steps, reason, example } = worked;
    const isSame = steps.length > 0 && worked.latex === this.#shown.latex;
    this.#shown = worked;
    if (isSame) return;
    this.#scrolledTo = 0;
    this.#steps = steps.map((html) => typeset("li", html));
    setHidden(this.#buttons, !steps.length);
    if (steps.length) {
      this.#page.replaceChildren(element("ol", {}, ...this.#steps));
      return;
    }
    this.#page.replaceChildren(typeset("p", reason ?? ""));
    if (!example || isRecording) return;
    const openExample = () => {
      focusBoard();
      store.replaceScene({ ...example, words: store.scene.words }, "preset");
    };
    this.#page.append(
      element("p", {}, plainButton("Show a small example", openExample)),
      element("p.kg-note", {}, "It replaces the problem on the board. Undo brings yours back."),
    );
  }

  /** @param {number} step */
  #go(step) {
    if (step >= 1 && step <= this.#steps.length && step !== this.#present)
      this.#needs.store.set(["worked_step"], step);
  }

  /** The reader goes on from where they are. */
  #showAll() {
    this.#scrolledTo = this.#steps.length;
    this.#go(this.#steps.length);
  }

  #copyLatex() {
    this.#copy.textContent = copyText(this.#shown.latex ?? "") ? "Copied" : "Not copied";
    setTimeout(() => (this.#copy.textContent = COPY), COPIED_MS);
  }
}
