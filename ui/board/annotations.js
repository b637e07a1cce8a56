/** Dragging what the user may move in a picture: labels, notes, and the ends of arrows. */

import { distance } from "./zooming.js";

const NOTE_KEY = /^note (\d+)$/;

const tidy = (values) => values.map((value) => Number(value.toPrecision(12)));

/**
 * A point that is `pointAway` from the pixel comes before a label and a further end, but not before a note.
 * @returns {((pixel: number[]) => void) | undefined} What carries the thing under this pixel.
 */
export function grabAnnotation(panel, start, reach, pointAway = Infinity) {
  const { store } = panel.board;
  const { notes = [], moved_labels: moved = {} } = store.scene;
  const carried = (from, pixel) => from.map((value, axis) => value + pixel[axis] - start[axis]);
  const carryEnd = (index, end) => {
    const { viewport } = panel;
    const from = viewport.toPixels(notes[index][end]);
    return (pixel) =>
      store.annotate({
        notes: notes.with(index, {
          ...notes[index],
          [end]: viewport.place(viewport.clamp(carried(from, pixel))),
        }),
      });
  };
  for (const [index, note] of panel.panel.kind === "flat" ? notes.entries() : []) {
    const end =
      note.panel === panel.panel.key &&
      note.to &&
      ["to", "at"].find(
        (each) => distance(panel.viewport.toPixels(note[each]), start) < Math.min(reach, pointAway),
      );
    if (end) return carryEnd(index, end);
  }
  const box = panel.labelBoxes.findLast(
    ({ key, x, y, halfWidth, halfHeight }) =>
      key && Math.abs(start[0] - x) <= halfWidth && Math.abs(start[1] - y) <= halfHeight,
  );
  if (!box) return undefined;
  const [, number] = box.key.match(NOTE_KEY) ?? [];
  if (number) return notes[number] && carryEnd(Number(number), "at");
  if (pointAway <= reach) return undefined;
  return (pixel) => {
    const to = carried([box.x, box.y], pixel);
    const step = panel.stepBetween(box.anchor, panel.viewport.clamp(to));
    store.annotate({
      moved_labels: {
        ...moved,
        [box.key]: tidy(step.map((value, axis) => value + (moved[box.key]?.[axis] ?? 0))),
      },
    });
  };
}
