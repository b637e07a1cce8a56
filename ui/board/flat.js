/** A flat panel on a canvas. */

import { drawAxes, drawCorners, plotBox } from "./axes.js";
import { CarriedPoint } from "./carried.js";
import { button, element, plainText } from "./dom.js";
import { listenToPointers } from "./gestures.js";
import { keyHelp, listenToKeys } from "./keyboard.js";
import { drawLabels } from "./labels.js";
import { drawMark, pixelsOf } from "./marks.js";
import { Panel, same, UNLIT_STRENGTH } from "./panel.js";
import { CLASS_LABELS } from "./sets.js";
import { shapedLike, Viewport } from "./viewport.js";
import { ZOOM_HELP } from "./zooming.js";

const LATE_STRENGTH = 0.25;

/** A scene's points as marks, one for each class. */
export function ownPoints({ points, labels }, without = null) {
  return (labels?.length ? CLASS_LABELS : [null]).map((of) => {
    const ids = [...points.keys()].filter(
      (index) => index !== without && (of === null || labels[index] === of),
    );
    return {
      kind: "points",
      look: "points",
      layer: "points",
      of,
      ids,
      at: ids.flatMap((id) => points[id]),
      own: true,
    };
  });
}

export class FlatPanel extends Panel {
  constructor(board) {
    super(board, [element("canvas", { tabindex: 0 })], 2);
    /** @type {number | null} The grip that the keyboard has chosen. */
    this.grip = null;
    this.carried = new CarriedPoint(this);
    this.fit = button("Fit to the points", "Bring the points into view", () => {
      this.canvas.focus({ preventScroll: true });
      board.store.fit();
    });
    this.fit.classList.add("kg-inviting", "kg-fit");
    listenToPointers(this);
    listenToKeys(this);
  }

  show(panel) {
    // The axes hold still while a point is dragged, and so does what the panel says of their scales.
    if (!this.window || this.board.store.gesture !== "point") this.window = panel.window;
    else if (panel.equal !== this.panel.equal)
      panel = {
        ...panel,
        equal: this.panel.equal,
        distorted: this.panel.distorted,
        title: this.panel.title,
      };
    if (panel === this.panel) return;
    this.panel = panel;
    this.name = plainText(panel.title) || (panel.editable ? "The plane" : "A side panel");
    this.canvas.setAttribute("role", panel.editable ? "application" : "img");
    this.canvas.setAttribute(
      "aria-label",
      `${this.name}. ${panel.editable ? keyHelp(this.board.edits) : ZOOM_HELP}`,
    );
    this.canvas.classList.toggle(
      "kg-touchable",
      panel.editable || panel.picks.some(Boolean) || this.handles.length > 0,
    );
  }

  get viewport() {
    return this.viewportAt(this.zooming.zoom);
  }

  viewportAt(magnified) {
    const { panel, board } = this;
    const window = (panel.editable && board.store.window) || this.window;
    const box = plotBox(panel, ...this.size, board.look.zoom);
    // A recording's lines end at its window, which therefore cannot be widened.
    const held = board.host.admit && panel.editable && panel.equal;
    return new Viewport(
      held ? shapedLike(box, window) : box,
      window,
      panel.equal,
      board.look.zoom,
      magnified,
    );
  }

  get centre() {
    const { viewport } = this;
    return viewport.toPixels(viewport.centre);
  }

  /** How far a pixel is from the centre, in shares of the ranges that the lesson chose. */
  offsetOf(pixel) {
    const [viewport, sides] = [this.viewportAt(), this.window];
    return viewport
      .toData(pixel)
      .map(
        (value, axis) => (value - viewport.centre[axis]) / (sides[2 * axis + 1] - sides[2 * axis]),
      );
  }

  /** In the data's units. */
  stepBetween(...pixels) {
    const [from, to] = pixels.map((pixel) => this.viewport.toData(pixel));
    return to.map((value, axis) => value - from[axis]);
  }

  get handles() {
    const { marks, lists } = this.panel;
    return marks
      .filter(({ kind }) => kind === "handle")
      .map((mark) => ({ ...mark, list: lists[mark.setting] }));
  }

