/** Each kind of flat mark on a canvas, in the look that the server's theme gives it. */

/** @import { Mark, Paint, Pair, PlacedMark, PointsMark } from "../server/wire.js" */
/** @import { Context } from "./canvas.js" */
/** @import { Look } from "./look.js" */
/** @import { Box, Projection } from "./viewport.js" */

import { element } from "../common/dom.js";
import { pair } from "../common/vectors.js";
import { contextOf } from "./canvas.js";
import { drawField } from "./field.js";
import { colourOf, lineWidthOf, markZoom, opacityOf } from "./look.js";
import { drawMarkers } from "./markers.js";
import { IN_PIXELS, pixelsOf } from "./viewport.js";

// Lines are cut off so far from the canvas: a browser works out every dash, in sight or not.
const FAR_PIXELS = 6000;
const BARB_ANGLE = 0.38;

/** @param {Pair} pixel */
const isFar = ([x, y]) => Math.abs(x) > FAR_PIXELS || Math.abs(y) > FAR_PIXELS;

/** @param {Pair} pixel */
const isBreak = ([x]) => Number.isNaN(x);

/**
 * @param {Context} context
 * @param {Pair[]} pixels
 */
function trace(context, pixels) {
  context.beginPath();
  pixels.forEach((pixel, index) => {
    if (index === 0 || isBreak(pixels[index - 1])) context.moveTo(...pixel);
    else context.lineTo(...pixel);
  });
}

/**
 * The part of a segment that is in the box, or else near the canvas, if any is.
 * @param {Pair} from
 * @param {Pair} to
 * @param {Box} [box]
 * @returns {[Pair, Pair] | null}
 */
export function nearPart(from, to, box) {
  const low = box ? [box.x, box.y] : [-FAR_PIXELS, -FAR_PIXELS];
  const high = box ? [box.x + box.width, box.y + box.height] : [FAR_PIXELS, FAR_PIXELS];
  let [enter, leave] = [0, 1];
  for (const axis of [0, 1]) {
    const atWalls = [low[axis], high[axis]].map(
      (wall) => (wall - from[axis]) / (to[axis] - from[axis]),
    );
    enter = Math.max(enter, Math.min(...atWalls));
    leave = Math.min(leave, Math.max(...atWalls));
  }
  /** @param {number} share */
  const at = (share) => pair((axis) => from[axis] + share * (to[axis] - from[axis]));
  return enter < leave ? [at(enter), at(leave)] : null;
}

/**
 * @param {Context} context
 * @param {Pair[]} pixels
 */
function stroke(context, pixels, closed = false) {
  if (pixels.some(isFar)) {
    context.beginPath();
    for (let index = closed ? 0 : 1; index < pixels.length; index++) {
      const from = pixels[(index || pixels.length) - 1];
      const part = nearPart(from, pixels[index]);
      if (!part) continue;
      if (index < 2 || isFar(from) || isBreak(pixels[index - 2])) context.moveTo(...part[0]);
      context.lineTo(...part[1]);
    }
  } else {
    trace(context, pixels);
    if (closed) context.closePath();
  }
  context.stroke();
}

/**
 * @param {Context} context
 * @param {Pair} tip
 * @param {Pair} before The place on the line before the tip.
 * @param {number} zoom
 */
function drawArrowhead(context, [x, y], [fromX, fromY], zoom) {
  const angle = Math.atan2(fromY - y, fromX - x);
  const length = Math.min(11 * zoom, 0.45 * Math.hypot(fromX - x, fromY - y));
  /** @type {(turn: number) => Pair} */
  const barb = (turn) => [x + length * Math.cos(angle + turn), y + length * Math.sin(angle + turn)];
  trace(context, [barb(-BARB_ANGLE), [x, y], barb(BARB_ANGLE)]);
  context.fill();
}

