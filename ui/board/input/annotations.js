/** Dragging what the user may move in a picture: labels, notes, and the ends of arrows. */

/** @import { Viewport } from "../drawing/viewport.js" */
/** @import { FlatPanel } from "../picture/flat.js" */
/** @import { SpacePanel } from "../picture/space.js" */
/** @import { Pair } from "../server/wire.js" */
/** @import { Store } from "../state/store.js" */
/** @typedef {Pick<Store, "scene" | "annotate">} AnnotationStore */
/** @typedef {(pixel: Pair) => void} Carry Moves what was grabbed, as the pointer comes to a pixel. */

import { distance, movedWith } from "../common/vectors.js";

// The label of one of the scene's notes has its index in its key.
const NOTE_KEY = /^note (\d+)$/;

/**
 * The topmost label under a pixel that can be moved.
 * @param {FlatPanel | SpacePanel} panel
 * @param {Pair} pixel
 */
function labelAt({ labelBoxes }, pixel) {
  return labelBoxes.findLast(
    ({ key, x, y, halfWidth, halfHeight }) =>
      key && Math.abs(pixel[0] - x) <= halfWidth && Math.abs(pixel[1] - y) <= halfHeight,
  );
}

/**
 * @param {Viewport} viewport
 * @param {AnnotationStore} store
 * @param {Pair} start The pixel that was pressed.
 * @param {number} index Of the note.
 * @param {"at" | "to"} end
 * @returns {Carry | null}
 */
function grabNoteEnd(viewport, store, start, index, end) {
  const { notes = [] } = store.scene;
  const place = notes[index]?.[end];
  if (!place) return null;
  const from = viewport.toPixels(place);
  return (pixel) => {
    const to = viewport.place(viewport.clamp(movedWith(from, start, pixel)));
    store.annotate({ notes: notes.with(index, { ...notes[index], [end]: to }) });
  };
}

/**
 * Take hold of the lesson's label under a pixel, if there is one.
 * @param {FlatPanel | SpacePanel} panel
 * @param {AnnotationStore} store
 * @param {Pair} start
 * @returns {Carry | null}
 */
export function grabLabel(panel, store, start) {
  const box = labelAt(panel, start);
  if (!box) return null;
  const { moved_labels: moved = {} } = store.scene;
  return (pixel) => {
    const to = panel.viewport.clamp(movedWith([box.x, box.y], start, pixel));
    const shift = panel
      .stepBetween(box.anchor, to)
      .map((step, axis) => Number((step + (moved[box.key]?.[axis] ?? 0)).toPrecision(12)));
    store.annotate({ moved_labels: { ...moved, [box.key]: shift } });
  };
}

/**
 * Take hold of an arrow's end, a note or a label under a pixel of a flat panel, if there is one.
 * A point within reach comes before a label and before an end that is farther, but not before a note.
 * @param {FlatPanel} flat
 * @param {AnnotationStore} store
 * @param {Pair} start
 * @param {number} reach
 * @param {number} pointAway How far the nearest point is from the pixel.
 * @returns {Carry | null}
 */
export function grabAnnotation(flat, store, start, reach, pointAway = Infinity) {
  const { viewport } = flat;
  /** @param {Pair} place */
  const isNear = (place) => distance(viewport.toPixels(place), start) < Math.min(reach, pointAway);
  for (const [index, { panel, at, to }] of (store.scene.notes ?? []).entries()) {
    if (panel !== flat.panel.key || !to) continue;
    if (isNear(to)) return grabNoteEnd(viewport, store, start, index, "to");
    if (isNear(at)) return grabNoteEnd(viewport, store, start, index, "at");
  }
  const note = labelAt(flat, start)?.key.match(NOTE_KEY);
  if (note) return grabNoteEnd(viewport, store, start, Number(note[1]), "at");
  return pointAway > reach ? grabLabel(flat, store, start) : null;
}
