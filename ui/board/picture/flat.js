/** A flat panel on a canvas. */

/** @import { Context } from "../drawing/canvas.js" */
/** @import { Channel } from "../server/channel.js" */
/** @import { FlatPanelData, Mark, Pair, PointsMark, Ranges, Scene, Zoom } from "../server/wire.js" */
/** @import { Grip } from "../state/edits.js" */
/** @import { MarkTest, PanelNeeds } from "./panel.js" */

import { button, element, plainText } from "../common/dom.js";
import { pair } from "../common/vectors.js";
import { drawCaption, drawCorners, plotBox } from "../drawing/axes.js";
import { blankContext } from "../drawing/canvas.js";
import { drawLabels } from "../drawing/labels.js";
import { drawMark, glowAt } from "../drawing/marks.js";
import { pixelsOf, shapedLike, Viewport } from "../drawing/viewport.js";
import { CLASS_LABELS, onALine, placeOf } from "../state/sets.js";
import { CachedLayer } from "./cache.js";
import { CarriedPoint } from "./carried.js";
import { paintFlat } from "./painting.js";
import { Inputs, Panel, UNLIT_STRENGTH } from "./panel.js";
import { coordinatesOf, nearestPoint } from "./picking.js";
import { ZOOM_HELP, Zooming } from "./zooming.js";

/** @typedef {PanelNeeds & {channel: Pick<Channel, "busy">, isRecording: boolean}} FlatNeeds */
/** @typedef {{ground: CachedLayer, points: CachedLayer}} Caches */

/**
 * What the screen shows and a saved picture does not.
 * @typedef {object} Highlights
 * @property {(number | null)[]} [litPoints]
 * @property {Grip} [litGrip]
 * @property {{caption: string, marks: Mark[]} | null} [onHover]
 * @property {MarkTest | null} [isLit] If it is given, the other marks are weak.
 * @property {number | null} [carried] A point that is left out, since it has a canvas of its own.
 * @property {Caches | null} [caches]
 */

const LATE_STRENGTH = 0.25;
const ROW_HELP = "N and P show the next and the previous row.";
const TARGET_HELP = "N and P, or the arrows, choose a cell, and Escape none. ";

/**
 * What the keys of keyboard.js do.
 * @param {boolean} showsClasses
 */
const keyHelp = (showsClasses) =>
  "N and P choose the next and the previous point, G a grip. Arrows move it, further with Shift. " +
  `A adds a point, ${showsClasses ? "L changes its class, " : ""}Delete removes it. Plus and minus zoom.`;

/**
 * A scene's points as marks, one for each class.
 * @param {Pick<Scene, "points" | "labels">} scene
 * @param {number | null} without The id of a point to leave out.
 * @returns {PointsMark[]}
 */
export function ownPoints({ points, labels }, without = null) {
  const classes = labels?.length ? CLASS_LABELS.filter((of) => labels.includes(of)) : [null];
  return classes.map((of) => {
    const ids = [...points.keys()].filter(
      (id) => id !== without && (of === null || labels?.[id] === of),
    );
    const at = ids.flatMap((id) => placeOf(points[id]));
    return { kind: "points", look: "points", layer: "points", of, ids, at, own: true };
  });
}

/**
 * @param {Mark} mark
 * @returns {mark is PointsMark & {own: true}}
 */
const isOwn = (mark) => mark.kind === "points" && mark.own === true;

export class FlatPanel extends Panel {
  /**
   * The index of the grip that the keyboard has chosen.
   * @type {number | null}
   */
  grip = null;
  #inputs = new Inputs();
  /**
   * They last for one gesture. A side panel has none, since a slider may change its axes.
   * @type {Caches | null}
   */
  #caches = null;
  #needs;

  /**
   * @param {FlatPanelData} panel
   * @param {FlatNeeds} needs
   */
  constructor(panel, needs) {
    super(element("canvas", { tabindex: 0 }));
    const { store, look, mostZoom } = needs;
    this.#needs = needs;
    this.panel = panel;
    /** The lesson's window, which holds still while a point is dragged. */
    this.window = panel.window;
    this.zooming = new Zooming(this, store, mostZoom);
    /** @type {CarriedPoint} */
    this.carried = new CarriedPoint({
      parent: this.element,
      look,
      pixelOf: (id) => this.viewport.toPixels(placeOf(store.scene.points[id])),
      markOf: (id) => this.marks.filter(isOwn).find(({ ids }) => ids?.includes(id)),
    });
    this.fit = button("Fit to the points", "Bring the points into view", () => {
      this.canvas.focus({ preventScroll: true });
      store.fit();
    });
    this.fit.classList.add("kg-inviting", "kg-fit");
    this.#describe();
  }

  /** @param {FlatPanelData} panel */
  show(panel) {
    const before = this.panel;
    this.panel = panel;
    if (this.#needs.store.gesture !== "point") {
      this.window = panel.window;
    } else if (panel.equal !== before.equal) {
      // The axes hold still in a drag, and so does what the panel says of their scales.
      const { equal, distorted, title } = before;
      this.panel = { ...panel, equal, distorted, title };
    }
    if (this.panel !== before) this.#describe();
  }

