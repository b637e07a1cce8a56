/** Zooming, stretching and panning a side panel. The scene keeps the result under `zooms`. */

/** @import { Box, Projection } from "../drawing/viewport.js" */
/** @import { Pair, PanelData, Zoom } from "../server/wire.js" */
/** @import { Store } from "../state/store.js" */

import { button } from "../common/dom.js";
import { clamp, distance, midpoint } from "../common/vectors.js";
import { stopScrollingWhile } from "./swipe.js";

/**
 * A flat or a 3D panel.
 * @typedef {object} Zoomable
 * @property {PanelData} panel
 * @property {HTMLElement} element
 * @property {HTMLElement} canvas
 * @property {Pair} centre
 * @property {Projection & {box?: Box}} viewport Only a flat panel has a box, with its scales outside.
 * @property {(event: MouseEvent) => Pair} pixelOf
 * @property {(pixel: Pair) => number[]} offsetOf From the centre, in shares of the unzoomed ranges.
 */

/** @typedef {"across" | "up" | "both"} Direction The last axis points up, and the others lie across. */

export const ZOOM_HELP = "Plus and minus zoom, Shift and the arrows stretch, and Home goes back.";
/**
 * Steps to the right and down, by the key's name.
 * @type {Partial<Record<string, Pair>>}
 */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
export const ZOOM_STEP = 1.3;

const PAN_PIXELS = 30;
// Two fingers whose line is within this slope of an axis stretch that axis alone.
const ALIGNED = 0.2;

/**
 * Within bounds, and with few enough digits for a scene file.
 * @type {(value: number, low: number, high: number) => number}
 */
const tidied = (value, low, high) => Number(clamp(value, low, high).toPrecision(7));

/**
 * What a turn of the wheel magnifies by, or null if it is left to scroll the page.
 * @param {WheelEvent} event
 */
export function wheelFactor(event) {
  // A pinch on a trackpad arrives with Ctrl, and some systems turn the wheel sideways with Shift.
  if (!(event.ctrlKey || event.metaKey)) return null;
  event.preventDefault();
  return Math.exp(-tidied(event.deltaY || event.deltaX, -25, 25) / 120);
}

/**
 * A zoom after magnifying it, and carrying what was at one offset from the centre to another.
 * @param {Zoom} zoom
 * @param {{from: number[], to: number[], factor: number, direction: Direction}} change
 * @param {number} most The limit of a factor and of a shift.
 * @returns {Zoom | undefined} Nothing if that is the default view again.
 */
export function changedZoom(zoom, { from, to, factor, direction }, most) {
  const factors = zoom.factors.map((before, axis) => {
    const own = axis === zoom.factors.length - 1 ? "up" : "across";
    const applies = direction === "both" || direction === own;
    return tidied(applies ? before * factor : before, 1 / most, most);
  });
  const shift = zoom.shift.map((before, axis) =>
    tidied(before + from[axis] / zoom.factors[axis] - to[axis] / factors[axis], -most, most),
  );
  const changed = [...factors.map(Math.log), ...shift].some((each) => Math.abs(each) > 1e-4);
  return changed ? { factors, shift } : undefined;
}

/**
 * @param {Pair} one A finger.
 * @param {Pair} other
 * @returns {Direction}
 */
export function pinchDirection(one, other) {
  const [wide, tall] = [Math.abs(one[0] - other[0]), Math.abs(one[1] - other[1])];
  if (wide < ALIGNED * tall) return "up";
  return tall < ALIGNED * wide ? "across" : "both";
}

export class Zooming {
  /**
   * The pointers that are down, by their ids.
   * @type {Map<number, Pair>}
   */
  #fingers = new Map();
  /**
   * What the fingers do as they move, while they are zooming or panning.
   * @type {((fingers: Pair[]) => void) | null}
   */
  #move = null;
  #owner;
  #store;
  #most;
  /** @type {Zoom} */
  #unzoomed;
  /** @type {HTMLElement} */
  #back;

