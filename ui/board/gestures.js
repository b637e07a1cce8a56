/** Mouse, pen and touch on a flat panel. */

import { grabAnnotation } from "./annotations.js";
import { pixelsOf } from "./marks.js";
import { scrollsPage, stopScrollingWhile } from "./swipe.js";
import { distance, midpoint, wheelFactor } from "./zooming.js";

// How far a press may slide and still be a click. A finger or a pen rolls as it lands.
const [CLICK_PIXELS, TAP_PIXELS] = [4, 12];

/** @typedef {{move: (pixel: number[]) => void, click?: () => void, holds: string, carries?: number, onGround?: boolean}} Drag */

/** The two grips of a line that passes this pixel. The whole line can be dragged, with both. */
function gripsOfLineAt({ panel, handles, viewport }, pixel, reach) {
  const passes = ([x, y], [u, v]) => {
    const along =
      ((pixel[0] - x) * (u - x) + (pixel[1] - y) * (v - y)) / distance([x, y], [u, v]) ** 2;
    return (
      along >= 0 &&
      along <= 1 &&
      distance(pixel, [x + along * (u - x), y + along * (v - y)]) <= reach / 2
    );
  };
  const lines = panel.marks.filter(({ kind, at }) => kind === "path" && at.length === 4);
  const gripsOf = ({ layer }) => handles.filter((grip) => grip.layer === layer);
  return lines
    .filter((line) => passes(...pixelsOf(line, viewport)))
    .map(gripsOf)
    .find(({ length }) => length === 2);
}

/** What a press at this pixel takes hold of. @returns {Drag | null} */
function grab(flat, start, event) {
  const { board, panel, viewport } = flat;
  const { store, edits } = board;
  const reach = (event.pointerType === "touch" ? 22 : 12) * board.look.zoom;
  const place = (pixel) => viewport.place(viewport.clamp(pixel), edits.snap);
  // A thing grabbed off its centre must not jump to the pointer.
  const carried =
    ([x, y]) =>
    (pixel) =>
      place([pixel[0] + x - start[0], pixel[1] + y - start[1]]);
  const carryGrips = (grips) => (pixel) =>
    edits.moveGrips(grips.map((grip) => [grip, carried(pixelsOf(grip, viewport)[0])(pixel)]));

  const away = (mark) => distance(pixelsOf(mark, viewport)[0], start);
  const [handle] = flat.handles
    .filter((mark) => away(mark) <= reach)
    .sort((a, b) => away(a) - away(b));
  // The nearer of a grip and a point is meant. A grip that lies on a point covers it.
  const index = panel.editable
    ? flat.pointAt(start, handle ? away(handle) - CLICK_PIXELS : reach)
    : null;
  if (handle && index === null) return { holds: "point", move: carryGrips([handle]) };
  if (!viewport.contains(start)) return null;
  const carry = grabAnnotation(
    flat,
    start,
    reach,
    index === null ? Infinity : distance(viewport.toPixels(store.scene.points[index]), start),
  );
  if (panel.picks.some(Boolean)) {
    // Zoomed out, a panel shows more than the lesson offers to pick from.
    const offered = flat.viewportAt().window;
    const move = (pixel) =>
      viewport.place(viewport.clamp(pixel)).forEach((at, axis) => {
        const value = Math.min(Math.max(at, offered[2 * axis]), offered[2 * axis + 1]);
        if (panel.picks[axis])
          board.controls.pick(panel.picks[axis], panel.log[axis] ? 10 ** value : value);
      });
    return { holds: "point", move: carry || move, click: () => move(start), onGround: !carry };
  }
  if (!panel.editable)
    return carry || flat.zooming.zoomed
      ? { holds: "view", move: carry || flat.zooming.hold(start) }
      : null;
  edits.select(carry ? null : index);
  if (index !== null && !carry) {
    const to = carried(viewport.toPixels(store.scene.points[index]));
    return { holds: "point", carries: index, move: (pixel) => edits.move(index, to(pixel)) };
  }
  const label = event.shiftKey ? edits.nextLabel(edits.label) : edits.label;
  const grips = !carry && gripsOfLineAt(flat, start, reach);
  return {
    holds: grips ? "point" : "view",
    onGround: !carry && !grips,
    move:
      carry ||
      (grips
        ? carryGrips(grips)
        : (pixel) => board.stage.setRanges(viewport.zoomed(1, start, pixel))),
    click: () => index === null && board.lesson.data !== "none" && edits.add(place(start), label),
  };
}

