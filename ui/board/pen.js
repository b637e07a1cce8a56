/** A pen that draws over a presentation. Its ink is no part of the scene. */

import { svgElement } from "./icons.js";

export class Pen {
  constructor(board) {
    Object.assign(this, { board, on: false });
    this.element = svgElement("svg", { class: "kg-ink", "aria-hidden": true });
    const strokes = new Map();
    const extend = (event) => {
      const stroke = strokes.get(event.pointerId);
      const { left, top } = this.element.getBoundingClientRect();
      // A stylus reports many places between two frames.
      const places = [...(event.getCoalescedEvents?.() ?? []), event].map(
        ({ clientX, clientY }) => `${clientX - left},${clientY - top}`,
      );
      stroke?.setAttribute(
        "points",
        [stroke.getAttribute("points") ?? places[0], ...places].join(" "),
      );
    };
    this.element.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      this.element.setPointerCapture(event.pointerId);
      strokes.set(event.pointerId, this.element.appendChild(svgElement("polyline")));
      extend(event);
    });
    this.element.addEventListener("pointermove", extend);
    this.element.addEventListener("lostpointercapture", ({ pointerId }) =>
      strokes.delete(pointerId),
    );
  }

  toggle(on = !this.on) {
    this.on = on;
    this.element.classList.toggle("kg-drawing", on);
    this.board.refresh();
  }

  wipe() {
    this.element.replaceChildren();
  }
}
