/** A point's own numbers, beside the pointer. */

/** @import { Answer } from "../server/answer.js" */
/** @import { Channel } from "../server/channel.js" */
/** @import { Column } from "../server/wire.js" */
/** @import { Edits } from "../state/edits.js" */
/** @import { Store } from "../state/store.js" */

import { element, float, richText, withRootBars } from "../common/dom.js";
import { formatNumber } from "../common/numbers.js";
import { className } from "../state/sets.js";

/**
 * @typedef {object} TooltipNeeds
 * @property {HTMLElement} root
 * @property {Pick<Store, "scene">} store
 * @property {Pick<Answer, "parts">} answer
 * @property {Pick<Edits, "showsClasses" | "hovered" | "hover">} edits
 * @property {Pick<Channel, "busy">} channel While it is busy, the table may be of other points.
 */

/** @typedef {Pick<MouseEvent, "clientX" | "clientY">} Spot */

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
  return element("div.kg-row", {}, richText(name), element("b", {}, ...withRootBars(text)));
}

export class Tooltip {
  element = element("div.kg-tooltip", { popover: "manual" });
  #needs;

  /** @param {TooltipNeeds} needs */
  constructor(needs) {
    this.#needs = needs;
    // A finger never leaves by moving away, so its numbers show only while it rests.
    /** @param {PointerEvent} event */
    const lift = ({ pointerType }) => {
      if (pointerType === "touch") this.hover(null);
    };
    needs.root.addEventListener("pointerup", lift);
    needs.root.addEventListener("pointercancel", lift);
  }

  /**
   * Light up a point in every panel, and show its numbers beside the pointer.
   * @param {number | null} id
   * @param {Spot} [pointer]
   */
  hover(id, pointer) {
    if (pointer) this.#moveTo(pointer);
    this.#needs.edits.hover(id);
  }

  /** @param {Spot} pointer */
  #moveTo({ clientX, clientY }) {
    const { style } = this.element;
    style.translate = `${shiftAt(clientX, innerWidth)} ${shiftAt(clientY, innerHeight)}`;
    style.left = `${clientX}px`;
    style.top = `${clientY}px`;
  }

  show() {
    const { store, answer, edits, channel } = this.#needs;
    const id = edits.hovered;
    const columns = channel.busy ? [] : (answer.parts.table ?? []);
    const shown = id !== null && (id in store.scene.points || columns.length > 0);
    float(this.element, shown);
    if (!shown) return;
    const rows = columns.map((column) => rowOf(column, id));
    this.element.replaceChildren(element("b", {}, this.#headingOf(id)), ...rows);
  }

  /**
   * A point's number, as messages give it, its class, and its place if it has one in the plane.
   * @param {number} id
   */
  #headingOf(id) {
    const { store, edits } = this.#needs;
    const { points, labels } = store.scene;
    const place = points[id]?.map((value) => formatNumber(value, 10)).join(", ");
    const name = `point ${id + 1}${place ? ` (${place})` : ""}`;
    const hasClass = edits.showsClasses && labels?.length;
    return hasClass ? `${name}, ${className(store.scene, labels[id])}` : name;
  }
}
