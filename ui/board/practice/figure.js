/** The problem's picture, with real buttons laid over places in it. */

/** @import { Look } from "../drawing/look.js" */
/** @import { FlatPanelData, Mark, Pair } from "../server/wire.js" */

import { element } from "../common/dom.js";
import { drawCorners, plotBox } from "../drawing/axes.js";
import { blankContext } from "../drawing/canvas.js";
import { drawLabels } from "../drawing/labels.js";
import { drawMark } from "../drawing/marks.js";
import { shapedLike, Viewport } from "../drawing/viewport.js";
import { paintFlat } from "../picture/painting.js";

/**
 * What a form adds to the picture.
 * @typedef {object} Overlay
 * @property {HTMLElement[]} buttons
 * @property {() => Pair[]} places One for each button.
 * @property {(judged: Mark[]) => Mark[]} marks All that is drawn, given the server's marks.
 */

/** @type {Overlay} */
const NOTHING = { buttons: [], places: () => [], marks: (judged) => judged };

export class Figure {
  #canvas = element("canvas", { role: "img" });
  element = element("div.kg-figure", {}, this.#canvas);
  /** @type {FlatPanelData | null} */
  panel = null;
  #overlay = NOTHING;
  #look;

  /**
   * @param {() => Look} look
   * @param {string} description For a screen reader.
   */
  constructor(look, description) {
    this.#canvas.ariaLabel = description;
    this.#look = look;
    new ResizeObserver(() => this.paint()).observe(this.element);
  }

  /** @param {Overlay} [overlay] */
  lay(overlay = NOTHING) {
    if (overlay === this.#overlay) return;
    this.#overlay = overlay;
    this.element.replaceChildren(this.#canvas, ...overlay.buttons);
  }

  /** @returns {Pair} */
  get #size() {
    return [this.element.clientWidth, this.element.clientHeight];
  }

  /** The lesson's lines end at the window, which therefore cannot be widened. */
  get viewport() {
    const panel = /** @type {FlatPanelData} */ (this.panel);
    const box = plotBox(panel, this.#size, 1);
    const shaped = panel.equal ? shapedLike(box, panel.window) : box;
    return new Viewport(shaped, panel.window, panel.equal, 1);
  }

  /** The place under the pointer. @param {PointerEvent} event */
  placeOf({ clientX, clientY }) {
    const { left, top } = this.element.getBoundingClientRect();
    return this.viewport.toData([clientX - left, clientY - top]);
  }

  paint() {
    const { panel } = this;
    const [size, look] = [this.#size, this.#look()];
    if (!panel || !size[0]) return;
    const { viewport } = this;
    const marks = this.#overlay.marks(panel.marks);
    const context = blankContext(this.#canvas, size, { alpha: false });
    paintFlat(context, { panel, size, viewport, look }, () => {
      for (const mark of marks) drawMark(context, mark, viewport, look);
      drawLabels(context, marks, viewport, look, []);
    });
    drawCorners(context, panel.remarks?.join(", ") ?? "", panel.corner, viewport.box, look);
    this.element.classList.toggle("kg-equal", panel.equal);
    const pixels = this.#overlay.places().map((place) => viewport.toPixels(place));
    pixels.forEach(([x, y], index) => {
      const { style } = this.#overlay.buttons[index];
      const gaps = pixels.map((other) => Math.max(Math.abs(other[0] - x), Math.abs(other[1] - y)));
      Object.assign(style, { left: `${x}px`, top: `${y}px` });
      style.setProperty("--room", `${Math.min(...gaps.filter(Boolean))}px`);
    });
  }
}
