/** Names in the picture, each put where it covers least. */

/** @import { LabelMark, Mark, Pair } from "../server/wire.js" */
/** @import { Context } from "./canvas.js" */
/** @import { Look } from "./look.js" */
/** @import { Position, TextBox } from "./placement.js" */
/** @import { Box, Projection } from "./viewport.js" */
/** @typedef {TextBox & {anchor: Pair, key: string}} LabelBox Where a label was drawn. */

import { clamp } from "../common/vectors.js";
import { drawText, textHeight, textWidth, typeOf } from "./lettering.js";
import { colourOf } from "./look.js";
import { bestPosition, boxAt, coversALabel, obstaclesOf, POSITIONS } from "./placement.js";
import { pixelsOf } from "./viewport.js";

/**
 * The position that the lesson or the user has chosen for a label, if either has.
 * @param {LabelMark} label
 * @returns {Position | null}
 */
function fixedPosition({ centred, placed }) {
  if (centred) return [0, 0, 0];
  if (!placed) return null;
  const [right, up] = placed;
  return [right, -up, 0.4];
}

/**
 * A label that is a part of a chart stands at its place, and shrinks to its room.
 * @param {Context} context
 * @param {LabelMark} label
 * @param {NonNullable<LabelMark["fit"]>} fit
 * @param {Projection} projection
 * @param {Look} look
 */
function drawFitted(context, label, { length, height, align, turned }, projection, look) {
  const scales = [projection.x(1) - projection.x(0), projection.y(0) - projection.y(1)];
  const [along, up] = turned ? scales.toReversed() : scales;
  const type = typeOf(14, look);
  const size = Math.min(type.size, up * height);
  const least = Math.min(type.least, size);
  const style = { size, least, colour: colourOf(label, look), align, room: along * length };
  context.save();
  context.translate(...pixelsOf(label, projection)[0]);
  if (turned) context.rotate(-Math.PI / 2);
  drawText(context, label.text, [0, 0], style);
  context.restore();
}

/**
 * @param {Context} context
 * @param {Mark[]} marks The labels, and the marks to keep them clear of.
 * @param {Projection & {contains(pixel: Pair): boolean, box?: Box}} viewport
 * @param {Look} look
 * @param {Position[]} positions Each label's last position, so that it does not jump about. It is updated.
 */
export function drawLabels(context, marks, viewport, look, positions) {
  const labels = marks.filter((mark) => mark.kind === "label");
  /** @type {LabelBox[]} */
  const boxes = [];
  const surroundings = {
    obstacles: labels.some((label) => !label.centred) ? obstaclesOf(marks, viewport, look) : [],
    labels: boxes,
    contains: viewport.contains.bind(viewport),
    zoom: look.zoom,
  };
  labels.forEach((label, order) => {
    const [anchor] = pixelsOf(label, viewport);
    if (!viewport.contains(anchor)) return;
    if (label.fit) {
      drawFitted(context, label, label.fit, viewport, look);
      return;
    }
    const { size } = typeOf(label.centred ? 13 : 15, look);
    /** @type {Pair} */
    const half = [textWidth(context, label.text, size) / 2, textHeight(label.text, size) / 2];
    const fixed = fixedPosition(label);
    const position = fixed ?? bestPosition(anchor, half, size, surroundings, positions[order]);
    positions[order] = fixed ? POSITIONS[0] : position;
    const box = boxAt(anchor, half, position, look.zoom);
    // As in print, a label without room is left out: on top of another, neither could be read.
    if (!fixed && coversALabel(box, boxes)) return;
    if (label.centred && viewport.box) {
      const { x, width } = viewport.box;
      box.x = clamp(box.x, x + box.halfWidth, x + width - box.halfWidth);
    }
    boxes.push({ ...box, anchor, key: label.key });
    const style = { size, colour: colourOf(label, look), halo: look.palette.paper };
    drawText(context, label.text, [box.x, box.y], style);
  });
  return boxes;
}
