/** What a press on a flat panel takes hold of, and what dragging it does. */

/** @import { Controls } from "../controls/controls.js" */
/** @import { Look } from "../drawing/look.js" */
/** @import { Viewport } from "../drawing/viewport.js" */
/** @import { FlatPanel } from "../picture/flat.js" */
/** @import { Stage } from "../picture/stage.js" */
/** @import { Pair, Scene } from "../server/wire.js" */
/** @import { Edits, Grip } from "../state/edits.js" */
/** @import { Gesture, Store } from "../state/store.js" */
/** @import { Carry } from "./annotations.js" */

import { clamp, distance, isBesideSegment, midpoint, movedWith } from "../common/vectors.js";
import { pixelsOf } from "../drawing/viewport.js";
import { onALine, placeOf } from "../state/sets.js";
import { grabAnnotation } from "./annotations.js";
import { clickTargets } from "./targets.js";

/**
 * @typedef {object} GrabbingNeeds
 * @property {Store} store
 * @property {Edits} edits
 * @property {Pick<Controls, "pick">} controls
 * @property {Pick<Stage, "setRanges">} stage
 * @property {() => Look} look
 */

/**
 * @typedef {object} Drag
 * @property {Gesture} holds
 * @property {Carry} move
 * @property {() => boolean} [click] For a press that never moved. It says whether it added a point.
 * @property {number} [carries] The id of the point that it moves.
 * @property {boolean} [onGround] It holds nothing in particular, so a finger may still scroll the page.
 */

// How near a press must be to what it takes hold of, in pixels.
export const MOUSE_REACH = 12;
export const FINGER_REACH = 22;
// A point must be so much nearer than a grip to be meant, since a grip covers a point under it.
const GRIP_ADVANTAGE = 4;
// How far apart the two clicks of a double click may be, in pixels.
const DOUBLE_CLICK_PIXELS = 3;

/**
 * The grip nearest a pixel, and how far away it is.
 * @param {FlatPanel} flat
 * @param {Pair} pixel
 * @param {number} reach
 */
export function gripAt({ handles, viewport }, pixel, reach) {
  return handles
    .map((grip) => ({ grip, away: distance(viewport.toPixels(grip.at), pixel) }))
    .filter(({ away }) => away <= reach)
    .sort((one, other) => one.away - other.away)
    .at(0);
}

/**
 * The grips of a line that passes a pixel. The whole line can be dragged: with its two grips, or
 * with one that has stops.
 * @param {FlatPanel} flat
 * @param {Pair} pixel
 * @param {number} reach
 */
export function gripsOfLineAt({ panel, handles, viewport }, pixel, reach) {
  for (const mark of panel.marks) {
    if (mark.kind !== "path" || mark.at.length !== 4) continue;
    const [from, to] = pixelsOf(mark, viewport);
    const grips = handles.filter((grip) => grip.layer === mark.layer);
    const carryIt = grips.length === 2 || grips.some(({ stops }) => stops);
    if (carryIt && isBesideSegment(pixel, from, to, reach / 2)) return grips;
  }
  return null;
}

/** What is dragged out of the picture stops this far inside it, where all of it can be seen. */
const INSET_PX = 8;

/**
 * Where a drag from `start` to `pixel` takes a place. A thing grabbed off its centre does not jump.
 * @type {(viewport: Viewport, place: number[], start: Pair, pixel: Pair, snap: boolean) => Pair}
 */
const draggedPlace = (viewport, place, start, pixel, snap) =>
  viewport.place(viewport.clamp(movedWith(viewport.toPixels(place), start, pixel), INSET_PX), snap);

/**
 * @param {FlatPanel} flat
 * @param {GrabbingNeeds} needs
 * @param {Grip} grip
 * @param {Pair} start
 * @returns {Drag}
 */
function dragAlongStops({ viewport }, { store }, { at, setting, stops = [] }, start) {
  /** @type {Carry} */
  const move = (pixel) => {
    const wanted = movedWith(viewport.toPixels(at), start, pixel);
    const distances = stops.map((stop) => distance(viewport.toPixels(stop), wanted));
    const [, , value] = stops[distances.indexOf(Math.min(...distances))];
    if (value !== store.scene.settings[setting]) store.set([setting], value);
  };
  return { holds: "point", move };
}

/**
 * @param {FlatPanel} flat
 * @param {GrabbingNeeds} needs
 * @param {Grip[]} grips
 * @param {Pair} start
 * @returns {Drag}
 */
function dragGrips(flat, needs, grips, start) {
  if (grips[0].stops) return dragAlongStops(flat, needs, grips[0], start);
  const { viewport } = flat;
  const { edits } = needs;
  return {
    holds: "point",
    move: (pixel) =>
      edits.moveGrips(
        grips.map((grip) => [grip, draggedPlace(viewport, grip.at, start, pixel, edits.snap)]),
      ),
  };
}

/**
 * @param {FlatPanel} flat
 * @param {GrabbingNeeds} needs
 * @param {number} id
 * @param {Pair} start
 * @returns {Drag}
 */
function dragPoint({ viewport }, { store, edits }, id, start) {
  const place = placeOf(store.scene.points[id]);
  return {
    holds: "point",
    carries: id,
    move: (pixel) => edits.move(id, draggedPlace(viewport, place, start, pixel, edits.snap)),
  };
}

