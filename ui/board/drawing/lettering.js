/** Text with maths in it, on a canvas. */

/** @import { Font, Outline, Pair, Rich } from "../server/wire.js" */
/** @import { Context } from "./canvas.js" */
/** @import { Look } from "./look.js" */

import { MATHS_SCALE, RADICAND } from "../common/dom.js";

/**
 * @typedef {object} TextStyle
 * @property {number} size In pixels.
 * @property {string} colour
 * @property {number} [least] The size below which it does not shrink.
 * @property {number} [align] The share of the text that lies left of its place. It is centred without.
 * @property {string} [halo] The colour of a rim around the letters.
 * @property {number} [room] The most width. A wider text shrinks, and then narrows.
 */

const SANS = '"Source Sans", "Source Sans Pro", system-ui, sans-serif';
const SERIF = '"Times New Roman", Times, serif';
const SCRIPT_SCALE = 0.72;

/**
 * @param {Font} font
 * @param {number} level
 * @param {number} lineSize
 */
function cssFont(font, level, lineSize) {
  const size = level ? SCRIPT_SCALE * lineSize : lineSize;
  if (font === "text") return `${size}px ${SANS}`;
  if (font === "italic") return `italic ${MATHS_SCALE * size}px ${SERIF}`;
  if (font === "bold") return `bold ${1.1 * size}px ${SERIF}`;
  return `${1.1 * size}px ${SERIF}`;
}

/** @type {(outline: Outline, size: number) => number} */
const scaleOf = ({ em }, size) => (MATHS_SCALE * size) / em;

/**
 * @param {Context} context
 * @param {Outline} outline
 * @param {Pair} start
 * @param {number} size
 * @param {"stroke" | "fill"} paint
 */
function paintOutline(context, outline, [x, y], size, paint) {
  const scale = scaleOf(outline, size);
  const path = new Path2D(outline.path);
  context.save();
  context.transform(scale, 0, 0, scale, x, y);
  context.lineWidth /= scale;
  if (paint === "stroke") context.stroke(path);
  else context.fill(path);
  context.restore();
}

/**
 * Continues each root sign of a run over its digits, in the context's font.
 * @param {Context} context
 * @param {string} text
 * @param {Pair} start
 * @param {number} size
 */
function paintRootBars(context, text, [left, baseline], size) {
  for (const { index, 0: digits } of text.matchAll(RADICAND)) {
    const top = baseline - context.measureText("√").actualBoundingBoxAscent;
    const before = context.measureText(text.slice(0, index)).width;
    context.fillRect(left + before, top, context.measureText(digits).width, size / 15);
  }
}

/**
 * Where each run starts, and the whole width. A superscript stands over a subscript before it.
 * @param {Context} context
 * @param {Rich} runs
 * @param {number} size
 */
function layOut(context, runs, size) {
  /** @type {number[]} */
  const starts = [];
  let width = 0;
  runs.forEach(([text, font, level, , outline], index) => {
    if (!outline) context.font = cssFont(font, level, size);
    const own = outline ? outline.box[2] * scaleOf(outline, size) : context.measureText(text).width;
    const overSubscript = level === 1 && runs[index - 1]?.[2] === -1;
    starts.push(overSubscript ? starts[index - 1] : width);
    width = Math.max(width, starts[index] + own);
  });
  return { starts, width };
}

/** @type {(context: Context, runs: Rich, size: number) => number} */
export const textWidth = (context, runs, size) => layOut(context, runs, size).width;

/**
 * That of a line, or more if a formula is stacked.
 * @type {(runs: Rich, size: number) => number}
 */
export const textHeight = (runs, size) =>
  Math.max(
    size,
    ...runs.map(([, , , , outline]) => (outline ? outline.box[3] * scaleOf(outline, size) : 0)),
  );

/**
 * Type that has this size on the usual board, as large as a look makes it.
 * @type {(size: number, look: Look) => {size: number, least: number}}
 */
export const typeOf = (size, { zoom, least }) => ({ size: Math.max(size * zoom, least), least });

/**
 * @param {Context} context
 * @param {Rich} runs
 * @param {Pair} place Its y is the middle of the line.
 * @param {TextStyle} style
 */
export function drawText(context, runs, [x, y], style) {
  const { size, least = 0, colour, align = 0.5, halo, room } = style;
  const { starts, width } = layOut(context, runs, size);
  const fitting = room && width > room ? room / width : 1;
  const shrink = Math.max(fitting, least / size);
  /** @param {"stroke" | "fill"} paint */
  const paintRuns = (paint) =>
    runs.forEach(([text, font, level, , outline], index) => {
      const left = shrink * (starts[index] - align * width);
      const baseline = shrink * size * (0.34 - 0.3 * level);
      if (outline) {
        paintOutline(context, outline, [left, baseline], shrink * size, paint);
      } else {
        context.font = cssFont(font, level, shrink * size);
        context[`${paint}Text`](text, left, baseline);
        if (paint === "fill") paintRootBars(context, text, [left, baseline], shrink * size);
      }
    });
  context.save();
  context.transform(fitting / shrink, 0, 0, 1, x, y);
  if (halo) {
    context.strokeStyle = halo;
    context.lineWidth = 4;
    context.lineJoin = "round";
    context.setLineDash([]);
    paintRuns("stroke");
  }
  context.fillStyle = colour;
  paintRuns("fill");
  context.restore();
}
