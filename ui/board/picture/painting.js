/** The ground of a flat panel: its paper, its axes, and the box that its marks are cut to. */

/** @import { Context } from "../drawing/canvas.js" */
/** @import { Look } from "../drawing/look.js" */
/** @import { Viewport } from "../drawing/viewport.js" */
/** @import { FlatPanelData, Pair } from "../server/wire.js" */

import { drawAxes } from "../drawing/axes.js";

/**
 * @param {Context} context
 * @param {{panel: FlatPanelData, size: Pair, viewport: Viewport, look: Look}} ground
 * @param {() => void} drawMarks
 */
export function paintFlat(context, { panel, size, viewport, look }, drawMarks) {
  const { box } = viewport;
  context.fillStyle = look.palette.paper;
  context.fillRect(0, 0, size[0] + 1, size[1] + 1);
  drawAxes(context, panel, viewport, look);

  context.save();
  context.beginPath();
  context.rect(box.x, box.y, box.width, box.height);
  context.clip();
  drawMarks();
  context.restore();
}
