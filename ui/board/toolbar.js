/** The buttons above the picture. */

import { button, element } from "./dom.js";
import { swatch } from "./marks.js";
import { CLASS_LABELS, className } from "./sets.js";
import { ZOOM_STEP } from "./zooming.js";

const group = (...children) => element("div.kg-group", {}, ...children);

export class Toolbar {
  constructor(board) {
    this.board = board;
    const { store, edits, stage, tour } = board;
    const snap = () => {
      edits.snap = !edits.snap;
      board.refresh();
    };
    const pin = () => {
      const { points, labels, settings, pinned } = store.scene;
      store.commit({ scene: { ...store.scene, pinned: pinned ? undefined : { points, labels, settings } } });
    };
    const tools = (this.tools = {
      relabel: button("Relabel", "Relabel the chosen point (double click, or L)", () => edits.relabel()),
      remove: button("Delete", "Delete the chosen point (right click, or Delete)", () => edits.remove()),
      clear: button("Clear", "Clear all points", () => edits.clear()),
      undo: button("Undo", "Undo (Ctrl+Z)", () => store.undo()),
      redo: button("Redo", "Redo (Ctrl+Shift+Z)", () => store.redo()),
      fit: button("Fit", "Fit the view to the points", () => store.fit({ zooms: undefined })),
      out: button("−", "Zoom out (Ctrl+wheel)", () => stage.zoom(1 / ZOOM_STEP)),
      in: button("+", "Zoom in (Ctrl+wheel)", () => stage.zoom(ZOOM_STEP)),
      snap: button("Snap", "Snap points to the grid", snap),
      stretch: button("Stretch", "Stretch each axis to its data", () => store.fit({ stretch: !store.scene.stretch })),
      pin: button("Pin", "Pin this solution as a faint copy", pin),
      reset: button("Reset", "Reset this lesson's settings and layers", () => board.report.attempt(() => board.work.reset())),
      png: button("PNG", "Save the board as a PNG", () => board.whenAnswered(() => stage.saveAsPng(board.lesson.name))),
      guide: button("Guide me", "Guide me through this lesson", () => (tour.active ? tour.leave() : tour.guide())),
      present: button("Present", "Present: the board alone, in large type", () => board.presenting.toggle()),
    });
    tools.guide.classList.add("kg-inviting");
    this.classes = element("div.kg-group.kg-classes", { role: "group", "aria-label": "Class of a new point" });
    this.pointTools = group(tools.relabel, tools.remove, tools.clear);
    this.viewTools = group(tools.fit, tools.out, tools.in, tools.snap, tools.stretch, tools.pin);
    const rest = [group(tools.undo, tools.redo, tools.reset), group(tools.png, tools.guide, tools.present)];
    this.element = element("div.kg-toolbar", {}, this.classes, this.pointTools, this.viewTools, ...rest);
  }

  show() {
    const { store, edits, lesson, tour, presenting, stage } = this.board;
    const { tools } = this;
    this.#showClasses();
    this.pointTools.hidden = lesson.data === "none";
    this.viewTools.hidden = stage.panels.size > 0 && stage.planes.length === 0;
    tools.relabel.hidden = !edits.labelled;
    const usable = {
      ...{ relabel: edits.selected !== null, remove: edits.selected !== null, clear: store.scene.points.length },
      ...{ undo: store.past.length, redo: store.future.length },
    };
    // A button that is truly disabled would lose the focus.
    for (const [name, can] of Object.entries(usable)) tools[name].setAttribute("aria-disabled", !can);
    const pressed = {
      ...{ snap: edits.snap, stretch: store.scene.stretch, pin: store.scene.pinned },
      ...{ guide: tour.active, present: presenting.on },
    };
    for (const [name, on] of Object.entries(pressed)) tools[name].setAttribute("aria-pressed", Boolean(on));
  }

  #showClasses() {
    const { store, edits, lesson, look } = this.board;
    const labels = edits.labelled ? CLASS_LABELS.slice(0, lesson.classes) : [];
    if (!labels.includes(edits.label)) edits.label = 1;
    const names = labels.map((label) => className(store.scene, label));
    const content = JSON.stringify([names, look.palette]);
    if (content !== this.content) {
      this.content = content;
      const buttons = labels.map((of, index) => {
        const choose = () => {
          edits.label = of;
          this.board.refresh();
        };
        const name = labels.length > 2 ? names[index].replace("class ", "") : names[index];
        const node = button(element("span", {}, name), `Add points of ${names[index]}`, choose);
        node.prepend(swatch({ kind: "points", look: "points", of }, look));
        return node;
      });
      this.classes.replaceChildren(...buttons);
    }
    labels.forEach((label, index) => this.classes.children[index].setAttribute("aria-pressed", label === edits.label));
  }
}
