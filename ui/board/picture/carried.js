/** The point under the pointer, on a small canvas of its own. Moving it repaints nothing. */

/** @import { Look } from "../drawing/look.js" */
/** @import { Pair, PointsMark } from "../server/wire.js" */

import { element } from "../common/dom.js";
import { contextOf } from "../drawing/canvas.js";
import { crowdingOf } from "../drawing/markers.js";
import { drawMark, glowAt } from "../drawing/marks.js";
import { IN_PIXELS } from "../drawing/viewport.js";

/**
 * @typedef {object} CarriedNeeds
 * @property {HTMLElement} parent
 * @property {() => Look} look
 * @property {(id: number) => Pair} pixelOf
 * @property {(id: number) => PointsMark | undefined} markOf The mark of the point's class.
 */

// From the canvas's centre to its edges, in pixels.
const REACH = 24;

export class CarriedPoint {
  #canvas = element("canvas.kg-carried", { "aria-hidden": true });
  #panel;

  /** @param {CarriedNeeds} panel */
  constructor(panel) {
    this.#panel = panel;
  }

  /** @param {number | null} id */
  show(id) {
    const canvas = this.#canvas;
    if (id === null) {
      canvas.remove();
      return;
    }
    const reach = Math.ceil(REACH * this.#panel.look().zoom);
    if (!canvas.isConnected) {
      this.#draw(id, reach);
      this.#panel.parent.append(canvas);
    }
    const [x, y] = this.#panel.pixelOf(id);
    canvas.style.translate = `${x - reach}px ${y - reach}px`;
  }

  /**
   * @param {number} id
   * @param {number} reach
   */
  #draw(id, reach) {
    const canvas = this.#canvas;
    canvas.width = canvas.height = 2 * reach * devicePixelRatio;
    canvas.style.width = canvas.style.height = `${2 * reach}px`;
    const context = contextOf(canvas);
    context.scale(devicePixelRatio, devicePixelRatio);
    const look = this.#panel.look();
    const mark = this.#panel.markOf(id);
    const at = [reach, reach];
    if (mark) {
      const sizes = [crowdingOf(mark.at.length / 2)];
      drawMark(context, { ...mark, at, sizes }, IN_PIXELS, look);
    }
    drawMark(context, glowAt(at), IN_PIXELS, look);
  }
}
