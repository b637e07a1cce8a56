/** What is typed counts at the next click or key. So that waits until the server has read the text. */

/** @import { Drafts } from "../state/drafts.js" */

// Without an answer by then, they go ahead.
const LONGEST_WAIT_MS = 4000;

export class HeldInput {
  /** @type {(() => void)[]} */
  #held = [];
  #timer = 0;
  #isReplaying = false;
  #drafts;

  /**
   * @param {HTMLElement} root
   * @param {Pick<Drafts, "unread">} drafts
   */
  constructor(root, drafts) {
    this.#drafts = drafts;
    root.addEventListener(
      "click",
      (event) => {
        const target = event.target instanceof Element && event.target.closest("button, .kg-tick");
        if (!this.#mustWait || !(target instanceof HTMLElement)) return;
        event.preventDefault();
        event.stopPropagation();
        this.afterReading(() => target.click());
      },
      { capture: true },
    );
  }

  get #mustWait() {
    const { unread } = this.#drafts;
    return !this.#isReplaying && unread !== undefined && !unread.refusedFor;
  }

  /** @param {() => void} action Done at once, if no text is being read. */
  afterReading(action) {
    if (!this.#mustWait) {
      action();
      return;
    }
    if (!this.#held.length) this.#timer = setTimeout(() => this.release(), LONGEST_WAIT_MS);
    this.#held.push(action);
  }

  release() {
    clearTimeout(this.#timer);
    this.#isReplaying = true;
    try {
      for (const action of this.#held.splice(0)) action();
    } finally {
      this.#isReplaying = false;
    }
  }
}
