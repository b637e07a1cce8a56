/** A flat panel's frame: title, grid, ticks and axis names. */

import { asRich } from "./dom.js";
import { drawText, textWidth, typeOf } from "./lettering.js";
import { formatNumber } from "./numbers.js";

/** The pixels that are left for the picture itself. */
export function plotBox(panel, width, height, zoom) {
  const [xName, yName] = panel.axisNames;
  const left = panel.axes ? 40 + (yName.length ? 16 : 0) : 4;
  const bottom = panel.axes ? 20 + (xName.length ? 16 : 0) : 4;
  const top = panel.title.length ? 24 : 6;
  return {
    x: left * zoom,
    y: top * zoom,
    width: Math.max(20, width - (left + 8) * zoom),
    height: Math.max(20, height - (top + bottom) * zoom),
  };
}

function ticksOf(panel, viewport, axis) {
  const [low, high] = viewport.window.slice(2 * axis);
  if (panel.ticks[axis]) return panel.ticks[axis].filter(([at]) => at >= low && at <= high);
  const log = panel.log[axis];
  const step = Math.max(viewport.gridStep(axis), log && high - low > 1.5 ? 1 : 0);
  const first = Math.ceil(low / step);
  const count = Math.min(60, Math.floor(high / step) - first + 1);
  return Array.from({ length: count }, (_, index) => {
    const at = (first + index) * step;
    const digits = Math.ceil(Math.log10(Math.abs(at) / step + 1)) + 1;
    const text = log
      ? formatNumber(10 ** at, Math.max(2, 1 + Math.ceil(-Math.log10(step))))
      : formatNumber(at, Math.min(digits, 16));
    return [at, asRich(text.replace(".", panel.decimal ?? "."))];
  });
}

export function drawAxes(context, panel, viewport, look) {
  const { palette, zoom } = look;
  const { x, y, width, height } = viewport.box;
  const heading = { ...typeOf(14, look), colour: palette.ink, room: width + x };
  drawText(context, panel.title, [x / 2 + width / 2, y - 12 * zoom], heading);
  if (!panel.axes) return;
  const small = { ...typeOf(12, look), colour: palette.muted };
  const [across, up] = [0, 1].map((axis) => ticksOf(panel, viewport, axis));
  context.beginPath();
  for (const [at] of across) context.rect(Math.round(viewport.x(at)), y, 1, height);
  for (const [at] of up) context.rect(x, Math.round(viewport.y(at)), width, 1);
  context.fillStyle = palette.grid;
  context.fill();
  Object.assign(context, { strokeStyle: palette.muted, lineWidth: 0.5 });
  context.strokeRect(x, y, width, height);

  let free = -Infinity;
  for (const [at, text] of across) {
    const half = textWidth(context, text, small.size) / 2;
    if (viewport.x(at) - half < free) continue;
    drawText(context, text, [viewport.x(at), y + height + 10 * zoom], small);
    free = viewport.x(at) + half + 6;
  }
  for (const [at, text] of up) {
    drawText(context, text, [x - 4, viewport.y(at)], { ...small, align: 1, room: 37 * zoom });
  }
  const name = { ...typeOf(13, look), colour: palette.ink };
  drawText(context, panel.axisNames[0], [x + width / 2, y + height + 26 * zoom], {
    ...name,
    room: width,
  });
  context.save();
  context.rotate(-Math.PI / 2);
  drawText(context, panel.axisNames[1], [-y - height / 2, 9 * zoom], { ...name, room: height });
  context.restore();
}

/** In the corners of a box: what the picture would hide, and the read-outs that the user chose. */
export function drawCorners(
  context,
  note,
  { lines = [], right, top } = {},
  { x, y, width, height },
  look,
) {
  const { palette, zoom } = look;
  const style = { halo: palette.paper, room: width - 12 };
  if (note)
    drawText(context, asRich(note), [x + width - 6, y + 11 * zoom], {
      ...style,
      ...typeOf(12, look),
      colour: palette.alert,
      align: 1,
    });
  lines.forEach((line, row) => {
    const place = [
      right ? x + width - 6 : x + 6,
      top ? y + (12 + 19 * row) * zoom : y + height - (12 + 19 * (lines.length - 1 - row)) * zoom,
    ];
    drawText(context, line, place, {
      ...style,
      ...typeOf(15, look),
      colour: palette.ink,
      align: Number(right),
    });
  });
}
