/** Turning a 3D panel with a pointer or the keys, and hovering over its points. */

import { grabAnnotation } from "./annotations.js";
import { turned } from "./camera.js";
import { scrollsPage, stopScrollingWhile } from "./swipe.js";
import { ARROWS } from "./zooming.js";

export const TURN_HELP = "Drag, or press the arrow keys, to turn it.";

const RADIANS_A_PIXEL = 0.008;
const KEY_PIXELS = 16;
const SLACK_PIXELS = 3;

const dragged = (eye, [across, down]) =>
  turned(eye, -across * RADIANS_A_PIXEL, down * RADIANS_A_PIXEL).map((part) =>
    Number(part.toFixed(5)),
  );

/** @param {import("./space.js").SpacePanel} space */
export function listenToTurns(space) {
  const { canvas, board } = space;
  const keep = (camera) => board.store.look({ camera });
  const hover = (event) =>
    board.hover(
      space.pointAt([event.offsetX, event.offsetY], event.pointerType === "touch" ? 22 : 11),
      event,
    );
  let grip = null;

  const release = (event) => {
    if (event.pointerId !== grip?.pointerId) return;
    const eye = space.turningEye;
    if (grip.carry) board.store.end();
    grip = space.turningEye = null;
    if (eye) keep(eye);
  };
  const listeners = {
    pointerdown(event) {
      if (grip || event.button) return;
      grip = {
        pointerId: event.pointerId,
        x: event.clientX,
        y: event.clientY,
        eye: space.eye,
        carry: grabAnnotation(space, space.pixelOf(event), 0),
      };
      if (grip.carry) grip.goesOn = board.store.begin("view");
      canvas.setPointerCapture(event.pointerId);
      hover(event);
    },
    pointermove(event) {
      if (!grip) return hover(event);
      const moved = [event.clientX - grip.x, event.clientY - grip.y];
      if (
        event.pointerId !== grip.pointerId ||
        (!space.turningEye && Math.hypot(...moved) < SLACK_PIXELS)
      )
        return;
      if (grip.carry) return grip.goesOn() && grip.carry(space.pixelOf(event));
      if (!space.turningEye && scrollsPage(event, moved)) return;
      space.turningEye = dragged(grip.eye, moved);
      board.hover(null);
      board.refresh();
    },
    pointerup: release,
    pointercancel: release,
    pointerleave: (event) => event.pointerType !== "touch" && board.hover(null),
    dblclick: () => keep(undefined),
    keydown(event) {
      const moved = ARROWS[event.key]?.map((each) => each * KEY_PIXELS);
      if (!moved && event.key !== "Home") return;
      event.preventDefault();
      event.stopPropagation();
      keep(moved && dragged(space.eye, moved));
    },
  };
  stopScrollingWhile(canvas, () => grip?.carry || space.turningEye);
  for (const [type, listener] of Object.entries(listeners)) canvas.addEventListener(type, listener);
}
