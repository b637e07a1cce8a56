/** The buttons above the picture. */

import { button, element } from "./dom.js";
import { Dropdown } from "./dropdown.js";
import { icon } from "./icons.js";
import { swatch } from "./marks.js";
import { CLASS_LABELS, className } from "./sets.js";
import { ZOOM_STEP } from "./zooming.js";

const group = (...children) => element("div.kg-group", {}, ...children);

export class Toolbar {
  constructor(board) {
    this.board = board;
    const { store, edits, stage, tour, pen } = board;
    const snap = () => {
      edits.snap = !edits.snap;
      board.refresh();
    };
    const remove = () => {
      edits.remove();
      // The button goes out of sight with the point.
      board.root.focus({ preventScroll: true });
    };
    const tools = (this.tools = {
      relabel: button("Relabel", "Relabel the chosen point (double click, or L)", () =>
        edits.relabel(),
      ),
      remove: button("Delete", "Delete the chosen point (right click, or Delete)", remove),
      undo: button(icon("undo"), "Undo (Ctrl+Z)", () => store.undo()),
      redo: button(icon("redo"), "Redo (Ctrl+Shift+Z)", () => store.redo()),
      clear: button("Clear all points", "Clear all points", () => edits.clear()),
      fit: button("Fit to the points", "Fit to the points", () => store.fit({ zooms: undefined })),
      in: button("Zoom in", "Zoom in (Ctrl+wheel)", () => stage.zoom(ZOOM_STEP)),
      out: button("Zoom out", "Zoom out (Ctrl+wheel)", () => stage.zoom(1 / ZOOM_STEP)),
      snap: button("Snap to the grid", "Snap to the grid", snap),
      stretch: button("Stretch the axes", "Stretch the axes, each to its data", () =>
        store.fit({ stretch: !store.scene.stretch }),
      ),
      pin: button("Pin this solution", "Pin this solution as a faint copy", () =>
        store.togglePin(),
      ),
      problem: button("Show the problem", "Show the problem beside the picture", () =>
        store.look({ problem: !store.scene.problem }),
      ),
      pen: button("Pen", "Pen: draw over the board (D)", () => pen.toggle()),
      wipe: button("Wipe", "Wipe what the pen drew (E)", () => pen.wipe()),
      reset: button("Reset the lesson", "Reset the lesson's settings and layers", () =>
        board.report.attempt(() => board.work.reset()),
      ),
      png: button("Screenshot", "Screenshot of the board, as a PNG", () =>
        board.whenAnswered(() => stage.saveAsPng(board.lesson.name)),
      ),
      present: button(
        element("span", {}, "Present"),
        "Present: the board alone, in large type",
        () => board.presenting.toggle(),
      ),
      guide: button("Guide me", "Guide me through this lesson", () =>
        tour.active ? tour.leave() : tour.guide(),
      ),
    });
    tools.present.prepend(icon("present"));
    tools.guide.classList.add("kg-inviting");
    for (const tool of [tools.in, tools.out]) tool.classList.add("kg-repeats");
    this.viewTools = [tools.fit, tools.in, tools.out, tools.snap, tools.stretch, tools.pin];
    this.menus = Object.fromEntries(
      ["Data", "View", "Export", "Share"].map((label) => [label, new Dropdown(label)]),
    );
    this.menus.View.list.append(
      ...this.viewTools,
      tools.problem,
      this.#opener("Words and notes"),
      tools.reset,
    );
    for (const label of ["Export", "Share"])
      this.menus[label].element.classList.add("kg-preparing");
    this.penTools = element("div.kg-group.kg-pen-tools", {}, tools.pen, tools.wipe);
    this.classes = element("div.kg-group.kg-classes", {
      role: "group",
      "aria-label": "Class of the points that you add",
    });
    this.pointTools = group(tools.relabel, tools.remove);
    const menus = Object.values(this.menus).map((menu) => menu.element);
    this.element = element(
      "div.kg-toolbar",
      {},
      this.classes,
      group(tools.undo, tools.redo),
      this.pointTools,
      group(this.penTools, ...menus, tools.present, tools.guide),
    );
  }

  #opener(label) {
    return element(
      "button",
      { type: "button", "aria-haspopup": "dialog", click: () => this.board.dialogs.open(label) },
      label,
    );
  }

  /** @param {import("./dialogs/types.js").Card} card */
  enter({ data, dialog, hasScript }) {
    const { tools, menus } = this;
    const opening = (...labels) => labels.map((label) => this.#opener(label));
    const own = dialog ? [dialog.label] : [];
    const forData = data === "none" ? own : ["Presets", "Your data", ...own, "Table"];
    const forExport = hasScript ? ["Figure", "Show the code"] : ["Figure"];
    menus.Data.list.replaceChildren(...opening(...forData, "Recent"), tools.clear);
    menus.Export.list.replaceChildren(...opening(...forExport), tools.png);
    menus.Share.list.replaceChildren(...opening("Save and share", "Lecture"));
  }

  show() {
    const { store, edits, lesson, tour, presenting, stage, pen } = this.board;
    const { tools } = this;
    this.#showClasses();
    this.pointTools.hidden = tools.clear.hidden = lesson.data === "none";
    // They keep their room, or a toolbar that wraps would move the picture under the pointer.
    this.pointTools.style.visibility = edits.selected === null ? "hidden" : "";
    for (const tool of this.viewTools)
      tool.hidden = stage.panels.size > 0 && stage.planes.length === 0;
    tools.problem.hidden = !lesson.hasProblem;
    tools.relabel.hidden = !edits.showsClasses;
    const usable = {
      clear: store.scene.points.length,
      undo: store.past.length,
      redo: store.future.length,
    };
    // A button that is truly disabled would lose the focus.
    for (const [name, can] of Object.entries(usable))
      tools[name].setAttribute("aria-disabled", !can);
    const pressed = {
      ...{ snap: edits.snap, stretch: store.scene.stretch, pin: store.scene.pinned },
      ...{ guide: tour.active, present: presenting.on, problem: store.scene.problem, pen: pen.on },
    };
    for (const [name, on] of Object.entries(pressed))
      tools[name].setAttribute("aria-pressed", Boolean(on));
  }

  #showClasses() {
    const { store, edits, lesson, look } = this.board;
    const labels = edits.showsClasses ? CLASS_LABELS.slice(0, lesson.classes) : [];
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
    labels.forEach((label, index) =>
      this.classes.children[index].setAttribute("aria-pressed", label === edits.label),
    );
  }
}
