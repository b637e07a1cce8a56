/** The panels side by side, and the window that the editable ones share. */

import { button, element } from "./dom.js";
import { saveFile } from "./files.js";
import { FlatPanel } from "./flat.js";
import { columnsOf, pagesOf } from "./paging.js";
import { SpacePanel } from "./space.js";
import { around, drawable, reaching } from "./viewport.js";

// A window is fitted anew once what it must show fills less of its width and height than this.
const LEAST_SHARE = 0.4;

export class Stage {
  constructor(board) {
    this.board = board;
    this.element = element("div.kg-stage");
    /** @type {Map<string, FlatPanel | SpacePanel>} */
    this.panels = new Map();
    Object.assign(this, { arrangement: "", page: 0 });
    const turn = () => {
      this.page++;
      board.restage();
      board.restyle();
    };
    this.pager = Object.assign(button("", "Panels: show the next", turn), { hidden: true });
    this.observer = new ResizeObserver(() => this.measure() && board.restyle());
    this.observer.observe(this.element);
  }

  get planes() {
    return [...this.panels.values()].filter(({ panel }) => panel.editable);
  }

  /** Of a presentation's panels, as many as have room. */
  #onThisPage(panels) {
    const { presenting, look, parts, generation } = this.board;
    const pages = presenting.on
      ? pagesOf(panels, this.element, look.zoom, parts.chosenPanels)
      : [panels];
    Object.assign(this, {
      generation,
      page: generation === this.generation && this.page < pages.length ? this.page : 0,
    });
    this.pager.hidden = pages.length < 2;
    if (pages.length > 1) this.pager.textContent = `Panels ${this.page + 1}/${pages.length} ›`;
    return pages[this.page] ?? [];
  }

  show(panels) {
    const offered = this.#onThisPage(panels);
    const earlier = this.panels;
    // A further panel waits for the end of a drag, since it would move the plane under the pointer.
    const grows =
      this.board.store.gesture === "point" && offered.length > earlier.size && earlier.size;
    const descriptions = grows
      ? offered.filter(({ kind, key }) => earlier.has(`${kind} ${key}`))
      : offered;
    this.panels = new Map();
    for (const description of descriptions) {
      const key = `${description.kind} ${description.key}`;
      const panel =
        earlier.get(key) ?? new (description.kind === "flat" ? FlatPanel : SpacePanel)(this.board);
      earlier.delete(key);
      panel.show(description);
      panel.element.dataset.panel = description.key;
      this.panels.set(key, panel);
    }
    for (const panel of earlier.values()) panel.element.remove();
    const arrangement = JSON.stringify(
      descriptions.map(({ kind, key, weight, below }) => [kind, key, weight, below]),
    );
    if (arrangement === this.arrangement) return;
    this.arrangement = arrangement;
    this.#arrange();
  }

  /** Panels that stay are never taken out of the page: that would end a drag on them. */
  #arrange() {
    const columns = columnsOf(this.panels.values(), ({ panel }) => panel.below);
    const ROWS = 12;
    this.element.style.setProperty(
      "--columns",
      columns.map(([top]) => `minmax(0, ${10 * top.panel.weight}fr)`).join(" "),
    );
    columns.forEach((column, across) =>
      column.forEach(({ element: node }, down) => {
        const span = ROWS / column.length;
        node.style.setProperty(
          "--area",
          `${1 + Math.round(down * span)} / ${across + 1} / ${1 + Math.round((down + 1) * span)}`,
        );
        node.style.order = across * ROWS + down;
        if (node.parentNode !== this.element) this.element.append(node);
      }),
    );
    this.measure();
  }

  /** @returns {boolean} Whether a panel's size has changed. */
  measure() {
    let changed = false;
    for (const panel of this.panels.values()) {
      const size = [panel.element.clientWidth, panel.element.clientHeight];
      if (!size[0] || size.every((length, axis) => length === panel.size[axis])) continue;
      panel.size = size;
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
    const { window } = this.board.store;
    const windows = this.planes
      .filter(({ size }) => size[0])
      .map(({ viewport }) => viewport.window);
    if (!window || !windows.length) return window ?? undefined;
    return windows.reduce(around);
  }

  /** The server cuts marks to a 3D panel's box, so it is told to hold that still under a drag. */
  get heldFrames() {
    const held =
      this.board.store.gesture === "point"
        ? [...this.panels.values()].filter(({ panel }) => panel.frame)
        : [];
    return Object.fromEntries(held.map(({ panel }) => [panel.key, panel.frame]));
  }

  /** The window that the server has fitted to the points, widened to the grips that lie outside. */
  get fittedWindow() {
    const { window } = this.planes[0].panel;
    const outside = ([x, y]) => x < window[0] || x > window[1] || y < window[2] || y > window[3];
    const grips = this.planes.flatMap(({ handles }) => handles.map(({ at }) => at));
    return grips.some(outside) ? reaching(window, grips) : window;
  }

  /** A window for what the lesson keeps in sight, if the present one will not do. */
  get betterWindow() {
    const { window, gesture } = this.board.store;
    const needed = this.planes[0]?.panel.inSight;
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

  inView(place) {
    return this.planes.every(({ viewport }) => viewport.contains(viewport.toPixels(place)));
  }

  setRanges(ranges) {
    if (drawable(ranges)) this.board.store.describe({ ranges });
  }

  zoom(factor) {
    const [plane] = this.planes;
    if (plane) this.setRanges(plane.viewport.zoomed(factor));
  }

  saveAsPng(name) {
    this.picture(2).toBlob((picture) => saveFile(`${name}.png`, picture));
  }

  picture(scale) {
    const whole = this.element.getBoundingClientRect();
    const canvas = Object.assign(element("canvas"), {
      width: whole.width * scale,
      height: whole.height * scale,
    });
    const context = canvas.getContext("2d");
    context.fillStyle = this.board.look.palette.paper;
    context.fillRect(0, 0, canvas.width, canvas.height);
    for (const panel of this.panels.values()) {
      const { left, top } = panel.element.getBoundingClientRect();
      context.drawImage(
        panel.picture(scale),
        (left - whole.left) * scale,
        (top - whole.top) * scale,
      );
    }
    return canvas;
  }
}

/** The user's points alone, for a scene that the server refuses. */
export function barePlane({ points, labels, stretch }) {
  const sides = [0, 1].flatMap((axis) => {
    const values = points.length ? points.map((point) => point[axis]) : [0];
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const room = 0.1 * (high - low) || Math.abs(high) || 1;
    return [low - room, high + room];
  });
  const unset = { title: [], axisNames: [[], []], log: [], ticks: [], picks: [], marks: [] };
  return {
    ...unset,
    kind: "flat",
    key: "plane",
    weight: 1,
    window: sides,
    axes: true,
    editable: true,
    ownPoints: true,
    equal: labels?.length > 0 && !stretch,
  };
}
