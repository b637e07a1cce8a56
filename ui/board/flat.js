/** A flat panel on a canvas. */

import { drawAxes, plotBox } from "./axes.js";
import { element, plainText } from "./dom.js";
import { listenToPointers } from "./gestures.js";
import { KEY_HELP, listenToKeys } from "./keyboard.js";
import { drawLabels } from "./labels.js";
import { drawMark } from "./marks.js";
import { CLASS_LABELS } from "./sets.js";
import { Viewport } from "./viewport.js";

const LATE_STRENGTH = 0.25;

/** A scene's points as marks, one for each class. */
export function ownPoints({ points, labels }) {
  return (labels?.length ? CLASS_LABELS : [null]).map((of) => {
    const ids = [...points.keys()].filter((index) => of === null || labels[index] === of);
    return { kind: "points", look: "points", of, ids, at: ids.flatMap((id) => points[id]), own: true };
  });
}

export class FlatPanel {
  constructor(board) {
    this.board = board;
    this.canvas = element("canvas");
    this.element = element("div.kg-panel", {}, this.canvas);
    this.size = [0, 0];
    this.labelSides = [];
    this.painted = [];
    /** @type {number | null} The grip that the keyboard has chosen. */
    this.grip = null;
    listenToPointers(this);
    listenToKeys(this);
  }

  show(panel) {
    // The axes hold still while a point is dragged.
    if (!this.window || this.board.store.gesture !== "point") this.window = panel.window;
    if (panel === this.panel) return;
    this.panel = panel;
    const name = plainText(panel.title) || "The plane";
    this.canvas.setAttribute("role", panel.editable ? "application" : "img");
    this.canvas.setAttribute("aria-label", panel.editable ? `${name}. ${KEY_HELP}` : name);
    if (panel.editable) this.canvas.tabIndex = 0;
    this.canvas.classList.toggle("kg-touchable", panel.editable || panel.picks.some(Boolean) || this.handles.length > 0);
  }

  get viewport() {
    const { panel, board } = this;
    const window = (panel.editable && board.store.window) || this.window;
    return new Viewport(plotBox(panel, ...this.size, board.look.zoom), window, panel.equal, board.look.zoom);
  }

  get handles() {
    return this.panel.marks.filter((mark) => mark.kind === "handle");
  }

  chooseGrip(grip) {
    this.grip = grip;
    this.board.refresh();
  }

  /** The server's marks, with the user's points as they are now in their place among them. */
  get marks() {
    const { marks } = this.panel;
    if (!this.panel.ownPoints) return marks;
    const own = ownPoints(this.board.store.scene);
    const { styles } = this.board.look.theme;
    const above = (mark) => !mark.faint && styles[mark.look].depth > styles.points.depth;
    return [...marks.filter((mark) => !above(mark)), ...own, ...marks.filter(above)];
  }

  /** The id of the point nearest a pixel, within reach. */
  pointAt([x, y], reach) {
    const { viewport } = this;
    let [nearest, least] = [null, reach];
    for (const { ids, at } of this.marks) {
      ids?.forEach((id, index) => {
        const distance = Math.hypot(viewport.x(at[2 * index]) - x, viewport.y(at[2 * index + 1]) - y);
        if (distance <= least) [nearest, least] = [id, distance];
      });
    }
    return nearest;
  }

  /** Repaint, if anything that the picture depends on has changed. */
  paint() {
    const { store, look, late, hovered, edits } = this.board;
    const own = this.panel.editable ? [store.scene.points, store.scene.labels, store.window] : [];
    const inputs = [this.panel, this.window, this.grip, this.size, look, late, hovered, edits.selected, ...own];
    if (inputs.every((input, index) => input === this.painted[index]) || !this.size[0]) return;
    this.painted = inputs;
    const [width, height] = this.size.map((length) => Math.round(length * devicePixelRatio));
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    const context = this.canvas.getContext("2d", { alpha: false });
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    this.draw(context, [hovered, edits.selected], this.handles[this.grip]);
  }

  draw(context, lit = [], grip = null) {
    const { look, late } = this.board;
    const { viewport, marks } = this;
    context.fillStyle = look.palette.paper;
    context.fillRect(0, 0, this.size[0] + 1, this.size[1] + 1);
    drawAxes(context, this.panel, viewport, look);
    context.save();
    context.beginPath();
    context.rect(viewport.box.x, viewport.box.y, viewport.box.width, viewport.box.height);
    context.clip();
    for (const mark of marks) drawMark(context, mark, viewport, look, late && !mark.own ? LATE_STRENGTH : 1);
    for (const { ids, at } of marks) {
      for (const index of lit.map((id) => ids?.indexOf(id)).filter((found) => found >= 0)) {
        const glow = { kind: "points", look: "glow", at: at.slice(2 * index, 2 * index + 2) };
        drawMark(context, glow, viewport, look);
      }
    }
    if (grip) drawMark(context, { kind: "points", look: "glow", at: grip.at }, viewport, look);
    if (!late) drawLabels(context, marks, viewport, look, this.labelSides);
    context.restore();
  }

  async picture(scale) {
    const canvas = new OffscreenCanvas(this.size[0] * scale, this.size[1] * scale);
    const context = canvas.getContext("2d");
    context.scale(scale, scale);
    this.draw(context);
    return canvas;
  }
}
