/** The explanation under the board. The page gets copies of the scene for it, and sends none back. */

/** @import { Board } from "../../board.js" */

import { addressIsOf } from "./address.js";

/**
 * What Streamlit gives once a run of the page has written the explanation.
 * @typedef {object} Page
 * @property {HTMLElement} parentElement
 * @property {{lesson: string, copy: number | null}} data With the number of the copy that it explains.
 * @property {(name: string, value: unknown) => void} setStateValue
 */

// Each copy reruns the page, so a run of changes sends one.
const IN_SIGHT_MS = 300;
// Out of sight it is still wanted in the end: for printing, searching and screen readers.
const OUT_OF_SIGHT_MS = 10_000;
// The blank top of the first heading shows under a board that fills the screen.
const SIGHT = { rootMargin: "0px 0px -12px 0px" };

/** page.css hides an outdated explanation. @param {boolean} outdated */
const markOutdated = (outdated) =>
  document.documentElement.classList.toggle("kg-explanation-outdated", outdated);

export class Explanation {
  /** @type {Page | null} */
  #page = null;
  /** @type {{board: Board, name: string} | null} */
  #source = null;
  /** What the last copy was of, as JSON. @type {string | null} */
  #sent = null;
  #copies = 0;
  #inSight = false;
  #isPutOff = false;
  #timer = 0;
  #sight = new IntersectionObserver((entries) => {
    this.#inSight = entries[entries.length - 1].isIntersecting;
    if (this.#inSight && this.#isPutOff) this.#update();
  }, SIGHT);

  /** @param {Board} board @param {string} name By which the server knows the board. */
  follow(board, name) {
    this.#source = { board, name };
    board.root.addEventListener("kg-rest", () => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#update(), this.#sent === null ? 0 : IN_SIGHT_MS);
    });
  }

  /** @param {Page} page */
  mount(page) {
    this.#page = page;
    this.#sight.disconnect();
    this.#sight.observe(page.parentElement.closest(".st-key-derivation") ?? document.body);
    this.#showIfCurrent();
    if (page.data.copy !== null) return;
    this.#sent = null;
    this.#update();
  }

  #showIfCurrent() {
    if (!this.#isPutOff && this.#page?.data.copy === this.#copies) markOutdated(false);
  }

  #update(mayPutOff = true) {
    clearTimeout(this.#timer);
    if (!this.#source || !this.#page) return;
    const { store, card, presenting, root, channel, answer, stage } = this.#source.board;
    const { lesson } = this.#page.data;
    if (card?.name !== lesson || store.scene.lesson !== lesson || !root.isConnected) return;
    if (channel.busy || store.gesture || presenting.on) return;
    // After Back, a rerun would call the page that was left back again.
    if (!addressIsOf(lesson)) return;

    // A server that had lost the table could not explain the scene either.
    const { tablesSent } = channel.courier;
    // When slow work ends, the same scene has more to explain.
    const finished = (answer.parts.progress ?? null) === null;
    const text = JSON.stringify([store.scene, tablesSent, finished]);
    this.#isPutOff = mayPutOff && !this.#inSight && this.#sent !== null && text !== this.#sent;
    if (this.#isPutOff) {
      markOutdated(true);
      this.#timer = setTimeout(() => this.#update(false), OUT_OF_SIGHT_MS);
    } else if (text === this.#sent) {
      this.#showIfCurrent();
    } else {
      this.#sent = text;
      const scene = channel.courier.brief(stage.shownScene);
      const shown = { scene, board: this.#source.name, copy: ++this.#copies };
      this.#page.setStateValue("shown", JSON.parse(JSON.stringify(shown)));
    }
  }
}
