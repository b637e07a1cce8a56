/** A 3D panel on two canvases: the picture, and over it the glow of a point under the pointer. */

/** @import { Context } from "../drawing/canvas.js" */
/** @import { Shapes } from "../drawing/shapes.js" */
/** @import { LabelMark, Pair, PointsMark, SpacePanelData, Triple } from "../server/wire.js" */
/** @import { MarkTest, PanelNeeds } from "./panel.js" */

import { element, plainText } from "../common/dom.js";
import { clamp, pair, triple } from "../common/vectors.js";
import { drawCorners } from "../drawing/axes.js";
import { drawScales, drawWalls } from "../drawing/box.js";
import { Camera } from "../drawing/camera.js";
import { blankContext } from "../drawing/canvas.js";
import { drawLabels } from "../drawing/labels.js";
import { drawText, typeOf } from "../drawing/lettering.js";
import { drawMark, glowAt } from "../drawing/marks.js";
import { dimmed, shapesOf } from "../drawing/shapes.js";
import { drawSlices } from "../drawing/slices.js";
import { placesOf } from "../drawing/strokes.js";
import { IN_PIXELS } from "../drawing/viewport.js";
import { Inputs, Panel, UNLIT_STRENGTH } from "./panel.js";
import { coordinatesOf, nearestPoint } from "./picking.js";
import { ZOOM_HELP, Zooming } from "./zooming.js";

// What turning.js does.
const TURN_HELP = "Drag, or press the arrow keys, to turn it.";
const LATE_STRENGTH = 0.4;
// A label cannot be dragged nearer to the panel's edge, in pixels.
const LABEL_MARGIN = 8;

export class SpacePanel extends Panel {
  /**
   * The eye during a turn. The scene gets it on release.
   * @type {Triple | null}
   */
  turningEye = null;
  /**
   * The points and labels as they were last drawn, as flat marks in pixels.
   * @type {(PointsMark | LabelMark)[]}
   */
  marks = [];
  /** @type {Shapes} */
  #shapes = { surfaces: [], lines: [], points: [] };
  #inputs = { shapes: new Inputs(), picture: new Inputs(), glow: new Inputs() };
  #needs;

  /**
   * @param {SpacePanelData} panel
   * @param {PanelNeeds} needs
   */
  constructor(panel, needs) {
    const behind = element("canvas", { "aria-hidden": true });
    super(element("canvas.kg-touchable", { role: "application", tabindex: 0 }), [behind]);
    this.#needs = needs;
    this.panel = panel;
    this.behind = behind;
    this.canvas.style.cursor = "grab";
    this.zooming = new Zooming(this, needs.store, needs.mostZoom);
    this.#describe();
  }

  /** @param {SpacePanelData} panel */
  show(panel) {
    if (panel === this.panel) return;
    // The title speaks of the scales, which hold still while a point is dragged.
    const dragging = this.#needs.store.gesture === "point";
    this.panel = dragging ? { ...panel, title: this.panel.title } : panel;
    this.#describe();
  }

  /** For a screen reader. */
  #describe() {
    const name = `${plainText(this.panel.title)}, in three dimensions`;
    this.canvas.setAttribute("aria-label", `${name}. ${TURN_HELP} ${ZOOM_HELP}`);
  }

  /** Every mark in the picture. */
  get drawn() {
    return this.panel.marks;
  }

  /** @returns {Triple} */
  get eye() {
    return this.turningEye ?? this.#needs.store.scene.camera ?? this.panel.eye;
  }

  get camera() {
    return new Camera(this.panel.frame.aspect, this.eye, this.size, this.#needs.look().zoom);
  }

  /** For `marks`, which are in pixels already. */
  get viewport() {
    const { size } = this;
    return {
      ...IN_PIXELS,
      /** @param {Pair} pixel */
      contains: (pixel) => pixel.every((at, axis) => at > 0 && at < size[axis]),
      /** @param {Pair} pixel */
      clamp: (pixel) => pair((axis) => clamp(pixel[axis], LABEL_MARGIN, size[axis] - LABEL_MARGIN)),
    };
  }

  get centre() {
    return pair((axis) => this.size[axis] / 2);
  }

  /**
   * @param {Pair} pixel
   * @param {number} reach
   */
  pointAt(pixel, reach) {
    return nearestPoint(this.marks, IN_PIXELS, pixel, reach);
  }

  /**
   * How far a pixel is from the centre, in shares of the box's sides.
   * @param {Pair} pixel
   */
  offsetOf(pixel) {
    return this.camera.offsetOf(pixel);
  }

  /**
   * The step from one pixel to another in the data's units, square to the line of sight.
   * @param {Pair} from
   * @param {Pair} to
   */
  stepBetween(from, to) {
    const [start, end] = [this.offsetOf(from), this.offsetOf(to)];
    const [low, high] = this.panel.frame.box;
    return triple((axis) => (end[axis] - start[axis]) * (high[axis] - low[axis]));
  }

  /** Repaint each canvas, if anything that it depends on has changed. */
  paint() {
    const { answer, edits, glossary } = this.#needs;
    const look = this.#needs.look();
    const { panel, size } = this;
    this.element.style.opacity = String(answer.late ? LATE_STRENGTH : 1);
    if (!size[0]) return;
    if (this.#inputs.picture.changedTo([String(this.eye), panel, size, look, glossary.layers]))
      this.draw(blankContext(this.behind, size), glossary.lights);
    const lit = coordinatesOf(this.marks, [edits.hovered, edits.selected]);
    if (this.#inputs.glow.changedTo([String(lit), size, look]))
      drawMark(blankContext(this.canvas, size), glowAt(lit), IN_PIXELS, look);
  }

  /**
   * @param {Context} context
   * @param {MarkTest | null} isLit If it is given, the other marks are weak.
   */
  draw(context, isLit = null) {
    const { panel, camera, size } = this;
    const look = this.#needs.look();
    if (this.#inputs.shapes.changedTo([panel, look])) this.#shapes = shapesOf(panel, look);
    const shapes = isLit ? dimmed(this.#shapes, isLit, UNLIT_STRENGTH) : this.#shapes;
    this.marks = [
      ...shapes.points.map(({ mark }) => mark),
      ...panel.marks.filter((mark) => mark.kind === "label"),
    ].map((mark) => ({ ...mark, at: placesOf(mark).flatMap((place) => camera.pixelOf(place)) }));

    drawWalls(context, panel, camera, look);
    drawSlices(context, shapes, camera, look);
    drawScales(context, panel, camera, look);
    this.labelBoxes = drawLabels(context, this.marks, this.viewport, look, this.labelPositions);

    const [width, height] = size;
    const { ink, paper } = look.palette;
    const titleHeight = 24 * look.zoom;
    const heading = { ...typeOf(14, look), colour: ink, halo: paper, room: width };
    drawText(context, panel.title, [width / 2, titleHeight / 2], heading);
    const belowTitle = { x: 0, y: titleHeight, width, height: height - titleHeight };
    drawCorners(context, panel.note, panel.corner, belowTitle, look);
  }
}
