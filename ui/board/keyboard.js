/** Points and grips from the keyboard. */

import { formatNumber } from "./numbers.js";
import { className } from "./sets.js";
import { ARROWS, ZOOM_STEP } from "./zooming.js";

export const keyHelp = ({ showsClasses }) =>
  "N and P choose the next and the previous point, G a grip. Arrows move it, further with Shift. " +
  `A adds a point, ${showsClasses ? "L changes its class, " : ""}Delete removes it. Plus and minus zoom.`;

export function listenToKeys(flat) {
  const { board } = flat;
  const { store, edits } = board;

  const announce = () => {
    const { points, labels } = store.scene;
    const index = edits.selected;
    if (index === null) return;
    const kind = edits.showsClasses ? `, ${className(store.scene, labels[index])}` : "";
    const place = points[index].map((value) => formatNumber(value)).join(", ");
    board.report.announce(`Point ${index + 1} of ${points.length}${kind}, at ${place}.`);
  };
  const choose = (step) => {
    const count = store.scene.points.length;
    flat.chooseGrip(null);
    if (count) edits.select(((edits.selected ?? (step > 0 ? -1 : 0)) + step + count) % count);
  };
  const chooseGrip = () => {
    if (!flat.handles.length) return;
    flat.chooseGrip(((flat.grip ?? -1) + 1) % flat.handles.length);
    edits.select(null);
    board.report.announce(`Grip ${flat.grip + 1} of ${flat.handles.length}.`);
  };
  const letGo = () => {
    flat.chooseGrip(null);
    edits.select(null);
  };
  const nudged = (from, direction, far) => {
    const { viewport } = flat;
    const stride = (axis) =>
      edits.snap ? (viewport.gridStep(axis) * viewport.scale[axis]) / 2 : far ? 25 : 5;
    const pixel = viewport
      .toPixels(from)
      .map((value, axis) => value + direction[axis] * stride(axis));
    const place = viewport.place(viewport.clamp(pixel), edits.snap);
    return place.map((value, axis) => (direction[axis] ? value : from[axis]));
  };
  const nudge = (direction, far) => {
    if (edits.selected !== null) {
      return edits.move(edits.selected, nudged(store.scene.points[edits.selected], direction, far));
    }
    const grip = flat.handles[flat.grip];
    edits.moveGrips([[grip, nudged(grip.at, direction, far)]]);
  };
  const commands = {
    n: () => choose(1),
    p: () => choose(-1),
    g: chooseGrip,
    a: () => board.lesson.data !== "none" && edits.add(flat.viewport.place(flat.centre, true)),
    l: () => edits.relabel(),
    delete: () => edits.remove(),
    backspace: () => edits.remove(),
    "+": () => board.stage.zoom(ZOOM_STEP),
    "-": () => board.stage.zoom(1 / ZOOM_STEP),
  };

  for (const type of ["blur", "pointerdown"])
    flat.canvas.addEventListener(type, () => flat.chooseGrip(null));
  flat.canvas.addEventListener("keydown", (event) => {
    if (!flat.panel.editable || event.ctrlKey || event.metaKey || event.altKey) return;
    const holding = edits.selected !== null || flat.handles[flat.grip];
    if (ARROWS[event.key] && holding) nudge(ARROWS[event.key], event.shiftKey);
    else if (event.key === "Escape" && holding) letGo();
    else if (commands[event.key.toLowerCase()]) commands[event.key.toLowerCase()]();
    else return;
    event.preventDefault();
    event.stopPropagation();
    announce();
  });
}