  get name() {
    const { title, editable } = this.panel;
    const ground = onALine(this.#needs.store.scene) ? "The number line" : "The plane";
    return plainText(title) || (editable ? ground : "A side panel");
  }

  /** Tell a screen reader, and the style sheet, what can be done with the panel. */
  #describe() {
    const { editable, picks, targets } = this.panel;
    const { store, edits } = this.#needs;
    const hasRows =
      store.lesson.data === "table" && this.panel.marks.some((mark) => "ids" in mark && mark.ids);
    const sideHelp = hasRows ? `${ROW_HELP} ${ZOOM_HELP}` : ZOOM_HELP;
    const help = editable ? keyHelp(edits.showsClasses) : sideHelp;
    const touchable = editable || picks.some(Boolean) || this.handles.length > 0;
    this.canvas.setAttribute("role", editable || targets || hasRows ? "application" : "img");
    this.canvas.setAttribute("aria-label", `${this.name}. ${targets ? TARGET_HELP : ""}${help}`);
    this.canvas.classList.toggle("kg-touchable", touchable);
  }

  /** @returns {Viewport} */
  get viewport() {
    return this.viewportAt(this.zooming.zoom);
  }

  /** @param {Zoom} [zoom] Without one, it shows what the lesson chose. */
  viewportAt(zoom) {
    const { editable, equal } = this.panel;
    const { isRecording } = this.#needs;
    const look = this.#needs.look();
    const window = this.#shownWindow;
    let box = plotBox(this.panel, this.size, look.zoom);
    // A recording's lines end at its window, which therefore cannot be widened.
    if (isRecording && editable && equal) box = shapedLike(box, window);
    return new Viewport(box, window, equal, look.zoom, zoom);
  }

