/** One problem on the page: what is given, what is answered, and the question with its feedback. */

/** @import { Look } from "../drawing/look.js" */
/** @import { Form } from "./forms.js" */
/** @import { Attempt, Help, Page, Progress } from "./types.js" */

import { element, holdsFocus, plainButton, typeset } from "../common/dom.js";
import { Figure } from "./figure.js";
import { formFor, stepButton } from "./forms.js";

/**
 * @typedef {object} SheetNeeds
 * @property {() => Look} look
 * @property {(draft: Attempt) => void} changed
 * @property {(attempt: Attempt) => void} check
 * @property {(help: Help) => void} help
 * @property {() => void} next
 * @property {() => void} another
 */

const ON_PAPER = "The points on squared paper. The table gives their coordinates.";
const LIFTED = "The lifted points on a parabola, with x across and x squared up.";
const MASTERED = "Every answer was right at the first try. You have mastered this kind of problem.";
const NOT_YET =
  "The picture shows the whole solution. Can you do the next one with no miss and no help?";

const classKey = () =>
  element("div.kg-class-key", {}, ...["+1", "−1"].map((y) => element("span", {}, `class ${y}`)));

/** @param {string[]} steps */
const workedSteps = (steps) =>
  element("div.kg-worked", {}, element("ol", {}, ...steps.map((step) => typeset("li", step))));

/** @type {(tone: string, lead: string, html: string) => HTMLElement} */
const remark = (tone, lead, html) =>
  element(`p.kg-said.kg-is-${tone}`, {}, element("b", {}, `${lead} `), typeset("span", html));

export class Sheet {
  #statement = element("p.kg-statement");
  #table = element("div.kg-given-table");
  #answered = element("ol.kg-answered", { "aria-label": "Answered so far" });
  #heading = element("h2", { tabindex: -1 });
  #fields = element("fieldset");
  #actions = element("div.kg-actions");
  #feedback = element("div.kg-remarks", { "aria-live": "polite" });
  #working = element("div");
  #check = element("button.kg-inviting", {}, "Check");
  /** @type {Form | null} */
  #form = null;
  /** Which question of which problem the form is for. */
  #place = "";
  /** @type {Attempt | null} */
  #judged = null;
  #needs;
  #lifted;

  /** @param {SheetNeeds} needs */
  constructor(needs) {
    this.#needs = needs;
    this.figure = new Figure(needs.look, ON_PAPER);
    this.#lifted = new Figure(needs.look, LIFTED);
    /** @param {Event} event */
    const submit = (event) => {
      event.preventDefault();
      if (this.#form?.value) needs.check(this.#form.value());
    };
    const parts = [this.#heading, this.#fields, this.#actions, this.#feedback, this.#working];
    this.element = element(
      "div.kg-sheet",
      { hidden: "" },
      element("div.kg-given", {}, this.#statement, this.figure.element, this.#table),
      element("div.kg-asked", {}, this.#answered, element("form", { submit }, ...parts)),
    );
  }

  /**
   * @param {Page} page
   * @param {Progress} progress
   */
  show(page, progress) {
    const place = [progress.kind, progress.problem, progress.question].join();
    const [isNew, hadFocus] = [place !== this.#place, holdsFocus(this.element)];
    const isOpen = Boolean(page.question) && !page.key;
    this.#place = place;
    this.#judged = page.verdict === "wrong" ? progress.attempt : null;
    this.element.hidden = false;
    this.figure.panel = page.picture;
    if (isNew) this.#pose(page, progress);
    this.figure.lay(isOpen ? this.#form?.overlay : undefined);
    this.#fields.hidden = !isOpen;
    this.#respond(page);
    this.paint();
    const onward = this.#offer(page, progress);
    if (isNew && hadFocus) (isOpen ? (this.#form?.first ?? this.#heading) : onward).focus();
    if (isNew) return;
    if (!isOpen || !holdsFocus(this.element)) onward.focus({ preventScroll: true });
    this.#feedback.scrollIntoView({ block: "nearest" });
  }

  paint() {
    this.figure.paint();
    this.#lifted.paint();
  }

  /**
   * @param {Page} page
   * @param {Progress} progress
   */
  #pose(page, { question: index, draft, flawless }) {
    const { question, count } = page;
    const { figure } = this;
    this.#statement.innerHTML = page.statement;
    this.#table.innerHTML = page.table;
    if (page.hasClasses) this.#table.append(classKey());
    this.#answered.replaceChildren(
      ...page.answered.map(([text, key]) =>
        element("li", {}, typeset("span.kg-how", text), " ", typeset("span", key)),
      ),
    );
    this.#heading.replaceChildren(
      element("small", {}, question ? `Question ${index + 1} of ${count} ` : "Finished "),
      question ? typeset("span", question.text) : flawless ? MASTERED : NOT_YET,
    );
    /** @param {Attempt} value */
    const changed = (value) => {
      this.#needs.changed(value);
      figure.paint();
    };
    const needs = { page, draft, figure, changed, check: this.#needs.check };
    this.#form = question ? formFor(question, { ...needs, judged: () => this.#judged }) : null;
    this.#fields.replaceChildren(...(this.#form?.parts ?? []));
  }

  /** @param {Page} page */
  #respond({ question, verdict, reason = "", hint, key, lifted, working }) {
    const remarks = [];
    if (verdict === "wrong") remarks.push(remark("wrong", "Not yet.", reason));
    if (verdict === "unfinished") remarks.push(remark("plain", "", reason));
    if (hint) remarks.push(remark("plain", "Hint.", hint));
    if (key) remarks.push(remark("right", verdict === "right" ? "Right." : "The answer:", key));
    this.#lifted.panel = lifted ?? null;
    this.#feedback.replaceChildren(...remarks, ...(lifted ? [this.#lifted.element] : []));
    const steps = working ? [workedSteps(working)] : [];
    const summary = element("summary", {}, "The whole worked solution");
    this.#working.replaceChildren(
      ...(question ? steps : [element("details", {}, summary, ...steps)]),
    );
  }

  /**
   * @param {Page} page
   * @param {Progress} progress
   * @returns {HTMLElement} What takes the focus, if that is free.
   */
  #offer({ question, key, count }, { question: index, help }) {
    const needs = this.#needs;
    if (!question || key) {
      const label = index + 1 < count ? "Next question" : "Finish";
      const onward = question
        ? plainButton(label, needs.next)
        : stepButton("Another problem", needs.another);
      onward.classList.add("kg-inviting");
      this.#actions.replaceChildren(onward);
      return onward;
    }
    const helper =
      help === "none"
        ? stepButton("Give me a hint", () => needs.help("hint"))
        : stepButton("Show the working", () => needs.help("working"));
    const wasOnCheck = holdsFocus(this.#check);
    this.#actions.replaceChildren(...(this.#form?.value ? [this.#check] : []), helper);
    return wasOnCheck ? this.#check : (this.#form?.first ?? this.#heading);
  }
}
