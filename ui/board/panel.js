/** What flat and 3D panels have in common. Each gives `marks`, `drawn`, `draw`, `offsetOf` and `stepBetween`. */

import { element } from "./dom.js";
import { Zooming } from "./zooming.js";

/** Of the marks that an open glossary term does not name. */
export const UNLIT_STRENGTH = 0.18;

export const same = (these, those) => these.every((each, index) => each === those[index]);

export class Panel {
  /** @param {HTMLCanvasElement[]} canvases The last one takes the pointer and the keys. */
  constructor(board, canvases, dimensions) {
    Object.assign(this, {
      board,
      canvas: canvases.at(-1),
      size: [0, 0],
      painted: [],
      labelSides: [],
      labelBoxes: [],
    });
    this.element = element("div.kg-panel", {}, ...canvases);
    this.zooming = new Zooming(this, dimensions);
  }

  pixelOf({ clientX, clientY }) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  /** The id of the point nearest a pixel, within reach. */
  pointAt([x, y], reach) {
    const { viewport } = this;
    let [nearest, least] = [null, reach];
    for (const { ids, at } of this.marks) {
      ids?.forEach((id, index) => {
        const distance = Math.hypot(
          viewport.x(at[2 * index]) - x,
          viewport.y(at[2 * index + 1]) - y,
        );
        if (distance <= least) [nearest, least] = [id, distance];
      });
    }
    return nearest;
  }

  /** A mark that lights these points up. */
  glow(lit) {
    const placesIn = ({ ids, at }) =>
      lit
        .map((id) => ids?.indexOf(id))
        .flatMap((index) => (index >= 0 ? at.slice(2 * index, 2 * index + 2) : []));
    return { kind: "points", look: "glow", at: this.marks.flatMap(placesIn) };
  }

  /** A canvas's context, cleared and at the panel's size. */
  blank(canvas, options) {
    const [width, height] = this.size.map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const context = canvas.getContext("2d", options);
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, this.size[0] + 1, this.size[1] + 1);
    return context;
  }

  picture(scale) {
    const canvas = new OffscreenCanvas(this.size[0] * scale, this.size[1] * scale);
    const context = canvas.getContext("2d");
    context.scale(scale, scale);
    this.draw(context);
    return canvas;
  }
}
