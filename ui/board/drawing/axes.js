/** A flat panel's frame: title, grid, ticks and axis names. */

/** @import { Corner, FlatPanelData, Pair, Tick } from "../server/wire.js" */
/** @import { Context } from "./canvas.js" */
/** @import { Look } from "./look.js" */
/** @import { Box, Viewport } from "./viewport.js" */

import { asRich } from "../common/dom.js";
import { drawText, textWidth, typeOf } from "./lettering.js";
import { multiples, roundStep, roundTicks } from "./ticks.js";

const PIXELS_A_NUMBER = 36;
// After a zoom, the squares keep their old size until the server answers.
const MOST_RULES = 400;

/**
 * The pixels that are left for the picture itself.
 * @param {FlatPanelData} panel
 * @param {Pair} size
 * @param {number} zoom
 * @returns {Box}
 */
export function plotBox(panel, [width, height], zoom) {
  const [xNameRoom, yNameRoom] = panel.axisNames.map((name) => (name.length ? 16 : 0));
  const left = panel.axes ? 40 + yNameRoom : 4;
  const bottom = panel.axes ? 20 + xNameRoom : 4;
  const top = panel.title.length ? 24 : 6;
  return {
    x: left * zoom,
    y: top * zoom,
    width: Math.max(20, width - (left + 8) * zoom),
    height: Math.max(20, height - (top + bottom) * zoom),
  };
}

/**
 * How many squares lie between one number and the next.
 * @param {number} pixels The side of a square.
 */
const strideOver = (pixels) => Math.max(1, roundStep(PIXELS_A_NUMBER / pixels));

/**
 * @param {FlatPanelData} panel
 * @param {Viewport} viewport
 * @param {number} axis
 * @returns {Tick[]}
 */
function ticksOf(panel, viewport, axis) {
  const [low, high] = viewport.window.slice(2 * axis);
  const given = panel.ticks[axis];
  if (given) return given.filter(([at]) => at >= low && at <= high);
  const side = panel.squares?.[axis];
  const step = side ? side * strideOver(side * viewport.scale[axis]) : viewport.gridStep(axis);
  const ticks = roundTicks(low, high, step, panel.log[axis]);
  return ticks.map(([at, text]) => [at, asRich(text.replace(".", panel.decimal))]);
}

/**
 * @param {Context} context
 * @param {number[][]} places Along each axis.
 * @param {Viewport} viewport
 * @param {string} colour
 */
function drawRules(context, [across, up], viewport, colour, opacity = 1) {
  const { x, y, width, height } = viewport.box;
  context.beginPath();
  for (const at of across) context.rect(Math.round(viewport.x(at)), y, 1, height);
  for (const at of up) context.rect(x, Math.round(viewport.y(at)), width, 1);
  context.fillStyle = colour;
  context.globalAlpha = opacity;
  context.fill();
  context.globalAlpha = 1;
}

/**
 * Lines at the ticks, or squared paper with its axes through the origin.
 * @param {Context} context
 * @param {FlatPanelData["squares"]} squares
 * @param {Tick[][]} ticks Of each axis.
 * @param {Viewport} viewport
 * @param {Look} look
 */
function drawGrid(context, squares, ticks, viewport, { palette, theme }) {
  const { x, y, width, height } = viewport.box;
  const places = ticks.map((own, axis) => {
    const [low, high] = viewport.window.slice(2 * axis);
    const side = squares?.[axis];
    return side ? multiples(low, high, side, MOST_RULES) : own.map(([at]) => at);
  });
  if (squares) {
    // A bare number line has no heights, and so no axis for them.
    const origin = places.map((own) => own.filter((at) => at === 0 && places[1].length > 0));
    drawRules(context, places, viewport, palette.muted, theme.squaresOpacity);
    drawRules(context, origin, viewport, palette.ink, 0.8);
  } else {
    drawRules(context, places, viewport, palette.grid);
  }
  context.strokeStyle = palette.muted;
  context.lineWidth = 0.5;
  context.strokeRect(x, y, width, height);
}

/**
 * A number that would touch the one to its left is left out.
 * @param {Context} context
 * @param {Tick[][]} ticks Of each axis.
 * @param {Viewport} viewport
 * @param {Look} look
 */
