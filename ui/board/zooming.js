/** Zooming, stretching and panning a side panel. The scene keeps the result under `zooms`. */

import { button } from "./dom.js";
import { stopScrollingWhile } from "./swipe.js";

export const ZOOM_HELP = "Plus and minus zoom, Shift and the arrows stretch, and Home goes back.";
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
const [ACROSS, UP] = [0, 1];

export const distance = ([x, y], [u, v]) => Math.hypot(x - u, y - v);
export const midpoint = ([x, y], [u, v]) => [(x + u) / 2, (y + v) / 2];
const within = (value, low, high) => Number(Math.min(high, Math.max(low, value)).toPrecision(7));

/** What a turn of the wheel magnifies by, or null if it is left to scroll the page. */
export function wheelFactor(event) {
  // A pinch on a trackpad arrives with Ctrl, and some systems turn the wheel sideways with Shift.
  if (!(event.ctrlKey || event.metaKey)) return null;
  event.preventDefault();
  return Math.exp(-within(event.deltaY || event.deltaX, -25, 25) / 120);
}

export class Zooming {
  /** @param {import("./panel.js").Panel} owner */
  constructor(owner, dimensions) {
    Object.assign(this, { owner, store: owner.board.store, fingers: new Map(), move: null });
    this.none = { factors: Array(dimensions).fill(1), shift: Array(dimensions).fill(0) };
    this.back = button("Default view", "Default view of this panel (Home)", () => {
      owner.canvas.focus({ preventScroll: true });
      this.reset();
    });
    const listeners = {
      ...{
        wheel: this.#wheel,
        keydown: this.#key,
        dblclick: () => owner.panel.picks?.some(Boolean) || this.reset(),
      },
      ...{
        pointerdown: this.#press,
        pointermove: this.#slide,
        pointerup: this.#release,
        pointercancel: this.#release,
      },
    };
    stopScrollingWhile(owner.canvas, () => this.move);
    for (const [type, listener] of Object.entries(listeners)) {
      const listen = (event) =>
        event.target === owner.canvas && !owner.panel.editable && listener.call(this, event);
      owner.element.addEventListener(type, listen, { capture: true, passive: false });
    }
  }

  get zoom() {
    const { key, editable } = this.owner.panel;
    const zoom = this.store.scene.zooms?.[key];
    return !editable && zoom?.factors.length === this.none.factors.length ? zoom : this.none;
  }

  get zoomed() {
    return this.zoom !== this.none;
  }

  /** The way back is on the screen only while there is one. */
  show() {
    const { zoomed, back, owner } = this;
    owner.element.classList.toggle("kg-zoomed", zoomed);
    if (!zoomed) back.remove();
    else if (!back.parentNode) owner.element.append(back);
  }

  reset() {
    if (this.zoomed) this.#keep(undefined);
  }

  /** Take hold of a pixel. @returns {(to: number[], factor?: number, along?: number) => void} */
  hold(from) {
    const { owner, zoom } = this;
    const [most, held] = [owner.board.limits.zoom, owner.offsetOf(from)];
    return (to, factor = 1, along = undefined) => {
      // The last axis points up, and the others lie across.
      const applies = (axis) =>
        along === undefined || (along === UP) === (axis === zoom.factors.length - 1);
      const factors = zoom.factors.map((each, axis) =>
        within(each * (applies(axis) ? factor : 1), 1 / most, most),
      );
      const shift = owner
        .offsetOf(to)
        .map((now, axis) =>
          within(
            zoom.shift[axis] + held[axis] / zoom.factors[axis] - now / factors[axis],
            -most,
            most,
          ),
        );
      const changed = [...factors.map(Math.log), ...shift].some((each) => Math.abs(each) > 1e-4);
      this.#keep(changed ? { factors, shift } : undefined);
    };
  }

  #keep(zoom) {
    const zooms = Object.entries({
      ...this.store.scene.zooms,
      [this.owner.panel.key]: zoom,
    }).filter(([, each]) => each);
    this.store.look({ zooms: zooms.length ? Object.fromEntries(zooms) : undefined });
  }

  #wheel(event) {
    const [factor, pixel] = [wheelFactor(event), this.owner.pixelOf(event)];
    const { box } = this.owner.viewport;
    const onScale =
      box && (pixel[0] < box.x ? UP : pixel[1] > box.y + box.height ? ACROSS : undefined);
    if (factor) this.hold(pixel)(pixel, factor, event.shiftKey ? UP : onScale);
  }

  #key(event) {
    const { key, shiftKey } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { centre } = this.owner;
    const [carry, [right, down] = []] = [this.hold(centre), ARROWS[key]];
    if (key === "+" || key === "-") carry(centre, key === "+" ? ZOOM_STEP : 1 / ZOOM_STEP);
    else if (ARROWS[key] && shiftKey)
      carry(centre, ZOOM_STEP ** (right - down), down ? UP : ACROSS);
    else if (ARROWS[key] && this.zoomed && this.owner.panel.kind === "flat")
      carry([centre[0] - PAN_PIXELS * right, centre[1] - PAN_PIXELS * down]);
    else if (key === "Home") this.reset();
    else return;
    event.preventDefault();
    // In 3D, Home goes on to turn the panel back.
    if (key !== "Home") event.stopPropagation();
  }

  /** Two fingers, or a drag with Shift, are taken away from picking and turning. */
  #press(event) {
    const { fingers, owner } = this;
    if (event.button) return;
    if (event.isPrimary) fingers.clear();
    if (fingers.size > 1) return event.stopPropagation();
    for (const pointerId of fingers.keys())
      owner.canvas.dispatchEvent(new PointerEvent("pointercancel", { pointerId }));
    const from = [...fingers.set(event.pointerId, owner.pixelOf(event)).values()];
    if (from.length === 1 && !event.shiftKey) return;
    event.stopPropagation();
    owner.canvas.setPointerCapture(event.pointerId);
    this.move = from.length === 1 ? this.hold(from[0]) : this.#pinch(from);
    this.store.begin("view");
  }

  #pinch(from) {
    const [wide, tall] = [0, 1].map((axis) => Math.abs(from[0][axis] - from[1][axis]));
    const along = wide < ALIGNED * tall ? UP : tall < ALIGNED * wide ? ACROSS : undefined;
    const carry = this.hold(midpoint(...from));
    return (...to) => carry(midpoint(...to), distance(...to) / distance(...from) || 1, along);
  }

  #slide(event) {
    if (!this.fingers.has(event.pointerId)) return;
    this.fingers.set(event.pointerId, this.owner.pixelOf(event));
    if (!this.move) return;
    event.stopPropagation();
    this.move(...this.fingers.values());
  }

  #release(event) {
    // The cancel that `#press` makes up is not for these fingers.
    if (!event.isTrusted || !this.fingers.delete(event.pointerId) || !this.move) return;
    this.move = null;
    this.store.end();
  }
}
