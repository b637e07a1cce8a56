/** The lesson's title and question, and under the toolbar its hint or, after the guide, what to remember. */

import { button, element, richText } from "./dom.js";

export class Header {
  constructor(board) {
    this.board = board;
    this.element = element("div.kg-header");
    this.advice = element("div.kg-advice");
    const label = "Use this lesson’s points";
    this.carried = element("span.kg-note", {}, " These are your points. ", button(label, label, () => board.work.putData(board.card.opening, "preset")));
  }

  enter({ title, question }) {
    this.element.replaceChildren(element("h1", {}, title), element("p", {}, richText(question)));
    this.#hint();
  }

  show() {
    const { tour, store, lesson, generation } = this.board;
    this.advice.hidden = tour.active;
    // The hint speaks of the lesson's points. The offer never comes with a drag, which it might shift.
    const own = store.state.origin === "own" && lesson.data !== "none";
    this.carried.hidden = !own || (generation === this.generation && this.carried.hidden);
    this.generation = generation;
  }

  /** @returns {HTMLElement} The button that goes on. */
  recap() {
    const { card, tour, toolbar } = this.board;
    const stay = button("Stay here", "Stay here", () => {
      this.#hint();
      toolbar.tools.guide.focus({ preventScroll: true });
    });
    const label = card.next && `Next: ${card.next.title}`;
    const onward = label ? [button(label, label, () => tour.guideIn(card.next.name))] : [];
    onward[0]?.classList.add("kg-inviting");
    const points = element("ul", {}, ...card.remember.map((sentence) => element("li", {}, richText(sentence))));
    const text = element("div.kg-tour-text", {}, element("b", {}, "What to remember"), points);
    this.advice.replaceChildren(element("section.kg-recap", { "aria-label": "What to remember" }, text, element("div.kg-group", {}, stay, ...onward)));
    this.show();
    return onward[0] ?? stay;
  }

  #hint() {
    this.advice.replaceChildren(element("p", {}, richText(this.board.card.hint), this.carried));
  }
}
