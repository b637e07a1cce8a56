/** Under the picture: the verdict on the user's own answer, and its numbers point by point. */

/** @import { Look } from "../drawing/look.js" */
/** @import { Answer } from "../server/answer.js" */
/** @import { FeedbackData } from "../server/wire.js" */
/** @import { Store } from "../state/store.js" */

import { element, richText, setHidden, withRootBars } from "../common/dom.js";
import { Strip } from "../common/strip.js";
import { isSwitched, withSwitchFlipped } from "../state/paper.js";

/**
 * A column for each point, so that more points leave the picture its height.
 * @param {FeedbackData} feedback
 */
function tableOf({ table, faulty }) {
  /** @param {number} point */
  const marked = (point) => (faulty.includes(point) ? ".kg-faulty" : "");
  const names = table[0][1].map((_, point) =>
    element(`th${marked(point)}`, { scope: "col" }, "P", element("sub", {}, String(point + 1))),
  );
  const rows = table.map(([name, texts]) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, richText(name)),
      ...texts.map((text, point) => element(`td${marked(point)}`, {}, ...withRootBars(text))),
    ),
  );
  return element("table", {}, element("tr", {}, element("td"), ...names), ...rows);
}

export class Feedback {
  #verdict = element("p", { "aria-live": "polite" });
  #hide = element("input", { type: "checkbox" });
  #numbers = element("div.kg-by-point", {
    tabindex: 0,
    role: "group",
    "aria-label": "My answer, point by point",
  });
  /** @type {{feedback?: FeedbackData, width?: number}} */
  #shown = {};
  #strip;
  #store;
  #answer;

  /** @param {{store: Store, answer: Answer, look: () => Look, isRecording: boolean}} needs */
  constructor({ store, answer, look, isRecording }) {
    this.#store = store;
    this.#answer = answer;
    this.#hide.addEventListener("change", () =>
      store.look(withSwitchFlipped(store.scene, "solution")),
    );
    const tick = element("label.kg-tick", {}, this.#hide, "Hide the solution");
    // A recording has only the picture that it was made with.
    tick.hidden = isRecording;
    this.element = element(
      "div.kg-feedback",
      { hidden: "", role: "group", "aria-label": "The verdict on my answer" },
      element("div.kg-feedback-text", {}, this.#verdict, tick),
      this.#numbers,
    );
    this.#strip = new Strip(this.element, { store, look });
  }

  show() {
    const { feedback, silent } = this.#answer.parts;
    setHidden(this.element, !feedback || Boolean(silent));
    this.#hide.checked = isSwitched(this.#store.scene, "solution");
    if (!feedback) return;
    this.element.classList.toggle("kg-late", this.#answer.late);
    this.#verdict.setAttribute("aria-busy", String(Boolean(this.#store.gesture)));
    // The worked solution takes some of the strip's width, and the text then needs more lines.
    const width = this.#store.gesture ? this.#shown.width : this.element.offsetWidth;
    const isNew = feedback !== this.#shown.feedback;
    if (isNew) this.#fill(feedback);
    if (isNew || width !== this.#shown.width) this.#shown = { feedback, width };
    this.#strip.fit(this.#shown);
  }

  /** @param {FeedbackData} feedback */
  #fill(feedback) {
    const { headline, text, right, table } = feedback;
    this.element.classList.toggle("kg-feedback-right", right);
    this.#verdict.replaceChildren(element("strong", {}, headline), " ", richText(text));
    setHidden(this.#numbers, !table.length);
    this.#numbers.replaceChildren(...(table.length ? [tableOf(feedback)] : []));
  }
}
