/** Names in the picture, each put where it covers least. */

import { drawText, textHeight, textWidth, typeOf } from "./lettering.js";
import { colourOf, markZoom, pixelsOf, sizeOf } from "./marks.js";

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
const PLACES = [1, 2].flatMap((distance) => SIDES.map((side) => [...side, distance]));
const MOST_OBSTACLES = 1500;

/** Squares that a label should keep clear of: [x, y, half the side, cost]. */
function obstaclesOf(marks, viewport, look) {
  const [{ theme }, zoom] = [look, markZoom(look)];
  const spots = [];
  const walk = ([fromX, fromY], [x, y], cost) => {
    const count = Math.min(200, Math.ceil(Math.hypot(x - fromX, y - fromY) / 8));
    for (let k = 0; k < count; k++)
      spots.push([x + ((fromX - x) * k) / count, y + ((fromY - y) * k) / count, 1, cost]);
  };
  for (const mark of marks) {
    if (!mark.at || mark.at.length > MOST_OBSTACLES) continue;
    const [pixels, { radius, width }] = [pixelsOf(mark, viewport), theme.styles[mark.look]];
    const cost = mark.faint ? 0.2 : width / 2;
    pixels.forEach((pixel, index) => {
      if (mark.kind === "points" || mark.kind === "handle")
        spots.push([...pixel, (0.85 * radius + width) * zoom * sizeOf(mark, index), 6]);
      else if (mark.kind === "polygon" && width) walk(pixels.at(index - 1), pixel, cost);
      else if (mark.kind === "path" ? index : mark.kind === "segments" && index % 2)
        walk(pixels[index - 1], pixel, cost);
    });
  }
  return spots;
}

function cost(box, spots, placed, viewport) {
  const near = (x, y, halfWidth, halfHeight) =>
    Math.abs(x - box.x) < box.halfWidth + halfWidth &&
    Math.abs(y - box.y) < box.halfHeight + halfHeight;
  const inside = [-1, 1].every((side) =>
    viewport.contains([box.x + side * box.halfWidth, box.y + side * box.halfHeight]),
  );
  let total = inside ? 0 : 200;
  for (const [x, y, half, weight] of spots) if (near(x, y, half, half)) total += weight;
  for (const other of placed)
    if (near(other.x, other.y, other.halfWidth, other.halfHeight)) total += 60;
  return total;
}

/** `sides` remembers each label's last side, which it keeps unless another is clearly better. @returns {any[]} Their boxes. */
export function drawLabels(context, marks, viewport, look, sides) {
  const labels = marks.filter((mark) => mark.kind === "label");
  const spots = labels.some((label) => !label.centred) ? obstaclesOf(marks, viewport, look) : [];
  const placed = [];
  labels.forEach((label, order) => {
    const [anchor] = pixelsOf(label, viewport);
    if (!viewport.contains(anchor)) return;
    const { size } = typeOf(label.centred ? 13 : 15, look);
    const stays = label.centred
      ? [0, 0, 0]
      : label.placed && [label.placed[0], -label.placed[1], 0.4];
    const [halfWidth, halfHeight] = [
      textWidth(context, label.text, size) / 2,
      textHeight(label.text, size) / 2,
    ];
    const boxes = (stays ? [stays] : PLACES).map(([right, down, distance]) => {
      const gap = (right && down ? 6 : 10) * distance * look.zoom;
      return {
        x: anchor[0] + right * (halfWidth + gap),
        y: anchor[1] + down * (halfHeight + gap),
        halfWidth,
        halfHeight,
      };
    });
    const reach = 2 * halfWidth + 50 * look.zoom;
    const nearby = spots.filter(
      ([x, y]) =>
        Math.abs(x - anchor[0]) < reach && Math.abs(y - anchor[1]) < size + 50 * look.zoom,
    );
    const costs = boxes.map((box, side) =>
      stays
        ? 0
        : cost(box, nearby, placed, viewport) +
          3.5 * PLACES[side][2] -
          (side === sides[order] ? 3 : 0),
    );
    sides[order] = costs.indexOf(Math.min(...costs));
    const box = boxes[sides[order]];
    if (label.centred && viewport.box) {
      const { x, width } = viewport.box;
      box.x = Math.max(x + halfWidth, Math.min(x + width - halfWidth, box.x));
    }
    placed.push({ ...box, anchor, key: label.key });
    drawText(context, label.text, [box.x, box.y], {
      size,
      colour: colourOf(label, look),
      halo: look.palette.paper,
    });
  });
  return placed;
}