/** Two fingers zoom and pan. @returns {Drag} */
function pinch({ board, viewport }, fingers) {
  const from = [...fingers.values()];
  const move = () => {
    const to = [...fingers.values()];
    const factor = distance(...to) / distance(...from);
    board.stage.setRanges(viewport.zoomed(factor, midpoint(...from), midpoint(...to)));
  };
  return { holds: "view", move };
}

export function listenToPointers(flat) {
  const { canvas, board } = flat;
  const fingers = new Map();
  let drag = null;
  let start = null;
  let goesOn = () => false;
  let added = [];
  const ownPointAt = (event) =>
    flat.panel.editable ? flat.pointAt(flat.pixelOf(event), 12) : null;

  canvas.addEventListener("pointerdown", (event) => {
    // On a Mac, Ctrl+click is the right click.
    if (event.button !== 0 || event.ctrlKey || fingers.size > 1) return;
    start = flat.pixelOf(event);
    fingers.set(event.pointerId, start);
    canvas.setPointerCapture(event.pointerId);
    drag =
      fingers.size === 2 && flat.panel.editable ? pinch(flat, fingers) : grab(flat, start, event);
    board.hover(event.pointerType === "touch" ? flat.pointAt(start, 22) : null, event);
    if (drag) goesOn = board.store.begin(drag.holds);
  });

  const follow = (event) => {
    const pixel = flat.pixelOf(event);
    if (!fingers.has(event.pointerId) || !distance(pixel, fingers.get(event.pointerId))) return;
    fingers.set(event.pointerId, pixel);
    const slack = drag?.click && event.pointerType !== "mouse" ? TAP_PIXELS : CLICK_PIXELS;
    if (start && distance(pixel, start) < slack) return;
    const scrolls =
      start && drag?.onGround && scrollsPage(event, [pixel[0] - start[0], pixel[1] - start[1]]);
    if (scrolls || !goesOn()) drag = null;
    start = null;
    board.hover(null);
    board.edits.carried = drag?.carries ?? null;
    drag?.move(pixel);
  };
  stopScrollingWhile(canvas, () => drag && !(drag.onGround && start));
  // Where a browser has this event, it comes at once, and a move only with the next frame.
  canvas.addEventListener("pointerrawupdate", follow);
  canvas.addEventListener("pointermove", (event) => {
    if (fingers.has(event.pointerId)) return follow(event);
    const pixel = flat.pixelOf(event);
    const id = flat.pointAt(pixel, 12);
    const onHandle =
      flat.handles.some((mark) => distance(pixelsOf(mark, flat.viewport)[0], pixel) < 12) ||
      gripsOfLineAt(flat, pixel, 12);
    canvas.style.cursor =
      onHandle || (id !== null && flat.panel.editable) || grabAnnotation(flat, pixel, 12)
        ? "grab"
        : "";
    board.hover(id, event);
  });

  const release = (event) => {
    if (!fingers.delete(event.pointerId)) return;
    const clicked = start && event.type === "pointerup" && goesOn() && drag?.click?.();
    added = [added.at(-1), Boolean(clicked)];
    drag = start = board.edits.carried = null;
    board.store.end();
  };
  canvas.addEventListener("pointerup", release);
  canvas.addEventListener("pointercancel", release);
  canvas.addEventListener(
    "pointerleave",
    (event) => event.pointerType !== "touch" && board.hover(null),
  );

  canvas.addEventListener("dblclick", (event) => {
    // A double click on empty ground has just added the point that it would relabel.
    if (!added[0]) board.edits.relabel(ownPointAt(event));
  });
  canvas.addEventListener("contextmenu", (event) => {
    if (!flat.panel.editable) return;
    event.preventDefault();
    // A finger resting on a point before it drags is no request to delete it.
    if (fingers.size) return;
    board.hover(null);
    board.edits.remove(ownPointAt(event));
  });
  const zoom = (event) => {
    const factor = flat.panel.editable && wheelFactor(event);
    if (factor) board.stage.setRanges(flat.viewport.zoomed(factor, flat.pixelOf(event)));
  };
  canvas.addEventListener("wheel", zoom, { passive: false });
}
