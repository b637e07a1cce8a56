/** Text with maths in it, on a canvas. */

import { MATHS_SCALE } from "./dom.js";

const FONTS = {
  text: (size) => `${size}px "Source Sans", "Source Sans Pro", system-ui, sans-serif`,
  italic: (size) => `italic ${MATHS_SCALE * size}px "Times New Roman", Times, serif`,
  upright: (size) => `${1.1 * size}px "Times New Roman", Times, serif`,
  bold: (size) => `bold ${1.1 * size}px "Times New Roman", Times, serif`,
};

const fontOf = (font, level, size) => FONTS[font](level ? 0.72 * size : size);

const scaleOf = ({ em }, size) => (MATHS_SCALE * size) / em;

/** @param {"stroke" | "fill"} paint */
function paintOutline(context, outline, [x, y], size, paint) {
  const scale = scaleOf(outline, size);
  context.save();
  context.transform(scale, 0, 0, scale, x, y);
  context.lineWidth /= scale;
  context[paint](new Path2D(outline.path));
  context.restore();
}

/** Where each run starts, and the whole width. A superscript stands over a subscript before it. */
function setLine(context, runs, size) {
  const starts = [];
  let width = 0;
  runs.forEach(([text, font, level, , outline], index) => {
    if (!outline) context.font = fontOf(font, level, size);
    starts.push(level === 1 && runs[index - 1]?.[2] === -1 ? starts.at(-1) : width);
    width = Math.max(
      width,
      starts.at(-1) +
        (outline ? outline.box[2] * scaleOf(outline, size) : context.measureText(text).width),
    );
  });
  return { starts, width };
}

/** @param {import("./dom.js").Rich} runs */
export const textWidth = (context, runs, size) => setLine(context, runs, size).width;

/** That of a line, or more if a formula is stacked. @param {import("./dom.js").Rich} runs */
export const textHeight = (runs, size) =>
  Math.max(
    size,
    ...runs.map(([, , , , outline]) => (outline ? outline.box[3] * scaleOf(outline, size) : 0)),
  );

/** Type that is so large on the usual board. */
export const typeOf = (size, { zoom, least }) => ({ size: Math.max(size * zoom, least), least });

/** `align` is the share of the text that lies left of x. y is its middle. For want of `room` it shrinks, and then narrows. */
export function drawText(
  context,
  runs,
  [x, y],
  { size, least = 0, colour, align = 0.5, halo, room },
) {
  const { starts, width } = setLine(context, runs, size);
  const fitting = room && width > room ? room / width : 1;
  const shrink = Math.max(fitting, least / size);
  context.save();
  Object.assign(context, { fillStyle: colour, strokeStyle: halo, lineWidth: 4, lineJoin: "round" });
  context.setLineDash([]);
  context.transform(fitting / shrink, 0, 0, 1, x, y);
  for (const paint of halo ? ["stroke", "fill"] : ["fill"]) {
    runs.forEach(([text, font, level, , outline], index) => {
      const start = [
        shrink * (starts[index] - align * width),
        shrink * size * (0.34 - 0.3 * level),
      ];
      if (outline) {
        paintOutline(context, outline, start, shrink * size, paint);
        return;
      }
      context.font = fontOf(font, level, shrink * size);
      context[`${paint}Text`](text, ...start);
    });
  }
  context.restore();
}
