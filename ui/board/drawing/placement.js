/** Where a label covers least. figures/printing/labels.py chooses for print. */

/** @import { Mark, Pair } from "../server/wire.js" */
/** @import { Look } from "./look.js" */
/** @import { Box, Projection } from "./viewport.js" */

import { distance } from "../common/vectors.js";
import { markZoom } from "./look.js";
import { sizeOf } from "./markers.js";
import { nearPart } from "./marks.js";
import { pixelsOf } from "./viewport.js";

/** @typedef {{x: number, y: number, halfWidth: number, halfHeight: number}} TextBox By its centre. */
/** @typedef {{x: number, y: number, half: number, cost: number}} Obstacle A square to keep clear of. */
/** @typedef {[right: number, down: number, gaps: number]} Position Of a label, from what it names. */

/**
 * @typedef {object} Surroundings
 * @property {Obstacle[]} obstacles
 * @property {TextBox[]} labels Those that have been placed.
 * @property {(pixel: Pair) => boolean} contains Whether a pixel is in the picture.
 * @property {number} zoom
 */

// The corners first, and of those the upper right.
const SIDES = [
  [1, -1],
  [-1, -1],
  [1, 1],
  [-1, 1],
  [1, 0],
  [-1, 0],
  [0, -1],
  [0, 1],
];
/** @type {Position[]} */
export const POSITIONS = [1, 2].flatMap((gaps) =>
  SIDES.map(([right, down]) => /** @type {Position} */ ([right, down, gaps])),
);

// No crowd of points and lines costs as much as another label, or as the edge.
const COSTS = { outside: 1e7, label: 1e5, marker: 6, gap: 3.5, moving: 3, faintLine: 0.2 };
// A mark with more coordinates would take too long, and a label covers some of it anywhere.
const MOST_COORDINATES = 1500;
const PIXELS_A_STEP = 8;
const MOST_STEPS = 200;

/**
 * The ends of each straight stroke of a mark.
 * @param {Mark} mark
 * @param {Pair[]} pixels
 * @param {boolean} outlined Whether its look has a line.
 * @returns {Pair[][]}
 */
function edgesOf({ kind }, pixels, outlined) {
  const strokes = pixels.map((to, index) => [pixels[(index || pixels.length) - 1], to]);
  if (kind === "polygon" && outlined) return strokes;
  if (kind === "path") return strokes.slice(1);
  if (kind === "segments") return strokes.filter((_, index) => index % 2 === 1);
  return [];
}

/**
 * A square for each marker, and small ones along the part of each line that is in sight.
 * @param {Mark[]} marks
 * @param {Projection & {box?: Box}} projection
 * @param {Look} look
 */
export function obstaclesOf(marks, projection, look) {
  /** @type {Obstacle[]} */
  const obstacles = [];
  for (const mark of marks) {
    if (mark.kind === "field" || mark.at.length > MOST_COORDINATES) continue;
    const pixels = pixelsOf(mark, projection);
    const { radius, width } = look.theme.styles[mark.look];
    if (mark.kind === "points" || mark.kind === "handle") {
      const half = (0.85 * radius + width) * markZoom(look);
      pixels.forEach(([x, y], index) => {
        obstacles.push({ x, y, half: half * sizeOf(mark, index), cost: COSTS.marker });
      });
      continue;
    }
    const cost = mark.faint ? COSTS.faintLine : width / 2;
    for (const edge of edgesOf(mark, pixels, width > 0)) {
      // Spread over all of an endless line, the steps would be wider than a label.
      const part = nearPart(edge[0], edge[1], projection.box);
      if (!part) continue;
      const [from, to] = part;
      const steps = Math.min(MOST_STEPS, Math.ceil(distance(from, to) / PIXELS_A_STEP));
      for (let step = 0; step < steps; step++) {
        const x = to[0] + ((from[0] - to[0]) * step) / steps;
        const y = to[1] + ((from[1] - to[1]) * step) / steps;
        obstacles.push({ x, y, half: 1, cost });
      }
    }
  }
  return obstacles;
}

/**
 * @param {Pair} anchor The pixel that the label names.
 * @param {Pair} half Of the label's width and height.
 * @param {Position} position
 * @param {number} zoom
 * @returns {TextBox}
 */
export function boxAt([x, y], [halfWidth, halfHeight], [right, down, gaps], zoom) {
  const gap = (right && down ? 6 : 10) * gaps * zoom;
  return {
    x: x + right * (halfWidth + gap),
    y: y + down * (halfHeight + gap),
    halfWidth,
    halfHeight,
  };
}

/** @type {(box: TextBox, centre: {x: number, y: number}, across: number, up: number) => boolean} */
const overlaps = ({ x, y, halfWidth, halfHeight }, centre, across, up) =>
  Math.abs(centre.x - x) < halfWidth + across && Math.abs(centre.y - y) < halfHeight + up;

/** @type {(box: TextBox, labels: TextBox[]) => boolean} */
export const coversALabel = (box, labels) =>
  labels.some((label) => overlaps(box, label, label.halfWidth, label.halfHeight));

/**
 * How bad it is to put a label in this box.
 * @param {TextBox} box
 * @param {Surroundings} surroundings
 */
function costOf(box, { obstacles, labels, contains }) {
  const { x, y, halfWidth, halfHeight } = box;
  const inside =
    contains([x - halfWidth, y - halfHeight]) && contains([x + halfWidth, y + halfHeight]);
  let total = inside ? 0 : COSTS.outside;
  for (const obstacle of obstacles)
    if (overlaps(box, obstacle, obstacle.half, obstacle.half)) total += obstacle.cost;
  return coversALabel(box, labels) ? total + COSTS.label : total;
}

/**
 * @param {Pair} anchor The pixel that the label names.
 * @param {Pair} half Of the label's width and height.
 * @param {number} size Of its type.
 * @param {Surroundings} surroundings
 * @param {Position} [last] Where it was, and stays unless another position is clearly better.
 */
export function bestPosition(anchor, half, size, surroundings, last) {
  const { zoom } = surroundings;
  const obstacles = surroundings.obstacles.filter(
    ({ x, y }) =>
      Math.abs(x - anchor[0]) < 2 * half[0] + 50 * zoom &&
      Math.abs(y - anchor[1]) < size + 50 * zoom,
  );
  const nearby = { ...surroundings, obstacles };
  const costs = POSITIONS.map((position) => {
    const cost = costOf(boxAt(anchor, half, position, zoom), nearby) + COSTS.gap * position[2];
    return position === last ? cost - COSTS.moving : cost;
  });
  return POSITIONS[costs.indexOf(Math.min(...costs))];
}
