/** Text with maths in it, on a canvas. */

const FONTS = {
  text: (size) => `${size}px "Source Sans", "Source Sans Pro", system-ui, sans-serif`,
  italic: (size) => `italic ${1.15 * size}px "Times New Roman", Times, serif`,
  upright: (size) => `${1.1 * size}px "Times New Roman", Times, serif`,
};

const fontOf = (font, level, size) => FONTS[font](level ? 0.72 * size : size);

/** @param {import("./dom.js").Rich} runs */
export function textWidth(context, runs, size) {
  return runs.reduce((width, [text, font, level]) => {
    context.font = fontOf(font, level, size);
    return width + context.measureText(text).width;
  }, 0);
}

/** `align` is the share of the text that lies left of x. y is its middle. */
export function drawText(context, runs, [x, y], { size, colour, align = 0.5, halo, room }) {
  const width = textWidth(context, runs, size);
  const fitted = room && width > room ? (size * room) / width : size;
  Object.assign(context, { fillStyle: colour, strokeStyle: halo, lineWidth: 4, lineJoin: "round" });
  context.setLineDash([]);
  for (const paint of halo ? ["strokeText", "fillText"] : ["fillText"]) {
    let left = x - (align * width * fitted) / size;
    for (const [text, font, level] of runs) {
      context.font = fontOf(font, level, fitted);
      context[paint](text, left, y + fitted * (0.34 - 0.3 * level));
      left += context.measureText(text).width;
    }
  }
}