/**
 * In the colour and strokes that the context has. Labels are left to labels.js.
 * @param {Context} context
 * @param {PlacedMark} mark
 * @param {Pair[]} pixels
 * @param {Look} look
 */
function drawShape(context, mark, pixels, look) {
  const style = look.theme.styles[mark.look];
  const last = pixels.length - 1;
  switch (mark.kind) {
    case "points":
      drawMarkers(context, mark, pixels, style, look);
      break;
    case "handle":
      drawMarkers(context, mark, pixels, style, look);
      if (style.marker === "ring") break;
      context.fillStyle = look.palette.paper;
      drawMarkers(context, mark, pixels, { marker: "circle", radius: 1.2 }, look);
      break;
    case "path":
      if (pixels.length < 2) break;
      stroke(context, pixels);
      if (mark.arrow) drawArrowhead(context, pixels[last], pixels[last - 1], markZoom(look));
      if (mark.bothEnds) drawArrowhead(context, pixels[0], pixels[1], markZoom(look));
      break;
    case "segments":
      for (let index = 0; index < pixels.length; index += 2)
        stroke(context, pixels.slice(index, index + 2));
      break;
    case "polygon":
      if (pixels.length === 1) {
        drawMarkers(context, mark, pixels, { marker: "diamond", radius: 4 }, look);
        break;
      }
      if (style.width) stroke(context, pixels, true);
      trace(context, pixels);
      context.globalAlpha *= style.fill;
      context.fill();
      break;
  }
}

/**
 * @param {Context} context
 * @param {Mark} mark
 * @param {Projection} projection
 * @param {Look} look
 * @param {number} strength A factor of its opacity.
 */
export function drawMark(context, mark, projection, look, strength = 1) {
  const { dash } = look.theme.styles[mark.look];
  context.globalAlpha = strength * opacityOf(mark, look);
  context.strokeStyle = context.fillStyle = colourOf(mark, look);
  context.lineWidth = lineWidthOf(mark, look);
  context.lineJoin = "round";
  context.setLineDash(dash.map((length) => length * markZoom(look)));
  if (mark.kind === "field") drawField(context, mark, projection, look);
  else drawShape(context, mark, pixelsOf(mark, projection), look);
  context.globalAlpha = 1;
}

/**
 * A mark that lights up these places.
 * @type {(at: number[]) => PointsMark}
 */
export const glowAt = (at) => ({ kind: "points", layer: "glow", look: "glow", of: null, at });

/**
 * A mark of 24 × 16 pixels that looks like another.
 * @param {Paint & Pick<Mark, "kind">} mark
 * @param {Look} look
 * @returns {PlacedMark}
 */
function sampleOf(mark, { theme }) {
  const paint = { layer: "sample", look: mark.look, of: mark.of, faint: mark.faint };
  const sizes = [Math.min(1, 6 / theme.styles[mark.look].radius)];
  switch (mark.kind) {
    case "points":
      return { ...paint, kind: "points", at: [12, 8], sizes };
    case "handle":
      return {
        ...paint,
        kind: "handle",
        at: [12, 8],
        sizes,
        setting: "",
        entry: null,
        sideways: false,
      };
    case "polygon":
    case "field":
    case "mesh":
      return { ...paint, kind: "polygon", at: [2, 3, 22, 3, 22, 13, 2, 13] };
    default:
      return { ...paint, kind: "path", at: [1, 8, 23, 8] };
  }
}

/**
 * A small canvas that stands for a mark in a legend. An image of it would cost less in each frame, but
 * browsers that guard against fingerprinting scramble what is read from a canvas.
 * @param {Paint & Pick<Mark, "kind">} mark
 * @param {Look} look
 */
export function swatch(mark, look) {
  const canvas = element("canvas.kg-swatch", { width: 48, height: 32 });
  const context = contextOf(canvas);
  context.scale(2, 2);
  drawMark(context, sampleOf(mark, look), IN_PIXELS, { ...look, zoom: 1 });
  return canvas;
}
