/** One finger on a panel: up or down it scrolls the page, unless it has taken hold of something. */

/** By the rule that the browser has for `touch-action: pan-y`. */
export const scrollsPage = ({ pointerType }, [across, down]) =>
  pointerType === "touch" && Math.abs(down) > Math.abs(across);

/** @param {() => boolean} holdsSomething */
export function stopScrollingWhile(canvas, holdsSomething) {
  const stop = (event) => event.cancelable && holdsSomething() && event.preventDefault();
  canvas.addEventListener("touchmove", stop, { passive: false });
}