  /**
   * Above a line the vertical axis is f, whose range the lesson chooses and the user does not.
   * @returns {Ranges}
   */
  get #shownWindow() {
    const { window, scene } = this.#needs.store;
    if (!this.panel.editable || !window) return this.window;
    return onALine(scene) ? [window[0], window[1], this.window[2], this.window[3]] : window;
  }

  get centre() {
    const { viewport } = this;
    return viewport.toPixels(viewport.centre);
  }

  /**
   * @param {Pair} pixel
   * @param {number} reach
   */
  pointAt(pixel, reach) {
    return nearestPoint(this.marks, this.viewport, pixel, reach);
  }

  /**
   * How far a pixel is from the centre, in shares of the ranges that the lesson chose.
   * @param {Pair} pixel
   */
  offsetOf(pixel) {
    const viewport = this.viewportAt();
    const place = viewport.toData(pixel);
    const [left, right, bottom, top] = this.window;
    const sides = [right - left, top - bottom];
    return pair((axis) => (place[axis] - viewport.centre[axis]) / sides[axis]);
  }

  /**
   * The step from one pixel to another in the data's units.
   * @param {Pair} from
   * @param {Pair} to
   */
  stepBetween(from, to) {
    const { viewport } = this;
    const [start, end] = [viewport.toData(from), viewport.toData(to)];
    return pair((axis) => end[axis] - start[axis]);
  }

  /** @returns {Grip[]} */
  get handles() {
    const { marks, lists } = this.panel;
    return marks
      .filter((mark) => mark.kind === "handle")
      .map((mark) => ({ ...mark, list: lists[mark.setting] }));
  }

  get chosenGrip() {
    return this.grip === null ? undefined : this.handles.at(this.grip);
  }

  /** @param {number | null} grip */
  chooseGrip(grip) {
    this.grip = grip;
    this.#needs.refresh();
  }

  /** The server's marks, with the user's points as they are now in their place among them. */
  get marks() {
    const { below, above } = this.#serversMarks;
    return [...below, ...this.#ownMarks(null), ...above];
  }

  /** Every mark in the picture. */
  get drawn() {
    return this.marks;
  }

  /** Those under the user's points, and those over them. */
  get #serversMarks() {
    const { marks } = this.panel;
    if (!this.panel.ownPoints) return { below: marks, above: [] };
    const { styles } = this.#needs.look().theme;
    /** @param {Mark} mark */
    const isAbove = (mark) => !mark.faint && styles[mark.look].depth > styles.points.depth;
    return { below: marks.filter((mark) => !isAbove(mark)), above: marks.filter(isAbove) };
  }

  /** @param {number | null} without The id of one of the user's points. */
  #ownMarks(without) {
    if (!this.panel.ownPoints) return [];
    const { scene, lesson } = this.#needs.store;
    const labels = lesson.hidesClasses ? scene.points.map(() => 1) : scene.labels;
    return ownPoints({ points: scene.points, labels }, without);
  }

  /** What the picture would otherwise hide. figures/framing.py says the same. */
  get note() {
    const remarks = [];
    if (this.panel.distorted) remarks.push("angles distorted");
    remarks.push(...(this.panel.remarks ?? []));
    const count = this.panel.editable ? 0 : this.#countOutside();
    if (count)
      remarks.push(`${count.toLocaleString("en")} ${count === 1 ? "point" : "points"} outside`);
    return remarks.join(", ");
  }

  /** How many of the scene's points the panel has, but does not show. */
  #countOutside() {
    const { viewport } = this;
    const outside = new Set();
    for (const mark of this.panel.marks) {
      if (mark.kind !== "points" || !mark.ids) continue;
      const { ids } = mark;
      pixelsOf(mark, viewport).forEach((pixel, index) => {
        if (!viewport.contains(pixel, 1)) outside.add(ids[index]);
      });
    }
    return outside.size;
  }

  /** The id of the user's point that the pointer is dragging, if this panel draws it. */
  get #carriedId() {
    const { store, edits } = this.#needs;
    if (!this.panel.ownPoints || !store.gesture || edits.carried === null) return null;
    return edits.carried < store.scene.points.length ? edits.carried : null;
  }

  /**
   * What is added for the point under the pointer, or else for the chosen one. While an answer is
   * awaited there is nothing, since the last one may be of other points.
   */
  get onHover() {
    const { edits, channel } = this.#needs;
    const id = edits.hovered ?? edits.selected;
    if (id === null || edits.carried !== null || channel.busy) return null;
    const found = this.panel.onHover?.find(({ ids }) => ids.includes(id));
    return found ? { ...found, caption: found.caption.replace("#", String(id + 1)) } : null;
  }

  /** Repaint, if anything that the picture depends on has changed. */
  paint() {
    const { store, answer, edits, glossary, look } = this.#needs;
    const { hovered } = edits;
    const { panel, window, grip, size, onHover } = this;
    const carried = this.#carriedId;
    this.carried.show(carried);
    if (!store.gesture) this.#offerToFit();
    if (!store.gesture || !panel.editable) this.#caches = null;
    else this.#caches ??= { ground: new CachedLayer({ alpha: false }), points: new CachedLayer() };
    if (!size[0]) return;
    const ofTheScene = panel.editable
      ? [carried ?? store.scene.points, store.scene.labels, store.window]
      : [this.zooming.zoom];
    const lit = [grip, hovered, edits.selected, glossary.layers, onHover?.marks];
    const inputs = [panel, window, size, look(), answer.late, ...lit, ...ofTheScene];
    if (!this.#inputs.changedTo(inputs)) return;
    this.draw(blankContext(this.canvas, size, { alpha: false }), {
      litPoints: carried === null ? [hovered, edits.selected] : [],
      litGrip: this.chosenGrip,
      onHover,
      isLit: glossary.lights,
      carried,
      caches: this.#caches,
    });
  }

  /** The button is there whenever there are points, and none is in view. */
  #offerToFit() {
    const { points } = this.#needs.store.scene;
    const { viewport, fit } = this;
    const lost =
      this.panel.editable &&
      this.size[0] > 0 &&
      points.length > 0 &&
      !points.some((point) => viewport.contains(viewport.toPixels(placeOf(point))));
    if (!lost) fit.remove();
    else if (!fit.parentNode) this.element.append(fit);
  }

  /**
   * @param {Context} context
   * @param {Highlights} highlights
   */
  draw(context, { litPoints = [], litGrip, onHover, isLit = null, carried = null, caches } = {}) {
    const { store, answer, glossary } = this.#needs;
    const look = this.#needs.look();
    const { late } = answer;
    const { panel, size, viewport, marks } = this;
    const { below, above } = this.#serversMarks;
    const { box } = viewport;
    /** @param {Mark} mark */
    const strengthOf = (mark) => {
      if (isLit && !isLit(mark)) return UNLIT_STRENGTH;
      return late && !isOwn(mark) ? LATE_STRENGTH : 1;
    };
    /** @type {(target: Context, some: Mark[]) => void} */
    const drawEach = (target, some) => {
      for (const mark of some) drawMark(target, mark, viewport, look, strengthOf(mark));
    };
    /** @param {Context} target */
    const drawOwnPoints = (target) => drawEach(target, this.#ownMarks(carried));
    const drawMarks = () => {
      drawEach(context, below);
      if (caches && panel.ownPoints) {
        const { points, labels } = store.scene;
        const inputs = [carried ?? points, labels, JSON.stringify(viewport), look, glossary.layers];
        caches.points.draw(context, size, inputs, drawOwnPoints);
      } else {
        drawOwnPoints(context);
      }
      drawEach(context, above);
      for (const mark of onHover?.marks ?? []) drawMark(context, mark, viewport, look);
      drawMark(context, glowAt(coordinatesOf(marks, litPoints)), viewport, look);
      if (litGrip) drawMark(context, glowAt(litGrip.at), viewport, look);
      if (!late) {
        this.labelBoxes = isLit
          ? drawLabels(context, marks.filter(isLit), viewport, look, [])
          : drawLabels(context, marks, viewport, look, this.labelPositions);
      }
    };
    paintFlat(context, { panel, size, viewport, look }, drawMarks, caches?.ground);
    drawCorners(context, this.note, this.panel.corner, box, look);
    if (onHover) drawCaption(context, onHover.caption, box, look);
  }
}
