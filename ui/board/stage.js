/** The panels side by side, and the window that the editable ones share. */

/** @import { FlatNeeds } from "./flat.js" */
/** @import { SceneStore } from "./needs.js" */
/** @import { SpaceNeeds } from "./space.js" */
/** @import { FlatPanelData, Pair, PanelData, Ranges, Scene, SpaceFrame } from "./wire.js" */
/** @typedef {FlatPanel | SpacePanel} AnyPanel */

import { canvasElement, contextOf } from "./canvas.js";
import { button, element } from "./dom.js";
import { saveFile } from "./files.js";
import { FlatPanel } from "./flat.js";
import { columnsOf, pagesOf } from "./paging.js";
import { SpacePanel } from "./space.js";
import { around, drawable, reaching } from "./viewport.js";

/**
 * What the panels need, and the stage itself. `generation` goes up when another scene is opened.
 * `restage` has the panels shown again, and `restyle` has them solved again for their new sizes.
 * @typedef {FlatNeeds & SpaceNeeds & {
 *   store: Pick<SceneStore, "window" | "gesture" | "describe">,
 *   presenting: {on: boolean},
 *   parts: {chosenPanels?: boolean},
 *   generation: number,
 *   restage(): void,
 *   restyle(): void,
 * }} StageNeeds
 */

// A window is fitted anew once what it must show fills less of its width and height than this.
const LEAST_SHARE = 0.4;
// Of the CSS grid. One, two, three or four panels in a column share them evenly.
const ROWS = 12;

/** @param {PanelData} panel */
const keyOf = ({ kind, key }) => `${kind} ${key}`;

export class Stage {
  /**
   * By kind and key, as in "flat plane".
   * @type {Map<string, AnyPanel>}
   */
  panels = new Map();
  /** @type {HTMLElement} */
  element = element("div.kg-stage");
  #board;
  #arrangement = "";
  /** The page of a presentation's panels that is on show, and the scene that it was chosen in. */
  #page = { index: 0, generation: -1 };

  /** @param {StageNeeds} board */
  constructor(board) {
    this.#board = board;
    /** @type {HTMLElement} */
    this.pager = button("", "Panels: show the next", () => {
      this.#page.index++;
      board.restage();
      board.restyle();
    });
    this.pager.hidden = true;
    this.observer = new ResizeObserver(() => {
      if (this.measure()) board.restyle();
    });
    this.observer.observe(this.element);
  }

  /** The panels in which the scene's points can be edited. */
  get planes() {
    return [...this.panels.values()]
      .filter((each) => each instanceof FlatPanel)
      .filter(({ panel }) => panel.editable);
  }

  /**
   * Of a presentation's panels, as many as have room.
   * @param {PanelData[]} panels
   * @returns {PanelData[]}
   */
  #onThisPage(panels) {
    const { presenting, look, parts, generation } = this.#board;
    const pages = presenting.on
      ? pagesOf(panels, this.element, look.zoom, Boolean(parts.chosenPanels))
      : [panels];
    if (generation !== this.#page.generation || this.#page.index >= pages.length)
      this.#page = { index: 0, generation };
    const { index } = this.#page;
    this.pager.hidden = pages.length < 2;
    if (pages.length > 1) this.pager.textContent = `Panels ${index + 1}/${pages.length} ›`;
    return pages[index] ?? [];
  }

