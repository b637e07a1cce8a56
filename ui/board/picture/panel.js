/** What flat and 3D panels have in common. */

/** @import { LabelBox } from "../drawing/labels.js" */
/** @import { Look } from "../drawing/look.js" */
/** @import { Position } from "../drawing/placement.js" */
/** @import { Answer } from "../server/answer.js" */
/** @import { Mark, Pair } from "../server/wire.js" */
/** @import { Edits } from "../state/edits.js" */
/** @import { Store } from "../state/store.js" */
/** @import { Glossary } from "../text/glossary.js" */

import { element } from "../common/dom.js";

/** @typedef {(mark: Mark) => boolean} MarkTest */

/**
 * @typedef {object} PanelNeeds
 * @property {Store} store
 * @property {Pick<Answer, "late">} answer
 * @property {Pick<Edits, "selected" | "hovered" | "carried" | "showsClasses">} edits
 * @property {Pick<Glossary, "layers" | "lights">} glossary
 * @property {number} mostZoom
 * @property {() => Look} look
 * @property {() => void} refresh
 */

/** Of the marks that an open glossary term does not name. */
export const UNLIT_STRENGTH = 0.18;

/** Remembers what some work depended on, so that it is done again only after a change. */
export class Inputs {
  /** @type {unknown[]} */
  #last = [];

  /**
   * Whether any of these is not the same as at the last call.
   * @param {unknown[]} inputs
   */
  changedTo(inputs) {
    const changed = inputs.some((input, index) => input !== this.#last[index]);
    this.#last = inputs;
    return changed;
  }
}

export class Panel {
  /**
   * In CSS pixels. It is 0 until the stage has measured it.
   * @type {Pair}
   */
  size = [0, 0];
  /** @type {Position[]} */
  labelPositions = [];
  /** @type {LabelBox[]} */
  labelBoxes = [];

  /**
   * @param {HTMLCanvasElement} canvas It takes the pointer and the keys.
   * @param {HTMLCanvasElement[]} behind Any canvases that lie under it.
   */
  constructor(canvas, behind = []) {
    this.canvas = canvas;
    /** @type {HTMLElement} */
    this.element = element("div.kg-panel", {}, ...behind, canvas);
  }

  /**
   * @param {MouseEvent} event
   * @returns {Pair}
   */
  pixelOf({ clientX, clientY }) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }
}
