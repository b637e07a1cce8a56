/** A field's shading on a canvas. */

/** @import { FieldMark } from "../server/wire.js" */
/** @import { Context } from "./canvas.js" */
/** @import { Look } from "./look.js" */
/** @import { Projection } from "./viewport.js" */

import { contextOf } from "./canvas.js";
import { colourOf } from "./look.js";

/** @param {string} colour As "#rrggbb". */
const channelsOf = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));

/** @param {number} byte */
const signed = (byte) => (byte > 127 ? byte - 256 : byte);

/**
 * A field's values as an image with a pixel for each.
 * @param {FieldMark} mark
 * @param {Look} look
 */
function imageOf(mark, look) {
  const [rows, columns] = mark.shape;
  const style = look.theme.styles[mark.look];
  const positive = channelsOf(colourOf(mark, look));
  const negative = channelsOf(look.palette[style.negative]);
  const levels = atob(mark.levels);
  const image = new ImageData(columns, rows);
  const { data } = image;
  for (let cell = 0; cell < levels.length; cell++) {
    const rowFromTop = rows - 1 - Math.floor(cell / columns);
    const at = 4 * (rowFromTop * columns + (cell % columns));
    const level = signed(levels.charCodeAt(cell));
    const colour = level < 0 ? negative : positive;
    for (let channel = 0; channel < 3; channel++) data[at + channel] = colour[channel];
    data[at + 3] = 2 * Math.abs(level) * style.fill;
  }
  const canvas = new OffscreenCanvas(columns, rows);
  contextOf(canvas).putImageData(image, 0, 0);
  return canvas;
}

/**
 * @param {Context} context
 * @param {FieldMark} mark
 * @param {Projection} projection
 * @param {Look} look
 */
export function drawField(context, mark, projection, look) {
  const [rows, columns] = mark.shape;
  const [left, right, bottom, top] = mark.window;
  const [x, y] = [projection.x(left), projection.y(top)];
  const [width, height] = [projection.x(right) - x, projection.y(bottom) - y];
  // Smooth values sit on the nodes of a grid, which are the centres of the image's pixels.
  const rim = mark.smooth ? 0.5 : 0;
  const image = imageOf(mark, look);
  context.imageSmoothingEnabled = mark.smooth;
  context.drawImage(image, rim, rim, columns - 2 * rim, rows - 2 * rim, x, y, width, height);
}