  /** @param {PanelData[]} panels */
  show(panels) {
    const earlier = this.panels;
    let shown = this.#onThisPage(panels);
    // A further panel waits for the end of a drag, since it would move the plane under the pointer.
    if (this.#board.store.gesture === "point" && earlier.size > 0 && shown.length > earlier.size)
      shown = shown.filter((panel) => earlier.has(keyOf(panel)));
    this.panels = new Map(shown.map((panel) => [keyOf(panel), this.#showing(panel)]));
    for (const [key, panel] of earlier) if (!this.panels.has(key)) panel.element.remove();

    const arrangement = JSON.stringify(
      shown.map((panel) => [keyOf(panel), panel.weight, panel.below]),
    );
    if (arrangement === this.#arrangement) return;
    this.#arrangement = arrangement;
    this.#arrange();
  }

  /**
   * The panel that is on the stage under this key, brought up to date, or else a new one.
   * @param {PanelData} data
   * @returns {AnyPanel}
   */
  #showing(data) {
    let panel = this.panels.get(keyOf(data));
    if (data.kind === "flat") {
      if (panel instanceof FlatPanel) panel.show(data);
      else panel = new FlatPanel(this.#board, data);
    } else if (panel instanceof SpacePanel) {
      panel.show(data);
    } else {
      panel = new SpacePanel(this.#board, data);
    }
    panel.element.dataset.panel = data.key;
    return panel;
  }

  /** Panels that stay are never taken out of the page: that would end a drag on them. */
  #arrange() {
    /** @param {AnyPanel} each */
    const isBelow = ({ panel }) => panel.below;
    /** @type {AnyPanel[][]} */
    const columns = columnsOf([...this.panels.values()], isBelow);
    const widths = columns.map(([top]) => `minmax(0, ${10 * top.panel.weight}fr)`);
    this.element.style.setProperty("--columns", widths.join(" "));
    columns.forEach((column, across) => {
      const span = ROWS / column.length;
      column.forEach(({ element: node }, down) => {
        const [start, end] = [down, down + 1].map((edge) => 1 + Math.round(edge * span));
        node.style.setProperty("--area", `${start} / ${across + 1} / ${end}`);
        node.style.order = String(across * ROWS + down);
        if (node.parentNode !== this.element) this.element.append(node);
      });
    });
    this.measure();
  }

  /** @returns {boolean} Whether a panel's size has changed. */
  measure() {
    let changed = false;
    for (const panel of this.panels.values()) {
      const { clientWidth: width, clientHeight: height } = panel.element;
      if (width === 0 || (width === panel.size[0] && height === panel.size[1])) continue;
      panel.size = [width, height];
      changed = true;
    }
    return changed;
  }

  paint() {
    for (const panel of this.panels.values()) {
      panel.paint();
      panel.zooming.show();
    }
  }

  /** All that the editable panels show, so that the server draws out to their edges. */
  get visibleWindow() {
    const { window } = this.#board.store;
    if (!window) return undefined;
    const windows = this.planes
      .filter(({ size }) => size[0])
      .map(({ viewport }) => viewport.window);
    return windows.length ? windows.reduce(around) : window;
  }

  /** The server cuts marks to a 3D panel's box, so it is told to hold that still under a drag. */
  get heldFrames() {
    /** @type {Record<string, SpaceFrame>} */
    const frames = {};
    if (this.#board.store.gesture !== "point") return frames;
    for (const { panel } of this.panels.values())
      if (panel.kind === "space") frames[panel.key] = panel.frame;
    return frames;
  }

  /** The window that the server has fitted to the points, widened to the grips that lie outside. */
  get fittedWindow() {
    const { window } = this.planes[0].panel;
    const [left, right, bottom, top] = window;
    const grips = this.planes.flatMap(({ handles }) => handles.map(({ at }) => at));
    const anyOutside = grips.some(([x, y]) => x < left || x > right || y < bottom || y > top);
    return anyOutside ? reaching(window, grips) : window;
  }

  /** A window for what the lesson keeps in sight, if the present one will not do. */
  get betterWindow() {
    const { window, gesture } = this.#board.store;
    const needed = this.planes.at(0)?.panel.inSight;
    if (!needed || !window || gesture === "point") return null;
    const [left, right, bottom, top] = needed;
    if (!this.inView([left, bottom]) || !this.inView([right, top])) return around(window, needed);
    const { box, scale } = this.planes[0].viewport;
    const share = Math.max(
      ((right - left) * scale[0]) / box.width,
      ((top - bottom) * scale[1]) / box.height,
    );
    return share < LEAST_SHARE && !gesture ? needed : null;
  }

  /** @param {number[]} place */
  inView(place) {
    return this.planes.every(({ viewport }) => viewport.contains(viewport.toPixels(place)));
  }

  /** @param {Ranges} ranges */
  setRanges(ranges) {
    if (drawable(ranges)) this.#board.store.describe({ ranges });
  }

  /** @param {number} factor */
  zoom(factor) {
    const [plane] = this.planes;
    if (plane) this.setRanges(plane.viewport.zoomed(factor));
  }

  /** @param {string} name Without its ending. */
  saveAsPng(name) {
    this.picture(2).toBlob((picture) => {
      if (picture) saveFile(`${name}.png`, picture);
    });
  }

  /**
   * All the panels on one canvas, with nothing lit up.
   * @param {number} scale Its pixels for one of the page's.
   */
  picture(scale) {
    const whole = this.element.getBoundingClientRect();
    const canvas = canvasElement("canvas");
    canvas.width = whole.width * scale;
    canvas.height = whole.height * scale;
    const context = contextOf(canvas);
    context.fillStyle = this.#board.look.palette.paper;
    context.fillRect(0, 0, canvas.width, canvas.height);
    for (const panel of this.panels.values()) {
      const { left, top } = panel.element.getBoundingClientRect();
      const [x, y] = [(left - whole.left) * scale, (top - whole.top) * scale];
      context.drawImage(pictureOf(panel, scale), x, y);
    }
    return canvas;
  }
}

/**
 * @param {AnyPanel} panel
 * @param {number} scale
 */
function pictureOf(panel, scale) {
  const canvas = new OffscreenCanvas(panel.size[0] * scale, panel.size[1] * scale);
  const context = contextOf(canvas);
  context.scale(scale, scale);
  panel.draw(context);
  return canvas;
}

/**
 * The user's points alone, for a scene that the server refuses.
 * @param {Pick<Scene, "points" | "labels" | "stretch">} scene
 * @returns {FlatPanelData}
 */
export function barePlane({ points, labels, stretch }) {
  /** @type {(axis: number) => Pair} */
  const rangeAlong = (axis) => {
    const values = points.length ? points.map((point) => point[axis]) : [0];
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const room = 0.1 * (high - low) || Math.abs(high) || 1;
    return [low - room, high + room];
  };
  return {
    kind: "flat",
    key: "plane",
    title: [],
    weight: 1,
    below: false,
    decimal: ".",
    marks: [],
    lists: {},
    ownPoints: true,
    window: [...rangeAlong(0), ...rangeAlong(1)],
    inSight: null,
    axisNames: [[], []],
    editable: true,
    equal: Boolean(labels?.length) && !stretch,
    distorted: false,
    axes: true,
    log: [false, false],
    ticks: [null, null],
    picks: [null, null],
  };
}