/**
 * On a chart, a click or a drag sets the settings that its axes show.
 * @param {FlatPanel} flat
 * @param {GrabbingNeeds} needs
 * @param {Pair} start
 * @param {Carry | null} annotation What a drag moves instead.
 * @returns {Drag}
 */
function dragOnChart(flat, { controls, store }, start, annotation) {
  const { panel, viewport } = flat;
  // Zoomed out, a panel shows more than the lesson offers to pick from.
  const offered = flat.viewportAt().window;
  /** @param {Pair} pixel */
  const pick = (pixel) => {
    const place = viewport.place(viewport.clamp(pixel));
    panel.picks.forEach((setting, axis) => {
      if (!setting) return;
      const at = clamp(place[axis], offered[2 * axis], offered[2 * axis + 1]);
      const distance = (/** @type {Pair} */ [where]) => Math.abs(where - at);
      const [nearest] = (panel.stops?.[axis] ?? []).toSorted((a, b) => distance(a) - distance(b));
      if (nearest) store.set(setting.split("."), nearest[1]);
      else controls.pick(setting, panel.log[axis] ? 10 ** at : at);
    });
  };
  const click = () => {
    pick(start);
    return false;
  };
  return { holds: "point", move: annotation ?? pick, click, onGround: !annotation };
}

/**
 * A click chooses a target, and a drag does what it would on any side panel.
 * @param {FlatPanel} flat
 * @param {GrabbingNeeds} needs
 * @param {Pair} start
 * @param {Carry | null} annotation
 * @returns {Drag}
 */
function pressOnTargets({ panel, viewport, zooming }, { store }, start, annotation) {
  const click = () => {
    clickTargets(panel.targets ?? [], viewport.toData(start), store);
    return false;
  };
  const move = annotation ?? (zooming.zoomed ? zooming.hold(start) : null);
  return { holds: "view", move: move ?? (() => {}), click, onGround: !move };
}

/**
 * Whether a click would add the last point of a line again. Above the line, the second click of a
 * double click misses the point that the first one has added.
 * @param {Viewport} viewport
 * @param {Scene} scene
 * @param {Pair} pixel
 * @param {number} label
 */
function repeatsLastPoint(viewport, scene, [x], label) {
  const last = scene.points.at(-1);
  if (!last || !onALine(scene) || scene.labels?.at(-1) !== label) return false;
  return Math.abs(viewport.x(last[0]) - x) <= DOUBLE_CLICK_PIXELS;
}

/**
 * What a press at a pixel takes hold of.
 * @param {FlatPanel} flat
 * @param {GrabbingNeeds} needs
 * @param {Pair} start
 * @param {PointerEvent} event
 * @returns {Drag | null}
 */
export function grab(flat, needs, start, event) {
  const { panel, viewport, zooming } = flat;
  const { store, edits, stage, look } = needs;
  const reach = (event.pointerType === "touch" ? FINGER_REACH : MOUSE_REACH) * look().zoom;

  const nearest = gripAt(flat, start, reach);
  const pointReach = nearest ? nearest.away - GRIP_ADVANTAGE : reach;
  const id = panel.editable ? flat.pointAt(start, pointReach) : null;
  if (nearest && id === null) return dragGrips(flat, needs, [nearest.grip], start);
  if (!viewport.contains(start)) return null;

  const pointAway =
    id === null ? Infinity : distance(viewport.toPixels(placeOf(store.scene.points[id])), start);
  const annotation = grabAnnotation(flat, store, start, reach, pointAway);
  if (panel.picks.some(Boolean)) return dragOnChart(flat, needs, start, annotation);
  if (panel.targets) return pressOnTargets(flat, needs, start, annotation);
  const grips = gripsOfLineAt(flat, start, reach);
  if (!panel.editable) {
    if (annotation) return { holds: "view", move: annotation };
    if (grips) return dragGrips(flat, needs, grips, start);
    return zooming.zoomed ? { holds: "view", move: zooming.hold(start) } : null;
  }

  edits.select(annotation ? null : id);
  const label = event.shiftKey ? edits.nextLabel(edits.label) : edits.label;
  const click = () => {
    if (id !== null || store.lesson.data === "none") return false;
    const place = viewport.place(viewport.clamp(start), edits.snap);
    if (repeatsLastPoint(viewport, store.scene, viewport.toPixels(place), label)) return false;
    return edits.add(place, label);
  };
  if (annotation) return { holds: "view", move: annotation, click };
  if (id !== null) return dragPoint(flat, needs, id, start);
  if (grips) return { ...dragGrips(flat, needs, grips, start), click };
  /** @type {Carry} */
  const pan = (pixel) => stage.setRanges(viewport.zoomed(1, start, pixel));
  return { holds: "view", move: pan, click, onGround: true };
}

/**
 * Two fingers zoom and pan the plane.
 * @param {FlatPanel} flat
 * @param {GrabbingNeeds} needs
 * @param {Map<number, Pair>} fingers Where they are, which the caller keeps up to date.
 * @returns {Drag}
 */
export function pinch({ viewport }, { stage }, fingers) {
  const [oneStart, otherStart] = fingers.values();
  const move = () => {
    const [one, other] = fingers.values();
    const factor = distance(one, other) / distance(oneStart, otherStart);
    stage.setRanges(viewport.zoomed(factor, midpoint(oneStart, otherStart), midpoint(one, other)));
  };
  return { holds: "view", move };
}