  chooseGrip(grip) {
    this.grip = grip;
    this.board.refresh();
  }

  get marks() {
    return this.#marksWithout(null);
  }

  /** The server's marks, with the user's points as they are now in their place among them. */
  #marksWithout(id) {
    const { marks } = this.panel;
    if (!this.panel.ownPoints) return marks;
    const { store, lesson } = this.board;
    const { points, labels } = store.scene;
    const own = ownPoints(
      { points, labels: lesson.hidesClasses ? points.map(() => 1) : labels },
      id,
    );
    const { styles } = this.board.look.theme;
    const above = (mark) => !mark.faint && styles[mark.look].depth > styles.points.depth;
    return [...marks.filter((mark) => !above(mark)), ...own, ...marks.filter(above)];
  }

  get drawn() {
    return this.marks;
  }

  /** What the picture would otherwise hide. figures/framing.py says the same. */
  get note() {
    const { panel, viewport } = this;
    const lostIn = (mark) =>
      pixelsOf(mark, viewport).flatMap((pixel, index) =>
        viewport.contains(pixel, 1) ? [] : mark.ids[index],
      );
    const lost = panel.editable
      ? 0
      : new Set(panel.marks.filter(({ ids }) => ids).flatMap(lostIn)).size;
    const outside = `${lost.toLocaleString("en")} point${lost === 1 ? "" : "s"} outside`;
    return [panel.distorted && "angles distorted", lost && outside].filter(Boolean).join(", ");
  }

  /** Repaint, if anything that the picture depends on has changed. */
  paint() {
    const { store, look, late, hovered, edits, glossary } = this.board;
    const carried =
      this.panel.ownPoints && store.gesture && edits.carried in store.scene.points
        ? edits.carried
        : null;
    this.carried.show(carried);
    if (!store.gesture) this.#offerToFit();
    const own = this.panel.editable
      ? [carried ?? store.scene.points, store.scene.labels, store.window]
      : [this.zooming.zoom];
    const inputs = [
      this.panel,
      this.window,
      this.grip,
      this.size,
      look,
      late,
      hovered,
      edits.selected,
      glossary.layers,
      ...own,
    ];
    if (same(inputs, this.painted) || !this.size[0]) return;
    this.painted = inputs;
    this.draw(
      this.blank(this.canvas, { alpha: false }),
      carried === null ? [hovered, edits.selected] : [],
      this.handles[this.grip],
      glossary.lights,
      carried,
    );
  }

  /** Whenever there are points, and none is in view. */
  #offerToFit() {
    const { points } = this.board.store.scene;
    const { viewport, fit } = this;
    const lost =
      this.panel.editable &&
      this.size[0] &&
      points.length &&
      !points.some((point) => viewport.contains(viewport.toPixels(point)));
    if (!lost) fit.remove();
    else if (!fit.parentNode) this.element.append(fit);
  }

  draw(context, lit = [], grip = null, named = null, carried = null) {
    const { look, late } = this.board;
    const { viewport, marks } = this;
    context.fillStyle = look.palette.paper;
    context.fillRect(0, 0, this.size[0] + 1, this.size[1] + 1);
    drawAxes(context, this.panel, viewport, look);
    context.save();
    context.beginPath();
    context.rect(viewport.box.x, viewport.box.y, viewport.box.width, viewport.box.height);
    context.clip();
    const strengthOf = (mark) =>
      named && !named(mark) ? UNLIT_STRENGTH : late && !mark.own ? LATE_STRENGTH : 1;
    for (const mark of this.#marksWithout(carried))
      drawMark(context, mark, viewport, look, strengthOf(mark));
    drawMark(context, this.glow(lit), viewport, look);
    if (grip) drawMark(context, { kind: "points", look: "glow", at: grip.at }, viewport, look);
    if (!late)
      this.labelBoxes = drawLabels(
        context,
        named ? marks.filter(named) : marks,
        viewport,
        look,
        named ? [] : this.labelSides,
      );
    context.restore();
    drawCorners(context, this.note, this.panel.corner, viewport.box, look);
  }
}
