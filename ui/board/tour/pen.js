/** A pen that draws over a presentation. Its ink is no part of the scene. */

import { svgElement } from "../common/icons.js";

export class Pen {
  on = false;
  /** @type {SVGElement} */
  element = svgElement("svg", { class: "kg-ink", "aria-hidden": "true" });
  /**
   * The strokes that are being drawn, by their pointers' ids.
   * @type {Map<number, SVGElement>}
   */
  #strokes = new Map();
  #toggled;

  /** @param {() => void} toggled Told when the pen is taken up or put down. */
  constructor(toggled) {
    this.#toggled = toggled;
    this.element.addEventListener("pointerdown", (event) => this.#begin(event));
    this.element.addEventListener("pointermove", (event) => this.#extend(event));
    this.element.addEventListener("lostpointercapture", (event) =>
      this.#strokes.delete(event.pointerId),
    );
  }

  toggle(on = !this.on) {
    this.on = on;
    this.element.classList.toggle("kg-drawing", on);
    this.#toggled();
  }

  wipe() {
    this.element.replaceChildren();
  }

  /** @param {PointerEvent} event */
  #begin(event) {
    if (event.button) return;
    this.element.setPointerCapture(event.pointerId);
    this.#strokes.set(event.pointerId, this.element.appendChild(svgElement("polyline")));
    this.#extend(event);
  }

  /** @param {PointerEvent} event */
  #extend(event) {
    const stroke = this.#strokes.get(event.pointerId);
    if (!stroke) return;
    const { left, top } = this.element.getBoundingClientRect();
    // A stylus reports many places between two frames.
    const places = [...(event.getCoalescedEvents?.() ?? []), event].map(
      ({ clientX, clientY }) => `${clientX - left},${clientY - top}`,
    );
    // A new stroke has its first place twice, so that a tap leaves a dot.
    const before = stroke.getAttribute("points") ?? places[0];
    stroke.setAttribute("points", [before, ...places].join(" "));
  }
}
