/** The lesson's title and question, and under the toolbar its hint or, after the guide, what to remember. */

import { button, element, richText } from "./dom.js";

function sampleNote({ origin, sampleOf }, lessons) {
  if (origin !== "sample" && !sampleOf) return "";
  const count = sampleOf?.toLocaleString("en");
  if (Object.values(lessons).every(({ maxPoints }) => sampleOf > maxPoints)) {
    return ` This is an even sample of your file’s ${count} rows. No lesson takes them all: split the file to see the rest.`;
  }
  const all = count ? `your ${count} points` : "your points";
  return ` This is an even sample of ${all}. Lessons that take more show them all, and Data › Recent keeps them.`;
}

export class Header {
  constructor(board) {
    this.board = board;
    this.element = element("div.kg-header");
    this.advice = element("div.kg-advice");
    const label = "Use this lesson’s points";
    this.hint = element("span");
    this.carried = element(
      "span.kg-note",
      {},
      " These are your points. ",
      button(label, label, () => board.work.putData(board.card.opening, "preset")),
    );
    this.sample = element("span.kg-note");
    const bring = "Bring them back";
    this.placedWhere = element("span");
    this.leftBehind = element(
      "span.kg-note",
      {},
      " The points that you placed ",
      this.placedWhere,
      " are kept. ",
      button(bring, bring, () => board.work.putData(board.work.leftBehind.scene, "own")),
    );
  }

  enter({ title, question, hint }) {
    this.#say(hint);
    this.element.replaceChildren(element("h1", {}, title), element("p", {}, richText(question)));
    this.#hint();
  }

  show() {
    const { tour, store, generation, parts, work } = this.board;
    this.advice.hidden = tour.active;
    if (parts.hint && !store.gesture && JSON.stringify(parts.hint) !== this.said)
      this.#changeHint(parts.hint);
    // The hint speaks of the lesson's points. The offer never comes with a drag, which it might shift.
    const own = store.state.origin === "own" && store.scene.points.length > 0;
    this.carried.hidden = !own || (generation === this.generation && this.carried.hidden);
    this.generation = generation;
    this.leftBehind.hidden = work.leftBehind?.beside !== store.state.id;
    if (!this.leftBehind.hidden) {
      this.carried.hidden = true;
      this.placedWhere.textContent =
        work.leftBehind.source === "guide" ? "in the guide" : "on a slide";
    }
    const sample = sampleNote(store.state, store.lessons);
    if (sample !== this.sample.textContent) this.sample.textContent = sample;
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
    const points = element(
      "ul",
      {},
      ...card.remember.map((sentence) => element("li", {}, richText(sentence))),
    );
    const text = element("div.kg-tour-text", {}, element("b", {}, "What to remember"), points);
    this.advice.replaceChildren(
      element(
        "section.kg-recap",
        { "aria-label": "What to remember" },
        text,
        element("div.kg-group", {}, stay, ...onward),
      ),
    );
    this.show();
    return onward[0] ?? stay;
  }

  #hint() {
    this.advice.replaceChildren(
      element("p", {}, this.hint, this.carried, this.sample, this.leftBehind),
    );
  }

  #say(hint) {
    this.said = JSON.stringify(hint);
    this.hint.replaceChildren(richText(hint));
  }

  /** A shorter hint keeps the room of the longer one, so that the picture does not jump. */
  #changeHint(hint) {
    const line = this.hint.parentElement;
    line.style.minHeight = `${line.getBoundingClientRect().height}px`;
    this.#say(hint);
  }
}
