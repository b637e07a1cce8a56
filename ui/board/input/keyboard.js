/** Points and grips from the keyboard. */

/** @import { FlatPanel } from "../picture/flat.js" */
/** @import { Stage } from "../picture/stage.js" */
/** @import { Pair } from "../server/wire.js" */
/** @import { Edits } from "../state/edits.js" */
/** @import { Store } from "../state/store.js" */
/** @import { Report } from "../text/report.js" */

import { formatNumber } from "../common/numbers.js";
import { pair } from "../common/vectors.js";
import { ARROWS, ZOOM_STEP } from "../picture/zooming.js";
import { className, placeOf } from "../state/sets.js";

// How far an arrow key moves something, in pixels.
const STRIDE = 5;
const LONG_STRIDE = 25;

/**
 * @param {FlatPanel} flat
 * @param {object} needs
 * @param {Pick<Store, "scene" | "lesson">} needs.store
 * @param {Edits} needs.edits
 * @param {Pick<Stage, "zoom">} needs.stage
 * @param {Pick<Report, "announce">} needs.report
 */
export function listenToKeys(flat, { store, edits, stage, report }) {
  function announcePoint() {
    const { points, labels = [] } = store.scene;
    const index = edits.selected;
    if (index === null) return;
    const kind = edits.showsClasses ? `, ${className(store.scene, labels[index])}` : "";
    const place = points[index].map((value) => formatNumber(value)).join(", ");
    const where = `Point ${index + 1} of ${points.length}${kind}, at ${place}`;
    const caption = flat.onHover?.caption;
    report.announce(caption ? `${where}: ${caption}.` : `${where}.`);
  }

  /** @param {number} by 1 or −1. */
  function choosePoint(by) {
    const count = store.scene.points.length;
    flat.chooseGrip(null);
    if (!count) return;
    if (edits.selected === null) edits.select(by > 0 ? 0 : count - 1);
    else edits.select((edits.selected + by + count) % count);
  }

  function chooseGrip() {
    const count = flat.handles.length;
    if (!count) return;
    const index = flat.grip === null ? 0 : (flat.grip + 1) % count;
    flat.chooseGrip(index);
    edits.select(null);
    report.announce(`Grip ${index + 1} of ${count}.`);
  }

  function letGo() {
    flat.chooseGrip(null);
    edits.select(null);
  }

  function addPoint() {
    if (store.lesson.data !== "none") edits.add(flat.viewport.place(flat.centre, true));
  }

  /**
   * @param {number[]} from
   * @param {Pair} direction
   * @param {boolean} far
   */
  function nudged(from, direction, far) {
    const { viewport } = flat;
    /** @param {number} axis */
    function stride(axis) {
      if (edits.snap) return (viewport.gridStep(axis) * viewport.scale[axis]) / 2;
      return far ? LONG_STRIDE : STRIDE;
    }
    const start = viewport.toPixels(from);
    const pixel = pair((axis) => start[axis] + direction[axis] * stride(axis));
    const place = viewport.place(viewport.clamp(pixel), edits.snap);
    return pair((axis) => (direction[axis] ? place[axis] : from[axis]));
  }

  /** @type {Partial<Record<string, () => void>>} */
  const commands = {
    n: () => choosePoint(1),
    p: () => choosePoint(-1),
    g: chooseGrip,
    a: addPoint,
    l: () => edits.relabel(),
    delete: () => edits.remove(),
    backspace: () => edits.remove(),
    "+": () => stage.zoom(ZOOM_STEP),
    "-": () => stage.zoom(1 / ZOOM_STEP),
  };

  /** @param {KeyboardEvent} event */
  function press(event) {
    if (!flat.panel.editable || event.ctrlKey || event.metaKey || event.altKey) return;
    const { key, shiftKey } = event;
    const { selected } = edits;
    const grip = flat.chosenGrip;
    const arrow = ARROWS[key];
    const command = commands[key.toLowerCase()];
    if (arrow && selected !== null)
      edits.move(selected, nudged(placeOf(store.scene.points[selected]), arrow, shiftKey));
    else if (arrow && grip) edits.moveGrips([[grip, nudged(grip.at, arrow, shiftKey)]]);
    else if (key === "Escape" && (selected !== null || grip)) letGo();
    else if (command) command();
    else return;
    event.preventDefault();
    event.stopPropagation();
    announcePoint();
  }

  flat.canvas.addEventListener("blur", () => flat.chooseGrip(null));
  flat.canvas.addEventListener("pointerdown", () => flat.chooseGrip(null));
  flat.canvas.addEventListener("keydown", press);
}
