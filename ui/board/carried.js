/** The point under the pointer, on a small canvas of its own. Moving it repaints nothing. */

import { element } from "./dom.js";
import { crowdingOf, drawMark } from "./marks.js";

const REACH = 24;

export class CarriedPoint {
  constructor(flat) {
    Object.assign(this, { flat, canvas: element("canvas.kg-carried", { "aria-hidden": true }) });
  }

  /** @param {number | null} id */
  show(id) {
    const { canvas, flat } = this;
    if (id === null) return canvas.remove();
    const { look, store } = flat.board;
    const reach = Math.ceil(REACH * look.zoom);
    if (!canvas.isConnected) {
      canvas.width = canvas.height = 2 * reach * devicePixelRatio;
      canvas.style.width = canvas.style.height = `${2 * reach}px`;
      const context = canvas.getContext("2d");
      context.scale(devicePixelRatio, devicePixelRatio);
      const own = flat.marks.find((mark) => mark.own && mark.ids.includes(id));
      const point = { ...own, at: [reach, reach], sizes: [crowdingOf(own.ids.length)] };
      for (const mark of [point, { kind: "points", look: "glow", at: point.at }])
        drawMark(context, mark, { x: Number, y: Number }, look);
      flat.element.append(canvas);
    }
    const [x, y] = flat.viewport.toPixels(store.scene.points[id]);
    canvas.style.translate = `${x - reach}px ${y - reach}px`;
  }
}