function drawTickTexts(context, [across, up], viewport, look) {
  const { x, y, height } = viewport.box;
  const style = { ...typeOf(12, look), colour: look.palette.muted };
  let freeFrom = -Infinity;
  for (const [at, text] of across) {
    const half = textWidth(context, text, style.size) / 2;
    if (viewport.x(at) - half < freeFrom) continue;
    drawText(context, text, [viewport.x(at), y + height + 10 * look.zoom], style);
    freeFrom = viewport.x(at) + half + 6;
  }
  for (const [at, text] of up)
    drawText(context, text, [x - 4, viewport.y(at)], { ...style, align: 1, room: 37 * look.zoom });
}

/**
 * @param {Context} context
 * @param {FlatPanelData["title"]} title
 * @param {Box} box
 * @param {Look} look
 */
export function drawTitle(context, title, { x, y, width }, look) {
  const style = { ...typeOf(14, look), colour: look.palette.ink, room: width + x };
  drawText(context, title, [x / 2 + width / 2, y - 12 * look.zoom], style);
}

/**
 * All that `drawAxes` reads of a panel and its viewport, as a text to compare.
 * @param {FlatPanelData} panel
 * @param {Viewport} viewport
 */
export const axesKey = ({ axes, axisNames, ticks, squares, log, decimal }, viewport) =>
  JSON.stringify([axes, axisNames, ticks, squares, log, decimal, viewport]);

/**
 * @param {Context} context
 * @param {FlatPanelData} panel
 * @param {Viewport} viewport
 * @param {Look} look
 */
export function drawAxes(context, panel, viewport, look) {
  if (!panel.axes) return;
  const { palette, zoom } = look;
  const { x, y, width, height } = viewport.box;
  const ticks = [0, 1].map((axis) => ticksOf(panel, viewport, axis));
  drawGrid(context, panel.squares, ticks, viewport, look);
  drawTickTexts(context, ticks, viewport, look);

  const [xName, yName] = panel.axisNames;
  const style = { ...typeOf(13, look), colour: palette.ink };
  drawText(context, xName, [x + width / 2, y + height + 26 * zoom], { ...style, room: width });
  context.save();
  context.rotate(-Math.PI / 2);
  drawText(context, yName, [-y - height / 2, x - 47 * zoom], { ...style, room: height });
  context.restore();
}

/**
 * Text along the lower edge of a box. If it is too long for one line, it breaks after its commas.
 * @param {Context} context
 * @param {string} text
 * @param {Box} box
 * @param {Look} look
 */
export function drawCaption(context, text, { x, y, width, height }, look) {
  const { palette, zoom } = look;
  const style = { ...typeOf(15, look), colour: palette.accent };
  const room = width - 12;
  const fits = textWidth(context, asRich(text), style.size) <= room;
  const lines = fits ? [text] : text.replaceAll(", ", ",\n").split("\n");
  lines.reverse().forEach((line, row) => {
    const inset = (14 + 19 * row) * zoom;
    const [middle, level] = [x + width / 2, y + height - inset];
    // On paper of its own, since labels do not make way for it.
    const length = Math.min(room, textWidth(context, asRich(line), style.size) + 8);
    context.fillStyle = palette.paper;
    context.fillRect(middle - length / 2, level - 9.5 * zoom, length, 19 * zoom);
    drawText(context, asRich(line), [middle, level], { ...style, room });
  });
}

/**
 * The texts in the corners of a box.
 * @param {Context} context
 * @param {string} note What the picture would otherwise hide.
 * @param {Corner | undefined} corner The read-outs that the user chose.
 * @param {Box} box
 * @param {Look} look
 */
export function drawCorners(context, note, corner, { x, y, width, height }, look) {
  const { palette, zoom } = look;
  const common = { halo: palette.paper, room: width - 12 };
  if (note) {
    const style = { ...common, ...typeOf(12, look), colour: palette.alert, align: 1 };
    drawText(context, asRich(note), [x + width - 6, y + 11 * zoom], style);
  }
  if (!corner) return;
  const { lines, right, top } = corner;
  const style = { ...common, ...typeOf(15, look), colour: palette.ink, align: right ? 1 : 0 };
  const across = right ? x + width - 6 : x + 6;
  lines.forEach((line, row) => {
    const rowsFromEdge = top ? row : lines.length - 1 - row;
    const inset = (12 + 19 * rowsFromEdge) * zoom;
    drawText(context, line, [across, top ? y + inset : y + height - inset], style);
  });
}
