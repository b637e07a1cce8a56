/** A part of a panel's picture that holds still in a gesture. It is drawn once, and then copied. */

/** @import { Context } from "../drawing/canvas.js" */
/** @import { Pair } from "../server/wire.js" */

import { element } from "../common/dom.js";
import { blankContext } from "../drawing/canvas.js";
import { Inputs } from "./panel.js";

export class CachedLayer {
  #canvas = element("canvas");
  #inputs = new Inputs();
  #settings;

  /** @param {CanvasRenderingContext2DSettings} [settings] */
  constructor(settings) {
    this.#settings = settings;
  }

  /**
   * @param {Context} context Of a canvas on the screen.
   * @param {Pair} size Of that canvas, in CSS pixels.
   * @param {unknown[]} inputs All else that `paint` depends on.
   * @param {(context: Context) => void} paint
   */
  draw(context, size, inputs, paint) {
    if (this.#inputs.changedTo([size, devicePixelRatio, ...inputs]))
      paint(blankContext(this.#canvas, size, this.#settings));
    context.save();
    context.resetTransform();
    context.drawImage(this.#canvas, 0, 0);
    context.restore();
  }
}
