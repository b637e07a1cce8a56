/** What is typed counts at the next click. So that click waits until the server has read the text. */

/** @import { Drafts } from "../state/drafts.js" */

// Without an answer by then, the click goes ahead.
const LONGEST_WAIT_MS = 4000;

export class HeldClick {
  /** @type {HTMLElement | null} */
  #target = null;
  #timer = 0;
  #isReplaying = false;

  /**
   * @param {HTMLElement} root
   * @param {Pick<Drafts, "unread">} drafts
   */
  constructor(root, drafts) {
    root.addEventListener(
      "click",
      (event) => {
        const target = event.target instanceof Element && event.target.closest("button, .kg-tick");
        const isAwaited = drafts.unread && !drafts.unread.refusedFor;
        if (this.#isReplaying || !isAwaited || !(target instanceof HTMLElement)) return;
        event.preventDefault();
        event.stopPropagation();
        this.release();
        this.#target = target;
        this.#timer = setTimeout(() => this.release(), LONGEST_WAIT_MS);
      },
      { capture: true },
    );
  }

  release() {
    const target = this.#target;
    clearTimeout(this.#timer);
    this.#target = null;
    this.#isReplaying = true;
    target?.click();
    this.#isReplaying = false;
  }
}
