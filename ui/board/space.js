/** A 3D panel on two canvases: the picture, and over it the glow of a point under the pointer. */

import { drawCorners } from "./axes.js";
import { drawLettering, drawWalls } from "./box.js";
import { Camera } from "./camera.js";
import { element, plainText } from "./dom.js";
import { drawLabels } from "./labels.js";
import { drawText, typeOf } from "./lettering.js";
import { drawMark } from "./marks.js";
import { Panel, same, UNLIT_STRENGTH } from "./panel.js";
import { drawSlices } from "./slices.js";
import { listenToTurns, TURN_HELP } from "./turning.js";
import { ZOOM_HELP } from "./zooming.js";

const LATE_STRENGTH = 0.4;

export class SpacePanel extends Panel {
  constructor(board) {
    const behind = element("canvas", { "aria-hidden": true });
    super(board, [behind, element("canvas.kg-touchable", { role: "application", tabindex: 0 })], 3);
    this.canvas.style.cursor = "grab";
    Object.assign(this, { behind, lit: [] });
    /** The eye during a turn. The scene gets it on release. */
    this.turningEye = null;
    /** The points and labels as they were last drawn, as flat marks in pixels. */
    this.marks = [];
    listenToTurns(this);
  }

  show(panel) {
    if (panel === this.panel) return;
    // The title speaks of the scales, which hold still while a point is dragged.
    this.panel =
      this.panel && this.board.store.gesture === "point"
        ? { ...panel, title: this.panel.title }
        : panel;
    this.canvas.setAttribute(
      "aria-label",
      `${plainText(panel.title)}, in three dimensions. ${TURN_HELP} ${ZOOM_HELP}`,
    );
  }

  get drawn() {
    return this.panel.traces.flatMap(({ meta }) => meta ?? []);
  }

  get eye() {
    const { x, y, z } = this.panel.scene.camera.eye;
    return this.turningEye ?? this.board.store.scene.camera ?? [x, y, z];
  }

  /** Repaint each canvas, if anything that it depends on has changed. */
  paint() {
    const { look, late, hovered, edits, glossary } = this.board;
    this.element.style.opacity = late ? LATE_STRENGTH : 1;
    if (!this.size[0]) return;
    const inputs = [String(this.eye), this.panel, this.size, look, glossary.layers];
    if (!same(inputs, this.painted)) this.draw(this.blank(this.behind), glossary.lights);
    this.painted = inputs;
    const glow = this.glow([hovered, edits.selected]);
    const lit = [String(glow.at), this.size, look];
    if (!same(lit, this.lit)) drawMark(this.blank(this.canvas), glow, this.viewport, look);
    this.lit = lit;
  }

  /** The marks are in pixels already. */
  get viewport() {
    const [width, height] = this.size;
    return {
      x: Number,
      y: Number,
      contains: ([x, y]) => x > 0 && x < width && y > 0 && y < height,
      clamp: (pixel) => pixel.map((at, axis) => Math.max(8, Math.min(this.size[axis] - 8, at))),
    };
  }

  get camera() {
    return new Camera(this.panel.scene, this.eye, this.size, this.board.look.zoom);
  }

  get centre() {
    return this.size.map((length) => length / 2);
  }

  /** How far a pixel is from the centre, in shares of the box's sides, at the centre's depth. */
  offsetOf([x, y]) {
    const { centre, camera } = this;
    return camera.sides.map(
      (side, axis) =>
        ((x - centre[0]) * camera.right[axis] - (y - centre[1]) * camera.up[axis]) / side,
    );
  }

  /** In the data's units, square to the line of sight. */
  stepBetween(...pixels) {
    const [[from, to], [low, high]] = [
      pixels.map((pixel) => this.offsetOf(pixel)),
      this.panel.frame.box,
    ];
    return to.map((share, axis) => (share - from[axis]) * (high[axis] - low[axis]));
  }

  draw(context, named = null) {
    const { scene, traces, title, note, corner } = this.panel;
    const { look } = this.board;
    const { camera } = this;
    const ofKind = (...kinds) => traces.filter(({ meta }) => kinds.includes(meta?.kind));
    this.marks = ofKind("points", "label").map(({ meta, x, y, z, customdata }) => {
      const at = x.flatMap((_, index) =>
        camera.project([x[index], y[index], z[index]]).slice(0, 2),
      );
      return { ...meta, ids: customdata, at };
    });
    drawWalls(context, scene, camera, look);
    const dimmed = (trace) => ({
      ...trace,
      opacity: trace.opacity * UNLIT_STRENGTH,
      meta: { ...trace.meta, faint: true },
    });
    drawSlices(
      context,
      traces.map((trace) => (named && !named(trace.meta ?? {}) ? dimmed(trace) : trace)),
      camera,
      look,
    );
    drawLettering(context, scene, ofKind("box")[0].meta.names, camera, look);
    this.labelBoxes = drawLabels(context, this.marks, this.viewport, look, this.labelSides);
    const heading = {
      ...typeOf(14, look),
      colour: look.palette.ink,
      halo: look.palette.paper,
      room: this.size[0],
    };
    drawText(context, title, [this.size[0] / 2, 12 * look.zoom], heading);
    drawCorners(context, note, corner, { x: 0, y: 24 * look.zoom, width: this.size[0] }, look);
  }
}
