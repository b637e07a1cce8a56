/** Each kind of mark on a canvas, in the look that the server's theme gives it. */

/**
 * @typedef {object} Look
 * @property {any} theme
 * @property {Record<string, string>} palette
 * @property {number} zoom
 * @property {number} least The smallest type, in pixels.
 * @property {boolean} dark
 */

const FAR_PIXELS = 6000;

const polar = (corners, reach) =>
  Array.from({ length: corners }, (_, index) => {
    const angle = (2 * Math.PI * index) / corners;
    return [reach(index) * Math.sin(angle), -reach(index) * Math.cos(angle)];
  });

const OUTLINES = {
  square: [
    [-0.9, -0.9],
    [0.9, -0.9],
    [0.9, 0.9],
    [-0.9, 0.9],
  ],
  triangle: polar(3, () => 1.35),
  diamond: polar(4, () => 1.2),
  star: polar(10, (index) => (index % 2 ? 0.65 : 1.45)),
};

function traceMarker(context, shape, x, y, radius) {
  if (shape === "cross") {
    for (const side of [-0.75, 0.75]) {
      context.moveTo(x - 0.75 * radius, y - side * radius);
      context.lineTo(x + 0.75 * radius, y + side * radius);
    }
  } else if (OUTLINES[shape]) {
    const [first, ...rest] = OUTLINES[shape].map(([dx, dy]) => [x + dx * radius, y + dy * radius]);
    context.moveTo(...first);
    for (const corner of [...rest, first]) context.lineTo(...corner);
  } else {
    context.moveTo(x + radius, y);
    context.arc(x, y, radius, 0, 2 * Math.PI);
  }
}

/** @returns {[number, number][]} */
export function pixelsOf({ at }, viewport) {
  const pixels = [];
  for (let index = 0; index < at.length; index += 2) {
    pixels.push(
      at[index] === null ? [NaN, NaN] : [viewport.x(at[index]), viewport.y(at[index + 1])],
    );
  }
  return pixels;
}

/** @param {Look} look */
export function colourOf(mark, { theme, palette }) {
  return palette[mark.of ?? theme.styles[mark.look].colour];
}

/** How far markers shrink when there are so many. */
export const crowdingOf = (count) => Math.max(0.45, Math.min(1, (80 / count) ** 0.25));

export const sizeOf = ({ sizes }, index) => sizes?.[index] ?? sizes?.[0] ?? 1;

function drawPoints(context, mark, pixels, style, { theme, palette, zoom }) {
  const shape = mark.of && style.marker === "circle" ? theme.markers[mark.of] : style.marker;
  const crowding = crowdingOf(pixels.length);
  const strokesOnly = shape === "ring" || shape === "cross";
  context.setLineDash([]);
  if (style.hollow)
    Object.assign(context, { fillStyle: palette.paper, lineWidth: context.lineWidth * crowding });
  else if (!strokesOnly)
    Object.assign(context, { strokeStyle: palette.paper, lineWidth: 2 * crowding });
  // One long path is slow to fill, and a path for each point is slow to issue.
  for (let start = 0; start < pixels.length; start += 40) {
    context.beginPath();
    pixels.slice(start, start + 40).forEach(([x, y], offset) => {
      const size = sizeOf(mark, start + offset) * crowding;
      traceMarker(context, shape, x, y, style.radius * zoom * size);
    });
    if (style.hollow) context.fill();
    if (style.hollow || strokesOnly || pixels.length < 500) context.stroke();
    if (!style.hollow && !strokesOnly) context.fill();
  }
}

function trace(context, pixels) {
  context.beginPath();
  pixels.forEach((pixel, index) => {
    if (index && !Number.isNaN(pixels[index - 1][0])) context.lineTo(...pixel);
    else context.moveTo(...pixel);
  });
}

/** Only near the canvas: a browser works out every dash of a line, however far it has been zoomed. */
function stroke(context, pixels, closed = false) {
  const isFar = (pixel) => pixel.some((value) => Math.abs(value) > FAR_PIXELS);
  if (!pixels.some(isFar)) {
    trace(context, pixels);
    if (closed) context.closePath();
    return context.stroke();
  }
  context.beginPath();
  for (let index = closed ? 0 : 1; index < pixels.length; index++) {
    const [from, to] = [pixels.at(index - 1), pixels[index]];
    const shares = [0, 1].map((axis) =>
      [-FAR_PIXELS, FAR_PIXELS].map((wall) => (wall - from[axis]) / (to[axis] - from[axis])),
    );
    const [enter, leave] = [
      Math.max(0, ...shares.map((two) => Math.min(...two))),
      Math.min(1, ...shares.map((two) => Math.max(...two))),
    ];
    const at = (share) => from.map((start, axis) => start + share * (to[axis] - start));
    if (!(enter < leave)) continue;
    if (index < 2 || isFar(from) || Number.isNaN(pixels[index - 2][0]))
      context.moveTo(...at(enter));
    context.lineTo(...at(leave));
  }
  context.stroke();
}

