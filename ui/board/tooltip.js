/** A point's own numbers, beside the pointer. */

/** @import { Hover, PointEdits, SceneStore } from "./needs.js" */
/** @import { Column, Parts } from "./wire.js" */

import { element, float, richText } from "./dom.js";
import { formatNumber } from "./numbers.js";
import { className } from "./sets.js";

/**
 * @typedef {object} TooltipNeeds
 * @property {HTMLElement} root
 * @property {Pick<SceneStore, "scene">} store
 * @property {Pick<PointEdits, "showsClasses">} edits
 * @property {Pick<Parts, "table">} parts
 * @property {{busy: boolean}} channel While it is busy, the table may be of other points.
 * @property {number | null} hovered
 * @property {Hover} hover
 */

// Nearer than this to the window's right or lower edge, it goes to the pointer's other side.
const ROOM_PIXELS = 220;

/** @type {(position: number, extent: number) => string} */
const shiftAt = (position, extent) =>
  position > extent - ROOM_PIXELS ? "calc(-100% - 16px)" : "16px";

/**
 * @param {Column} column
 * @param {number} id
 */
function rowOf([name, values], id) {
  const value = values[id] ?? null;
  const text = typeof value === "string" ? value : formatNumber(value);
  return element("div.kg-row", {}, richText(name), element("b", {}, text));
}

export class Tooltip {
  /** @type {HTMLElement} */
  element = element("div.kg-tooltip", { popover: "manual" });
  #board;

  /** @param {TooltipNeeds} board */
  constructor(board) {
    this.#board = board;
    // A finger never leaves by moving away, so its numbers show only while it rests.
    /** @param {PointerEvent} event */
    const lift = ({ pointerType }) => {
      if (pointerType === "touch") board.hover(null);
    };
    board.root.addEventListener("pointerup", lift);
    board.root.addEventListener("pointercancel", lift);
  }

  /** @param {MouseEvent} pointer */
  moveTo({ clientX, clientY }) {
    const { style } = this.element;
    style.translate = `${shiftAt(clientX, innerWidth)} ${shiftAt(clientY, innerHeight)}`;
    style.left = `${clientX}px`;
    style.top = `${clientY}px`;
  }

  show() {
    const { hovered: id, parts, store, channel } = this.#board;
    const columns = channel.busy ? [] : (parts.table ?? []);
    const shown = id !== null && (id in store.scene.points || columns.length > 0);
    float(this.element, shown);
    if (!shown) return;
    const rows = columns.map((column) => rowOf(column, id));
    this.element.replaceChildren(element("b", {}, this.#headingOf(id)), ...rows);
  }

  /**
   * A point's class or number, and its place if it has one in the plane.
   * @param {number} id
   */
  #headingOf(id) {
    const { store, edits } = this.#board;
    const { points, labels } = store.scene;
    const name =
      edits.showsClasses && labels?.length ? className(store.scene, labels[id]) : `point ${id + 1}`;
    if (!points[id]) return name;
    return `${name} (${points[id].map((value) => formatNumber(value, 10)).join(", ")})`;
  }
}