  /**
   * @param {Zoomable} owner
   * @param {Pick<Store, "scene" | "look" | "begin" | "end">} store
   * @param {number} most The most that a panel may be magnified or shrunk by.
   */
  constructor(owner, store, most) {
    this.#owner = owner;
    this.#store = store;
    this.#most = most;
    const axes = owner.panel.axisNames;
    this.#unzoomed = { factors: axes.map(() => 1), shift: axes.map(() => 0) };
    this.#back = button("Default view", "Default view of this panel (Home)", () => {
      owner.canvas.focus({ preventScroll: true });
      this.reset();
    });
    stopScrollingWhile(owner.canvas, () => this.#move !== null);
    this.#listen("wheel", (event) => this.#wheel(event));
    this.#listen("keydown", (event) => this.#key(event));
    this.#listen("dblclick", () => this.#doubleClick());
    this.#listen("pointerdown", (event) => this.#press(event));
    this.#listen("pointermove", (event) => this.#slide(event));
    this.#listen("pointerup", (event) => this.#release(event));
    this.#listen("pointercancel", (event) => this.#release(event));
  }

  /**
   * Hear a side panel's events before its canvas does.
   * @template {keyof HTMLElementEventMap} Type
   * @param {Type} type
   * @param {(event: HTMLElementEventMap[Type]) => void} listener
   */
  #listen(type, listener) {
    const { element, canvas } = this.#owner;
    /** @param {HTMLElementEventMap[Type]} event */
    const hear = (event) => {
      if (event.target === canvas && this.#isSidePanel) listener(event);
    };
    element.addEventListener(type, hear, { capture: true, passive: false });
  }

  get #isSidePanel() {
    const { panel } = this.#owner;
    return panel.kind === "space" || !panel.editable;
  }

  /**
   * A zoom that was made in another dimension, under the same key, does not apply.
   * @returns {Zoom}
   */
  get zoom() {
    const zoom = this.#store.scene.zooms?.[this.#owner.panel.key];
    const applies = this.#isSidePanel && zoom?.factors.length === this.#unzoomed.factors.length;
    return applies ? zoom : this.#unzoomed;
  }

  get zoomed() {
    return this.zoom !== this.#unzoomed;
  }

  /** The button that goes back is on the screen only while the panel is zoomed. */
  show() {
    const { element } = this.#owner;
    element.classList.toggle("kg-zoomed", this.zoomed);
    if (!this.zoomed) this.#back.remove();
    else if (!this.#back.parentNode) element.append(this.#back);
  }

  reset() {
    if (this.zoomed) this.#keep(undefined);
  }

  /**
   * Take hold of a pixel.
   * @param {Pair} start
   * @returns {(pixel: Pair, factor?: number, direction?: Direction) => void} Carries it, and magnifies.
   */
  hold(start) {
    const { zoom } = this;
    const from = this.#owner.offsetOf(start);
    return (pixel, factor = 1, direction = "both") => {
      const to = this.#owner.offsetOf(pixel);
      this.#keep(changedZoom(zoom, { from, to, factor, direction }, this.#most));
    };
  }

  /** @param {Zoom | undefined} zoom */
  #keep(zoom) {
    const { key } = this.#owner.panel;
    const zooms = { ...this.#store.scene.zooms };
    if (zoom) zooms[key] = zoom;
    else delete zooms[key];
    this.#store.look({ zooms: Object.keys(zooms).length ? zooms : undefined });
  }

  /** On a chart, a double click is two picks. */
  #doubleClick() {
    const { panel } = this.#owner;
    if (panel.kind === "space" || !panel.picks.some(Boolean)) this.reset();
  }

  /**
   * Over a scale, the wheel stretches that axis alone.
   * @param {WheelEvent} event
   */
  #wheel(event) {
    const factor = wheelFactor(event);
    if (!factor) return;
    const pixel = this.#owner.pixelOf(event);
    const { box } = this.#owner.viewport;
    /** @type {Direction} */
    let direction = "both";
    if (event.shiftKey || (box && pixel[0] < box.x)) direction = "up";
    else if (box && pixel[1] > box.y + box.height) direction = "across";
    this.hold(pixel)(pixel, factor, direction);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { key } = event;
    const { centre, panel } = this.#owner;
    const carry = this.hold(centre);
    const arrow = ARROWS[key];
    if (key === "+" || key === "-") {
      carry(centre, key === "+" ? ZOOM_STEP : 1 / ZOOM_STEP);
    } else if (arrow && event.shiftKey) {
      const [right, down] = arrow;
      carry(centre, ZOOM_STEP ** (right - down), down ? "up" : "across");
    } else if (arrow && this.zoomed && panel.kind === "flat") {
      carry([centre[0] - PAN_PIXELS * arrow[0], centre[1] - PAN_PIXELS * arrow[1]]);
    } else if (key === "Home") {
      this.reset();
    } else {
      return;
    }
    event.preventDefault();
    // In 3D, Home goes on to turn the panel back.
    if (key !== "Home") event.stopPropagation();
  }

  /**
   * Two fingers, or a drag with Shift, are taken away from picking and turning.
   * @param {PointerEvent} event
   */
  #press(event) {
    if (event.button) return;
    const fingers = this.#fingers;
    const { canvas } = this.#owner;
    if (event.isPrimary) fingers.clear();
    if (fingers.size > 1) {
      event.stopPropagation();
      return;
    }
    for (const pointerId of fingers.keys())
      canvas.dispatchEvent(new PointerEvent("pointercancel", { pointerId }));
    fingers.set(event.pointerId, this.#owner.pixelOf(event));
    if (fingers.size === 1 && !event.shiftKey) return;
    event.stopPropagation();
    canvas.setPointerCapture(event.pointerId);
    const [first, second] = fingers.values();
    this.#move = second ? this.#pinch(first, second) : this.#pan(first);
    this.#store.begin("view");
  }

  /**
   * @param {Pair} start
   * @returns {(fingers: Pair[]) => void}
   */
  #pan(start) {
    const carry = this.hold(start);
    return ([finger]) => carry(finger);
  }

  /**
   * @param {Pair} oneStart
   * @param {Pair} otherStart
   * @returns {(fingers: Pair[]) => void}
   */
  #pinch(oneStart, otherStart) {
    const direction = pinchDirection(oneStart, otherStart);
    const carry = this.hold(midpoint(oneStart, otherStart));
    return ([one, other]) => {
      // Fingers in one place give no factor.
      const factor = distance(one, other) / distance(oneStart, otherStart) || 1;
      carry(midpoint(one, other), factor, direction);
    };
  }

  /** @param {PointerEvent} event */
  #slide(event) {
    if (!this.#fingers.has(event.pointerId)) return;
    this.#fingers.set(event.pointerId, this.#owner.pixelOf(event));
    if (!this.#move) return;
    event.stopPropagation();
    this.#move([...this.#fingers.values()]);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    // The cancel that `#press` makes up is not for these fingers.
    if (!event.isTrusted) return;
    const wasDown = this.#fingers.delete(event.pointerId);
    if (!wasDown || !this.#move) return;
    this.#move = null;
    this.#store.end();
  }
}
