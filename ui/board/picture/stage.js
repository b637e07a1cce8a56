/** The panels side by side, and the window that the editable ones share. */

/** @import { Look } from "../drawing/look.js" */
/** @import { Answer } from "../server/answer.js" */
/** @import { FlatPanelData, Pair, PanelData, Ranges, Scene, SpaceFrame, SpacePanelData } from "../server/wire.js" */
/** @import { Store } from "../state/store.js" */
/** @import { MarkTest } from "./panel.js" */
/** @typedef {FlatPanel | SpacePanel} AnyPanel */

import { button, element, setHidden } from "../common/dom.js";
import { saveFile } from "../common/files.js";
import { contextOf } from "../drawing/canvas.js";
import { around, drawable, reaching } from "../drawing/viewport.js";
import { onALine, placeOf } from "../state/sets.js";
import { FlatPanel } from "./flat.js";
import { columnsOf, pagesOf } from "./paging.js";
import { SpacePanel } from "./space.js";

/**
 * @typedef {object} StageNeeds
 * @property {Store} store
 * @property {Pick<Answer, "parts" | "sideIsLate">} answer
 * @property {{on: boolean}} presenting
 * @property {() => Look} look
 * @property {() => void} restage Have the answer's panels shown again.
 * @property {() => void} restyle Have them solved again, for their new sizes.
 * @property {(data: FlatPanelData) => FlatPanel} newFlatPanel
 * @property {(data: SpacePanelData) => SpacePanel} newSpacePanel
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
  element = element("div.kg-stage");
  #needs;
  #arrangement = "";
  /** The page of a presentation's panels that is on show, and the scene that it was chosen in. */
  #page = { index: 0, generation: -1 };
  /** What the pointer went down on, while it is down in a panel. @type {EventTarget | null} */
  #pressed = null;

  /** @param {StageNeeds} needs */
  constructor(needs) {
    this.#needs = needs;
    this.pager = button("", "Panels: show the next", () => {
      this.#page.index++;
      needs.restage();
      needs.restyle();
    });
    this.pager.hidden = true;
    this.observer = new ResizeObserver(() => {
      if (this.measure()) needs.restyle();
    });
    this.observer.observe(this.element);
    this.element.addEventListener("pointerdown", ({ target }) => (this.#pressed = target), true);
    for (const end of ["pointerup", "pointercancel"])
      this.element.addEventListener(end, () => (this.#pressed = null), true);
  }

  /** Whether a gesture is watched in a plane: it is in one, or on a slider beside them. */
  get planesLead() {
    return this.planes.some(({ canvas }) => !this.#pressed || canvas === this.#pressed);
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
    const { store, answer, presenting, look } = this.#needs;
    const { generation } = store;
    const pages = presenting.on
      ? pagesOf(panels, this.element, look().zoom, Boolean(answer.parts.chosenPanels))
      : [panels];
    if (generation !== this.#page.generation || this.#page.index >= pages.length)
      this.#page = { index: 0, generation };
    const { index } = this.#page;
    setHidden(this.pager, pages.length < 2);
    if (pages.length > 1) this.pager.textContent = `Panels ${index + 1}/${pages.length} ›`;
    return pages[index] ?? [];
  }

  /** @param {PanelData[]} panels */
  show(panels) {
    const earlier = this.panels;
    let shown = this.#onThisPage(panels);
    // A further panel waits for the end of a drag, since it would move the plane under the pointer.
    if (this.#needs.store.gesture === "point" && earlier.size > 0 && shown.length > earlier.size)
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

  /** For a scene that has no answer. */
  showPointsAlone() {
    const { scene, lesson } = this.#needs.store;
    this.show(lesson.data === "table" ? [] : [barePlane(scene)]);
  }

  /**
   * Whether any panel has such a mark.
   * @param {MarkTest} test
   */
  draws(test) {
    return [...this.panels.values()].some(({ drawn }) => drawn.some(test));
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
      else panel = this.#needs.newFlatPanel(data);
    } else if (panel instanceof SpacePanel) {
      panel.show(data);
    } else {
      panel = this.#needs.newSpacePanel(data);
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
    const { sideIsLate } = this.#needs.answer;
    for (const panel of this.panels.values()) {
      const isPlane = panel instanceof FlatPanel && panel.panel.editable;
      panel.element.classList.toggle("kg-behind", sideIsLate && !isPlane);
      panel.paint();
      panel.zooming.show();
    }
  }

  /** All that the editable panels show, so that the server draws out to their edges. */
  get visibleWindow() {
    const { window } = this.#needs.store;
    if (!window) return undefined;
    const windows = this.planes
      .filter(({ size }) => size[0])
      .map(({ viewport }) => viewport.window);
    return windows.length ? windows.reduce(around) : window;
  }

  /**
   * The scene, with the ranges that are in view.
   * @returns {Scene}
   */
  get shownScene() {
    return { ...this.#needs.store.scene, ranges: this.visibleWindow };
  }

  /** The server cuts marks to a 3D panel's box, so it is told to hold that still under a drag. */
  get heldFrames() {
    /** @type {Record<string, SpaceFrame>} */
    const frames = {};
    if (this.#needs.store.gesture !== "point") return frames;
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
    const { window, gesture } = this.#needs.store;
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
    if (drawable(ranges)) this.#needs.store.describe({ ranges });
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
    const canvas = element("canvas");
    canvas.width = whole.width * scale;
    canvas.height = whole.height * scale;
    const context = contextOf(canvas);
    context.fillStyle = this.#needs.look().palette.paper;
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
 * @param {Pick<Scene, "points" | "dimension" | "labels" | "stretch">} scene
 * @returns {FlatPanelData}
 */
export function barePlane({ points, dimension, labels, stretch }) {
  /** @type {(axis: number) => Pair} */
  const rangeAlong = (axis) => {
    const values = points.length ? points.map((point) => placeOf(point)[axis]) : [0];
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
    equal: Boolean(labels?.length) && !stretch && !onALine({ dimension }),
    distorted: false,
    axes: true,
    log: [false, false],
    ticks: [null, null],
    picks: [null, null],
  };
}
