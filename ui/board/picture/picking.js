/** Finding the scene's points among a panel's flat marks. */

/** @import { Projection } from "../drawing/viewport.js" */
/** @import { Mark, Pair } from "../server/wire.js" */

/**
 * The id of the point nearest a pixel. Of two in one place, it is the one that was drawn later.
 * @param {Mark[]} marks
 * @param {Projection} projection
 * @param {Pair} pixel
 * @param {number} reach In pixels.
 * @returns {number | null} Null if none is within reach.
 */
export function nearestPoint(marks, projection, [x, y], reach) {
  let nearest = null;
  let least = reach;
  for (const mark of marks) {
    if (mark.kind !== "points" || !mark.ids) continue;
    const { ids, at } = mark;
    for (let index = 0; index < ids.length; index++) {
      const away = Math.hypot(projection.x(at[2 * index]) - x, projection.y(at[2 * index + 1]) - y);
      if (away > least || Number.isNaN(away)) continue;
      nearest = ids[index];
      least = away;
    }
  }
  return nearest;
}

/**
 * The coordinates of these points, wherever the marks show them.
 * @param {Mark[]} marks
 * @param {(number | null)[]} ids
 */
export function coordinatesOf(marks, ids) {
  return marks.flatMap((mark) => {
    if (mark.kind !== "points") return [];
    return ids.flatMap((id) => {
      const index = id !== null && mark.ids ? mark.ids.indexOf(id) : -1;
      return index < 0 ? [] : mark.at.slice(2 * index, 2 * index + 2);
    });
  });
}
