/** A point's own numbers, beside the pointer. */

import { element, float, richText } from "./dom.js";
import { formatNumber } from "./numbers.js";
import { className } from "./sets.js";

export class Tooltip {
  constructor(board) {
    this.board = board;
    this.element = element("div.kg-tooltip", { popover: "manual" });
    // A finger never leaves by moving away, so its numbers show only while it rests.
    for (const type of ["pointerup", "pointercancel"]) {
      board.root.addEventListener(
        type,
        ({ pointerType }) => pointerType === "touch" && board.hover(null),
      );
    }
  }

  moveTo({ clientX, clientY }) {
    const flip = (position, extent) => (position > extent - 220 ? "calc(-100% - 16px)" : "16px");
    this.element.style.translate = `${flip(clientX, innerWidth)} ${flip(clientY, innerHeight)}`;
    Object.assign(this.element.style, { left: `${clientX}px`, top: `${clientY}px` });
  }

  show() {
    const { hovered: id, parts, store, channel, edits } = this.board;
    const { points, labels } = store.scene;
    const columns = channel.busy ? [] : (parts.table ?? []);
    const shown = id !== null && (points[id] || columns.length);
    float(this.element, shown);
    if (!shown) return;
    const place = points[id]
      ? ` (${points[id].map((value) => formatNumber(value, 10)).join(", ")})`
      : "";
    const heading = `${edits.showsClasses && labels?.length ? className(store.scene, labels[id]) : `point ${id + 1}`}${place}`;
    const rows = columns.map(([name, { [id]: value = null }]) =>
      element(
        "div.kg-row",
        {},
        richText(name),
        element("b", {}, typeof value === "string" ? value : formatNumber(value)),
      ),
    );
    this.element.replaceChildren(element("b", {}, heading), ...rows);
  }
}
