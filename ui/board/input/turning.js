/** Turning a 3D panel with a pointer or the keys, and hovering over its points. */

/** @import { SpacePanel } from "../picture/space.js" */
/** @import { Pair, Triple } from "../server/wire.js" */
/** @import { Store } from "../state/store.js" */
/** @import { Tooltip } from "../text/tooltip.js" */

import { pair, triple } from "../common/vectors.js";
import { turned } from "../drawing/camera.js";
import { scrollsPage, stopScrollingWhile } from "../picture/swipe.js";
import { ARROWS } from "../picture/zooming.js";
import { grabLabel } from "./annotations.js";

/**
 * A pointer that is down.
 * @typedef {object} Press
 * @property {number} pointerId
 * @property {Pair} start In the window's pixels.
 * @property {Triple} eye As it was then.
 * @property {{carry: (pixel: Pair) => void, goesOn: () => boolean} | null} label If it holds one.
 */

const RADIANS_A_PIXEL = 0.008;
const KEY_PIXELS = 16;
const SLACK_PIXELS = 3;
const MOUSE_REACH = 11;
const FINGER_REACH = 22;

/**
 * The eye after a drag by so many pixels, with few enough digits for a scene file.
 * @param {Triple} eye
 * @param {Pair} moved
 */
function dragged(eye, [across, down]) {
  const exact = turned(eye, -across * RADIANS_A_PIXEL, down * RADIANS_A_PIXEL);
  return triple((axis) => Number(exact[axis].toFixed(5)));
}

/**
 * @param {SpacePanel} space
 * @param {{store: Store, tooltip: Pick<Tooltip, "hover">, refresh: () => void}} needs
 */
export function listenToTurns(space, { store, tooltip, refresh }) {
  const { canvas } = space;
  /** @type {Press | null} */
  let press = null;

  /** @param {PointerEvent} event */
  function hover(event) {
    const reach = event.pointerType === "touch" ? FINGER_REACH : MOUSE_REACH;
    tooltip.hover(space.pointAt([event.offsetX, event.offsetY], reach), event);
  }

  /** @param {PointerEvent} event */
  function begin(event) {
    if (press || event.button) return;
    const carry = grabLabel(space, store, space.pixelOf(event));
    press = {
      pointerId: event.pointerId,
      start: [event.clientX, event.clientY],
      eye: space.eye,
      label: carry && { carry, goesOn: store.begin("view") },
    };
    canvas.setPointerCapture(event.pointerId);
    hover(event);
  }

  /**
   * @param {PointerEvent} event
   * @param {Press} press
   */
  function follow(event, { pointerId, start, eye, label }) {
    if (event.pointerId !== pointerId) return;
    /** @type {Pair} */
    const moved = [event.clientX - start[0], event.clientY - start[1]];
    const turning = space.turningEye !== null;
    if (!turning && Math.hypot(...moved) < SLACK_PIXELS) return;
    if (label) {
      if (label.goesOn()) label.carry(space.pixelOf(event));
    } else if (turning || !scrollsPage(event, moved)) {
      space.turningEye = dragged(eye, moved);
      tooltip.hover(null);
      refresh();
    }
  }

  /** @param {PointerEvent} event */
  function release(event) {
    if (!press || event.pointerId !== press.pointerId) return;
    const camera = space.turningEye;
    if (press.label) store.end();
    press = null;
    space.turningEye = null;
    if (camera) store.look({ camera });
  }

  /** @param {KeyboardEvent} event */
  function turnByKey(event) {
    const arrow = ARROWS[event.key];
    if (!arrow && event.key !== "Home") return;
    event.preventDefault();
    event.stopPropagation();
    if (arrow) {
      const moved = pair((axis) => arrow[axis] * KEY_PIXELS);
      store.look({ camera: dragged(space.eye, moved) });
    } else {
      store.look({ camera: undefined });
    }
  }

  stopScrollingWhile(canvas, () => Boolean(press?.label || space.turningEye));
  canvas.addEventListener("pointerdown", begin);
  canvas.addEventListener("pointermove", (event) => (press ? follow(event, press) : hover(event)));
  canvas.addEventListener("pointerup", release);
  canvas.addEventListener("pointercancel", release);
  canvas.addEventListener("pointerleave", (event) => {
    if (event.pointerType !== "touch") tooltip.hover(null);
  });
  canvas.addEventListener("dblclick", () => store.look({ camera: undefined }));
  canvas.addEventListener("keydown", turnByKey);
}
