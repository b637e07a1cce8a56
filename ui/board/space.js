/** A 3D panel, drawn by Plotly. Its script is fetched only when one is first shown. */

import { element, plainText, richText } from "./dom.js";

let plotly = null;

function loadPlotly(base) {
  plotly ??= new Promise((resolve, reject) => {
    const src = `${base}kg-plotly/plotly.min.js`;
    document.head.append(element("script", { src, load: () => resolve(window.Plotly), error: reject }));
  });
  return plotly;
}

export class SpacePanel {
  constructor(board) {
    this.board = board;
    this.title = element("div.kg-space-title");
    this.plot = element("div.kg-plot", { role: "img" });
    this.element = element("div.kg-panel", {}, this.plot, this.title);
    this.size = [0, 0];
    this.painted = [];
    this.drawing = false;
    this.turning = false;
    this.plot.addEventListener("pointerdown", () => this.#turnUntilRelease(), true);
    this.plot.addEventListener("pointermove", (event) => (this.pointer = event));
    this.plot.addEventListener("pointerleave", () => board.hover(null));
  }

  show(panel) {
    if (panel === this.panel) return;
    this.panel = panel;
    this.title.replaceChildren(richText(panel.title));
    this.plot.setAttribute("aria-label", `${plainText(panel.title)}, in three dimensions`);
  }

  /** Plotly is slower than the answers come, so frames that it has no time for are skipped. */
  async paint() {
    const { store, look, hovered, late, base } = this.board;
    this.plot.style.opacity = late ? 0.4 : 1;
    // Redrawing under the pointer would make Plotly lose the point that it hovers over.
    const lit = this.plot.matches(":hover") ? null : hovered;
    const inputs = [this.panel, this.size, look, lit, store.scene.camera];
    if (this.drawing || !this.size[0] || inputs.every((input, index) => input === this.painted[index])) return;
    this.drawing = true;
    try {
      const Plotly = await loadPlotly(base);
      const fresh = !this.plot.data;
      this.painted = inputs;
      await Plotly.react(this.plot, this.#traces(lit), this.#layout(), { displayModeBar: false, scrollZoom: false });
      if (fresh) this.#listen();
    } catch {
      plotly = null;
      this.painted = inputs;
      this.board.report.warn("The 3D view could not be loaded. It will be tried again.");
    }
    requestAnimationFrame(() => {
      this.drawing = false;
      if (this.element.isConnected) this.paint();
    });
  }

  #traces(lit) {
    const { traces } = this.panel;
    const holder = traces.find((trace) => trace.customdata?.includes(lit));
    if (!holder) return traces;
    const index = holder.customdata.indexOf(lit);
    const [x, y, z] = [holder.x, holder.y, holder.z].map((column) => [column[index]]);
    const marker = { size: 13, color: this.board.look.palette.accent, opacity: 0.45 };
    return [...traces, { type: "scatter3d", mode: "markers", x, y, z, marker, hoverinfo: "skip", showlegend: false }];
  }

  /** The eye as it is this instant, which Plotly's layout learns only when a turn ends. */
  get eye() {
    const eye = this.plot._fullLayout?.scene?._scene?.getCamera().eye;
    return eye && [eye.x, eye.y, eye.z].map((value) => Number(value.toFixed(4)));
  }

  #layout() {
    const scene = structuredClone(this.panel.scene);
    const eye = this.turning ? this.eye : this.board.store.scene.camera;
    if (eye) scene.camera.eye = { x: eye[0], y: eye[1], z: eye[2] };
    const [width, height] = this.size;
    // Plotly fits the box to the height alone.
    for (const axis of "xyz") scene.aspectratio[axis] *= Math.min(1, width / height);
    const font = { size: 12 * this.board.look.zoom };
    return { scene, width, height, font, margin: { l: 0, r: 0, t: 0, b: 0 }, paper_bgcolor: this.board.look.palette.paper };
  }

  #turnUntilRelease() {
    this.turning = true;
    const listening = new AbortController();
    const release = () => {
      listening.abort();
      this.turning = false;
      if (this.eye) this.board.store.look({ camera: this.eye });
    };
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, release, { signal: listening.signal });
  }

  #listen() {
    this.plot.on("plotly_hover", ({ points }) => !this.turning && this.board.hover(points[0].customdata ?? null, this.pointer));
    this.plot.on("plotly_unhover", () => this.board.hover(null));
  }

  async picture(scale) {
    const [width, height] = this.size;
    const image = new Image();
    image.src = await (await loadPlotly(this.board.base)).toImage(this.plot, { width, height, scale });
    await image.decode();
    return image;
  }

  /** A browser has only a few WebGL contexts to give. */
  dispose() {
    window.Plotly?.purge(this.plot);
  }
}
