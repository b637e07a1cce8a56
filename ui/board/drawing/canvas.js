/** Canvases, and their contexts for drawing. */

/** @import { Pair } from "../server/wire.js" */
/** @typedef {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} Context */

/**
 * @param {HTMLCanvasElement | OffscreenCanvas} canvas
 * @param {CanvasRenderingContext2DSettings} [settings]
 */
export function contextOf(canvas, settings) {
  // A canvas refuses only if it has given out another kind of context, which ours never do.
  return /** @type {Context} */ (canvas.getContext("2d", settings));
}

/**
 * A canvas's context, cleared and as sharp as the screen.
 * @param {HTMLCanvasElement} canvas
 * @param {Pair} size In CSS pixels, in which the context draws.
 * @param {CanvasRenderingContext2DSettings} [settings]
 */
export function blankContext(canvas, size, settings) {
  const [width, height] = size.map((length) => Math.round(length * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) {
    canvas.width = width;
    canvas.height = height;
  }
  const context = contextOf(canvas, settings);
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, size[0] + 1, size[1] + 1);
  return context;
}
