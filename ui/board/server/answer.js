/** The server's answer that is on show. The board's parts read it, and solving.js writes it. */

/** @import { Store } from "../state/store.js" */
/** @import { Staging } from "../tour/slides.js" */
/** @import { StagedParts, View } from "../tour/staging.js" */
/** @import { Parts } from "./wire.js" */

import { isView, staged } from "../tour/staging.js";

/**
 * A message may speak of a side panel, so it waits with that, unless the status has changed.
 * @param {View} view
 * @param {Parts} partial
 */
function renewed(view, partial) {
  const waits =
    partial.status === view.status && view.panels.some((key) => !partial[`panel:${key}`]);
  return { ...view, ...partial, ...(waits && { message: view.message }) };
}

export class Answer {
  /**
   * What is shown: the whole answer, or as much of it as a slide has come to.
   * @type {StagedParts}
   */
  parts = {};
  /** Whether a newer one has been awaited for so long that this no longer passes for it. */
  late = false;
  /** Whether that holds for its side panels, which follow the planes in a gesture. */
  sideIsLate = false;
  /** Whether the user has stopped the slow work that would complete it. */
  stopped = false;
  /** @type {Parts} */
  #whole = {};
  #generation = -1;
  #store;

  /** @param {Pick<Store, "generation">} store */
  constructor(store) {
    this.#store = store;
  }

  /** False from the opening of another scene until that has its first answer. */
  get isOfOpenScene() {
    return this.#generation === this.#store.generation;
  }

  /** The server has answered for the open scene, with a picture or without. */
  arrive() {
    this.late = false;
    this.#generation = this.#store.generation;
  }

  /** @param {Parts} parts They are shown at the next `stage`. */
  take(parts) {
    // After a refusal the controls stay, so that its cause can be put right.
    if (!parts.partial) this.#whole = { controls: this.parts.controls, ...parts };
    else if (isView(this.#whole)) this.#whole = renewed(this.#whole, parts);
  }

  /**
   * @param {Staging | undefined} slide
   * @param {number} revealed How many of its layers have come into sight.
   */
  stage(slide, revealed) {
    this.parts = staged(this.#whole, slide, revealed);
  }

  clear() {
    this.#whole = {};
    this.parts = {};
  }
}
