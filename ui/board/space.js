/** A 3D panel on two canvases: the picture, and over it the glow of a point under the pointer. */

import { drawLettering, drawWalls } from "./box.js";
import { Camera } from "./camera.js";
import { element, plainText } from "./dom.js";
import { drawLabels } from "./labels.js";
import { drawText } from "./lettering.js";
import { drawMark } from "./marks.js";
import { drawSlices } from "./slices.js";
import { listenToTurns, TURN_HELP } from "./turning.js";

const LATE_STRENGTH = 0.4;

const same = (these, those) => these.every((each, index) => each === those[index]);

export class SpacePanel {
  constructor(board) {
    this.board = board;
    this.behind = element("canvas", { "aria-hidden": true });
    this.front = element("canvas.kg-touchable", { role: "application", tabindex: 0 });
    this.front.style.cursor = "grab";
    this.element = element("div.kg-panel", {}, this.behind, this.front);
    Object.assign(this, { size: [0, 0], painted: [], lit: [], labelSides: [] });
    /** The eye during a turn. The scene gets it on release. */
    this.turningEye = null;
    /** The points and labels as they were last drawn, as flat marks in pixels. */
    this.marks = [];
    listenToTurns(this);
  }

  show(panel) {
    if (panel === this.panel) return;
    this.panel = panel;
    this.front.setAttribute("aria-label", `${plainText(panel.title)}, in three dimensions. ${TURN_HELP}`);
  }

  get eye() {
    const { x, y, z } = this.panel.scene.camera.eye;
    return this.turningEye ?? this.board.store.scene.camera ?? [x, y, z];
  }

  /** Repaint each canvas, if anything that it depends on has changed. */
  paint() {
    const { look, late, hovered, edits } = this.board;
    this.element.style.opacity = late ? LATE_STRENGTH : 1;
    if (!this.size[0]) return;
    const inputs = [String(this.eye), this.panel, this.size, look];
    if (!same(inputs, this.painted)) this.draw(this.#cleared(this.behind));
    this.painted = inputs;
    const glowing = this.marks.flatMap(({ ids, at }) =>
      [hovered, edits.selected].map((id) => ids?.indexOf(id)).flatMap((index) => (index >= 0 ? at.slice(2 * index, 2 * index + 2) : [])),
    );
    const lit = [String(glowing), this.size, look];
    if (!same(lit, this.lit)) drawMark(this.#cleared(this.front), { kind: "points", look: "glow", at: glowing }, this.#pixels, look);
    this.lit = lit;
  }

  get #pixels() {
    const [width, height] = this.size;
    return { x: Number, y: Number, contains: ([x, y]) => x > 0 && x < width && y > 0 && y < height };
  }

  #cleared(canvas) {
    const [width, height] = this.size.map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = canvas.getContext("2d");
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, this.size[0] + 1, this.size[1] + 1);
    return context;
  }

  draw(context) {
    const { scene, traces, title } = this.panel;
    const { look } = this.board;
    const camera = new Camera(scene, this.eye, this.size, look.zoom);
    const ofKind = (...kinds) => traces.filter(({ meta }) => kinds.includes(meta?.kind));
    this.marks = ofKind("points", "label").map(({ meta, x, y, z, customdata }) => {
      const at = x.flatMap((_, index) => camera.project([x[index], y[index], z[index]]).slice(0, 2));
      return { ...meta, ids: customdata, at };
    });
    drawWalls(context, scene, camera, look);
    drawSlices(context, traces, camera, look);
    drawLettering(context, scene, ofKind("box")[0].meta.names, camera, look);
    drawLabels(context, this.marks, this.#pixels, look, this.labelSides);
    const heading = { size: 14 * look.zoom, colour: look.palette.ink, halo: look.palette.paper, room: this.size[0] };
    drawText(context, title, [this.size[0] / 2, 12 * look.zoom], heading);
  }

  /** The id of the point nearest a pixel, within reach. */
  pointAt([x, y], reach) {
    let [nearest, least] = [null, reach];
    for (const { ids, at } of this.marks) {
      ids?.forEach((id, index) => {
        const distance = Math.hypot(at[2 * index] - x, at[2 * index + 1] - y);
        if (distance <= least) [nearest, least] = [id, distance];
      });
    }
    return nearest;
  }

  async picture(scale) {
    const canvas = new OffscreenCanvas(this.size[0] * scale, this.size[1] * scale);
    const context = canvas.getContext("2d");
    context.scale(scale, scale);
    this.draw(context);
    return canvas;
  }
}
