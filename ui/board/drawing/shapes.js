/**
 * A 3D panel's marks as surfaces, lines and points, which do not depend on the camera.
 * A layer's surfaces or lines that look alike are one shape, so that they do not darken where they meet.
 */

/** @import { PlacedMark, PointsMark, SpacePanelData, Triple } from "../server/wire.js" */
/** @import { Look } from "./look.js" */
/** @import { Line } from "./strokes.js" */

import { colourOf, lineWidthOf, markZoom, opacityOf } from "./look.js";
import { placesOf, strokesOf } from "./strokes.js";

/**
 * `mark` is one of those that a shape is made of. Places are in shares of the box's sides.
 * @typedef {{mark: PlacedMark, colour: string, opacity: number}} Painted
 * @typedef {Painted & {meshes: {places: Triple[], triangles: number[]}[]}} SurfaceShape
 * @typedef {Painted & {width: number, dashed: boolean, lines: Line[]}} LineShape
 * @typedef {{mark: PointsMark, places: Triple[]}} PointsShape
 * @typedef {{surfaces: SurfaceShape[], lines: LineShape[], points: PointsShape[]}} Shapes
 */

/**
 * @param {SpacePanelData} panel
 * @param {Look} look
 * @returns {Shapes}
 */
export function shapesOf({ marks, frame }, look) {
  /** @type {Map<string, SurfaceShape>} */
  const surfaces = new Map();
  /** @type {Map<string, LineShape>} */
  const lines = new Map();
  /** @type {PointsShape[]} */
  const points = [];
  for (const mark of marks) {
    if (mark.kind === "points" || mark.kind === "handle") {
      points.push({ mark: { ...mark, kind: "points" }, places: placesOf(mark) });
      continue;
    }
    const colour = colourOf(mark, look);
    if ("surface" in mark && mark.surface) {
      const { triangles, opacity } = mark.surface;
      const key = [mark.layer, colour, opacity].join();
      const shape = surfaces.get(key) ?? { mark, colour, opacity, meshes: [] };
      shape.meshes.push({ places: placesOf(mark), triangles });
      surfaces.set(key, shape);
    }
    const style = look.theme.styles[mark.look];
    const strokes = strokesOf(mark, style, frame.aspect, markZoom(look));
    if (strokes.length) {
      const opacity = opacityOf(mark, look);
      const width = lineWidthOf(mark, look);
      const dashed = style.dash.length > 0;
      const key = [mark.layer, colour, opacity, width, dashed].join();
      const shape = lines.get(key) ?? { mark, colour, opacity, width, dashed, lines: [] };
      for (const line of strokes) shape.lines.push(line);
      lines.set(key, shape);
    }
  }
  return { surfaces: [...surfaces.values()], lines: [...lines.values()], points };
}

/**
 * The shapes, with those of other marks than the lit ones made weak.
 * @param {Shapes} shapes
 * @param {(mark: PlacedMark) => boolean} isLit
 * @param {number} strength Of an unlit surface or line. Unlit points are drawn faint.
 * @returns {Shapes}
 */
export function dimmed({ surfaces, lines, points }, isLit, strength) {
  /** @type {<Shape extends Painted>(shape: Shape) => Shape} */
  const weakened = (shape) =>
    isLit(shape.mark) ? shape : { ...shape, opacity: shape.opacity * strength };
  return {
    surfaces: surfaces.map(weakened),
    lines: lines.map(weakened),
    points: points.map((shape) =>
      isLit(shape.mark) ? shape : { ...shape, mark: { ...shape.mark, faint: true } },
    ),
  };
}