function drawArrowhead(context, [x, y], [fromX, fromY], zoom) {
  const angle = Math.atan2(fromY - y, fromX - x);
  const length = Math.min(11 * zoom, 0.45 * Math.hypot(fromX - x, fromY - y));
  const barb = (turn) => [x + length * Math.cos(angle + turn), y + length * Math.sin(angle + turn)];
  trace(context, [barb(-0.38), [x, y], barb(0.38)]);
  context.fill();
}

const PAINTERS = {
  points: drawPoints,
  handle(context, mark, pixels, style, look) {
    drawPoints(context, mark, pixels, style, look);
    if (style.marker === "ring") return;
    context.fillStyle = look.palette.paper;
    drawPoints(context, mark, pixels, { marker: "circle", radius: 1.2 }, look);
  },
  path(context, mark, pixels, style, { zoom }) {
    if (pixels.length < 2) return;
    stroke(context, pixels);
    if (mark.arrow) drawArrowhead(context, pixels.at(-1), pixels.at(-2), zoom);
    if (mark.bothEnds) drawArrowhead(context, pixels[0], pixels[1], zoom);
  },
  segments(context, mark, pixels) {
    for (let index = 0; index < pixels.length; index += 2)
      stroke(context, pixels.slice(index, index + 2));
  },
  polygon(context, mark, pixels, style, look) {
    if (pixels.length === 1)
      return drawPoints(context, mark, pixels, { marker: "diamond", radius: 4 }, look);
    if (style.width) stroke(context, pixels, true);
    trace(context, pixels);
    context.globalAlpha *= style.fill;
    context.fill();
  },
};

/** A field's values as an image with a pixel for each. */
function cellsOf(mark, style, look) {
  const [rows, columns] = mark.shape;
  const channels = (hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
  const [positive, negative] = [colourOf(mark, look), look.palette[style.negative]].map(channels);
  const [levels, image] = [atob(mark.levels), new ImageData(columns, rows)];
  const { data } = image;
  for (let cell = 0; cell < levels.length; cell++) {
    const at = 4 * ((rows - 1 - Math.floor(cell / columns)) * columns + (cell % columns));
    const level = (levels.charCodeAt(cell) << 24) >> 24;
    const colour = level < 0 ? negative : positive;
    for (let channel = 0; channel < 3; channel++) data[at + channel] = colour[channel];
    data[at + 3] = 2 * Math.abs(level) * style.fill;
  }
  const cells = new OffscreenCanvas(columns, rows);
  cells.getContext("2d").putImageData(image, 0, 0);
  return cells;
}

function drawField(context, mark, viewport, style, look) {
  const [[rows, columns], cells] = [mark.shape, cellsOf(mark, style, look)];
  const [left, right, bottom, top] = mark.window;
  const [x, y] = viewport.toPixels([left, top]);
  // Smooth values sit on the nodes of a grid, which are the centres of the image's pixels.
  const rim = mark.smooth ? 0.5 : 0;
  context.imageSmoothingEnabled = mark.smooth;
  context.drawImage(
    ...[cells, rim, rim, columns - 2 * rim, rows - 2 * rim],
    ...[x, y, viewport.x(right) - x, viewport.y(bottom) - y],
  );
}

/** Marks grow less than type does, or the points of a presentation would cover each other. */
export const markZoom = ({ zoom }) => Math.min(zoom, 0.45 + 0.55 * zoom);

/** @param {Look} typeLook */
export function drawMark(context, mark, viewport, typeLook, strength = 1) {
  const look = { ...typeLook, zoom: markZoom(typeLook) };
  const style = look.theme.styles[mark.look];
  context.globalAlpha = strength * style.opacity * (mark.faint ? look.theme.faint : 1);
  context.strokeStyle = context.fillStyle = colourOf(mark, look);
  context.lineWidth = (style.width || 1) * (mark.boldness ?? 1) * look.zoom;
  context.lineJoin = "round";
  context.setLineDash(style.dash.map((length) => length * look.zoom));
  if (mark.kind === "field") drawField(context, mark, viewport, style, look);
  else PAINTERS[mark.kind]?.(context, mark, pixelsOf(mark, viewport), style, look);
  context.globalAlpha = 1;
}

const SAMPLES = {
  points: [12, 8],
  handle: [12, 8],
  polygon: [2, 3, 22, 3, 22, 13, 2, 13],
  path: [1, 8, 23, 8],
};

/** A small canvas that stands for a mark in a legend. */
export function swatch(mark, look) {
  const canvas = Object.assign(document.createElement("canvas"), { width: 48, height: 32 });
  const context = canvas.getContext("2d");
  context.scale(2, 2);
  const kind = SAMPLES[mark.kind]
    ? mark.kind
    : ({ field: "polygon", mesh: "polygon" }[mark.kind] ?? "path");
  const sizes = [Math.min(1, 6 / look.theme.styles[mark.look].radius)];
  const same = (value) => value;
  drawMark(
    context,
    { ...mark, kind, at: SAMPLES[kind], sizes },
    { x: same, y: same },
    { ...look, zoom: 1 },
  );
  return canvas;
}
