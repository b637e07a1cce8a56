/** The ground of a flat panel: its paper, its axes, and the box that its marks are cut to. */

/** @import { Context } from "../drawing/canvas.js" */
/** @import { Look } from "../drawing/look.js" */
/** @import { Viewport } from "../drawing/viewport.js" */
/** @import { FlatPanelData, Pair } from "../server/wire.js" */
/** @import { CachedLayer } from "./cache.js" */

import { axesKey, drawAxes, drawTitle } from "../drawing/axes.js";

/**
 * @param {Context} context
 * @param {{panel: FlatPanelData, size: Pair, viewport: Viewport, look: Look}} ground
 * @param {() => void} drawMarks
 * @param {CachedLayer} [cache] For the paper and the axes.
 */
export function paintFlat(context, { panel, size, viewport, look }, drawMarks, cache) {
  const { box } = viewport;
  /** @param {Context} target */
  const drawGround = (target) => {
    target.fillStyle = look.palette.paper;
    target.fillRect(0, 0, size[0] + 1, size[1] + 1);
    drawAxes(target, panel, viewport, look);
  };
  if (cache) cache.draw(context, size, [look, axesKey(panel, viewport)], drawGround);
  else drawGround(context);
  drawTitle(context, panel.title, box, look);

  context.save();
  context.beginPath();
  context.rect(box.x, box.y, box.width, box.height);
  context.clip();
  drawMarks();
  context.restore();
}
