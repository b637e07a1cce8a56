/** One finger on a panel: up or down it scrolls the page, unless it has taken hold of something. */

/** @import { Pair } from "../server/wire.js" */

/**
 * By the rule that the browser has for `touch-action: pan-y`.
 * @type {(event: PointerEvent, moved: Pair) => boolean}
 */
export const scrollsPage = ({ pointerType }, [across, down]) =>
  pointerType === "touch" && Math.abs(down) > Math.abs(across);

/**
 * @param {HTMLElement} canvas
 * @param {() => boolean} holdsSomething
 */
export function stopScrollingWhile(canvas, holdsSomething) {
  /** @param {TouchEvent} event */
  const stop = (event) => {
    if (event.cancelable && holdsSomething()) event.preventDefault();
  };
  canvas.addEventListener("touchmove", stop, { passive: false });
}
