/** The buttons above the picture. */

/** @import { Look } from "../drawing/look.js" */
/** @import { Stage } from "../picture/stage.js" */
/** @import { LessonCard } from "../server/cards.js" */
/** @import { Edits } from "../state/edits.js" */
/** @import { Store } from "../state/store.js" */
/** @import { Pen } from "../tour/pen.js" */
/** @import { Presenting } from "../tour/presenting.js" */
/** @import { Tour } from "../tour/tour.js" */

import { button, element, setHidden } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { ZOOM_STEP } from "../picture/zooming.js";
import { hasPlane, onALine } from "../state/sets.js";
import { isSwitched, PAPER_SWITCHES, withSwitchFlipped } from "../state/paper.js";
import { ClassPicker } from "./class-picker.js";
import { Dropdown } from "./dropdown.js";

/**
 * @typedef {object} ToolbarNeeds
 * @property {Store} store
 * @property {Edits} edits
 * @property {Pick<Stage, "zoom" | "panels" | "planes">} stage
 * @property {Pick<Tour, "active" | "kind" | "isOwnLecture" | "isOnText" | "guide" | "leave">} tour
 * @property {Presenting} presenting
 * @property {Pen} pen
 * @property {() => Look} look
 * @property {() => void} focusBoard
 * @property {(label: string) => void} openDialog
 * @property {(() => void) | null} copyLecture Null in a frame on someone's page, whose work stays there.
 * @property {() => void} reset
 * @property {() => void} screenshot
 */

/** @param {Node[]} children */
const group = (...children) => element("div.kg-group", {}, ...children);

/** @type {(tool: Element, on: unknown) => void} */
const setPressed = (tool, on) => tool.setAttribute("aria-pressed", String(Boolean(on)));

/**
 * A button that is truly disabled would lose the focus.
 * @type {(tool: Element, usable: boolean) => void}
 */
const setUsable = (tool, usable) => tool.setAttribute("aria-disabled", String(!usable));

/** @param {ToolbarNeeds} needs */
function newTools(needs) {
  const { store, edits, stage, tour, presenting, pen, focusBoard, reset, screenshot } = needs;
  const remove = () => {
    edits.remove();
    // The button goes out of sight with the point.
    focusBoard();
  };
  const relabel = () => edits.relabel();
  const toggleStretch = () => store.fit({ stretch: !store.scene.stretch });
  const togglePin = () => store.togglePin();
  const toggleProblem = () => store.look({ problem: !store.scene.problem });
  const togglePresenting = () => presenting.toggle();
  const toggleGuide = () => (tour.active ? tour.leave() : tour.guide());
  const present = element("span", {}, "Present");
  const tools = {
    relabel: button("Relabel", "Relabel the chosen point (double click, or L)", relabel),
    remove: button("Delete", "Delete the chosen point (right click, or Delete)", remove),
    undo: button(icon("undo"), "Undo (Ctrl+Z)", () => store.undo()),
    redo: button(icon("redo"), "Redo (Ctrl+Shift+Z)", () => store.redo()),
    clear: button("Clear all points", "Clear all points", () => edits.clear()),
    fit: button("Fit to the points", "Fit to the points", () => store.fit({ zooms: undefined })),
    zoomIn: button("Zoom in", "Zoom in (Ctrl+wheel)", () => stage.zoom(ZOOM_STEP)),
    zoomOut: button("Zoom out", "Zoom out (Ctrl+wheel)", () => stage.zoom(1 / ZOOM_STEP)),
    snap: button("Snap to the grid", "Snap to the grid", () => edits.toggleSnap()),
    stretch: button("Stretch the axes", "Stretch the axes, each to its data", toggleStretch),
    pin: button("Pin this solution", "Pin this solution as a faint copy", togglePin),
    problem: button("Show the problem", "Show the problem beside the picture", toggleProblem),
    pen: button("Pen", "Pen: draw over the board (D)", () => pen.toggle()),
    wipe: button("Wipe", "Wipe what the pen drew (E)", () => pen.wipe()),
    reset: button("Reset the lesson", "Reset the lesson's settings and layers", reset),
    screenshot: button("Screenshot", "Screenshot of the board, as a PNG", screenshot),
    copy: button("Edit", "Edit a copy of this lecture", () => needs.copyLecture?.()),
    present: button(present, "Present: the board alone, in large type", togglePresenting),
    guide: button("Guide me", "Guide me through this lesson", toggleGuide),
  };
  tools.present.prepend(icon("present"));
  tools.guide.classList.add("kg-inviting");
  for (const tool of [tools.zoomIn, tools.zoomOut]) tool.classList.add("kg-repeats");
  return tools;
}

/** @param {Store} store */
function newPaperTools(store) {
  return PAPER_SWITCHES.map(([option, label]) => {
    // Squared paper is fitted anew, since it takes in the origin.
    const change = option === "squared" ? { fitted: null } : {};
    const flip = () => store.look(withSwitchFlipped(store.scene, option), change);
    return { option, tool: button(label, label, flip) };
  });
}

export class Toolbar {
  #menus = {
    data: new Dropdown("Data"),
    view: new Dropdown("View"),
    export: new Dropdown("Export"),
    share: new Dropdown("Share"),
  };
  #tools;
  #classes;
  /** Those that need a plane of the scene's points. */
  #planeTools;
  #paperTools;
  #pointTools;
  #penTools;
  #needs;

  /** @param {ToolbarNeeds} needs */
  constructor(needs) {
    const { store, edits, look } = needs;
    const tools = newTools(needs);
    const menus = this.#menus;
    this.#needs = needs;
    this.#tools = tools;
    this.#classes = new ClassPicker({ store, edits, look });
    const { fit, zoomIn, zoomOut, snap, stretch, pin } = tools;
    this.#planeTools = [fit, zoomIn, zoomOut, snap, stretch, pin];
    this.#paperTools = newPaperTools(store);
    this.#pointTools = group(tools.relabel, tools.remove);
    this.#penTools = element("div.kg-group.kg-pen-tools", {}, tools.pen, tools.wipe);
    menus.view.list.append(
      ...this.#planeTools,
      ...this.#paperTools.map(({ tool }) => tool),
      tools.problem,
      ...this.#openers("Words and notes"),
      tools.reset,
    );
    for (const menu of [menus.export, menus.share]) menu.element.classList.add("kg-preparing");
    const menuButtons = Object.values(menus).map((menu) => menu.element);
    this.element = element(
      "div.kg-toolbar",
      {},
      this.#classes.element,
      group(tools.undo, tools.redo),
      this.#pointTools,
      group(this.#penTools, ...menuButtons, tools.copy, tools.present, tools.guide),
    );
  }

  /**
   * Fill the menus with the dialogs that a lesson offers.
   * @param {LessonCard} card
   */
  enter({ data, dialog, hasScript, hasReports, exerciseKinds }) {
    const tools = this.#tools;
    const menus = this.#menus;
    const own = dialog ? [dialog.label] : [];
    const editor = hasPlane({ data }) ? ["Table"] : [];
    const forData = data === "none" ? own : ["Presets", "Your data", ...own, ...editor];
    const forExport = hasScript ? ["Figure", "Show the code"] : ["Figure"];
    if (hasReports) forExport.push("Scores and predictions");
    const forShare = ["Save and share", "Lecture"];
    if (exerciseKinds.length) forShare.push("Exercises");
    menus.data.list.replaceChildren(...this.#openers(...forData, "Recent"), tools.clear);
    menus.export.list.replaceChildren(...this.#openers(...forExport), tools.screenshot);
    menus.share.list.replaceChildren(...this.#openers(...forShare));
  }

  /**
   * For a recording, in which no other tool works.
   * @param {string} note
   */
  keepOnlyPen(note) {
    this.element.replaceChildren(element("span.kg-note", {}, note), this.#penTools);
  }

  focusGuideButton() {
    this.#tools.guide.focus({ preventScroll: true });
  }

  show() {
    const { store, edits, stage, tour, presenting, pen, copyLecture } = this.#needs;
    const { scene, lesson } = store;
    const tools = this.#tools;
    this.#classes.show();
    const { data, view, export: exports } = this.#menus;
    for (const menu of [data, view, exports]) setHidden(menu.element, tour.isOnText);
    setHidden(this.#pointTools, !hasPlane(lesson));
    // They keep their room, or a toolbar that wraps would move the picture under the pointer.
    this.#pointTools.style.visibility = edits.selected === null ? "hidden" : "";
    const lacksPlane =
      lesson.data === "table" || (stage.panels.size > 0 && stage.planes.length === 0);
    for (const tool of this.#planeTools) setHidden(tool, lacksPlane);
    setHidden(tools.stretch, lacksPlane || onALine(scene));
    for (const { option, tool } of this.#paperTools) {
      setHidden(tool, !hasPlane(lesson));
      setPressed(tool, isSwitched(scene, option));
    }
    setHidden(tools.clear, !hasPlane(lesson));
    setHidden(tools.problem, !lesson.hasProblem);
    setHidden(tools.copy, !copyLecture || tour.kind !== "lecture" || tour.isOwnLecture);
    setHidden(tools.relabel, !edits.showsClasses);

    setUsable(tools.clear, scene.points.length > 0);
    setUsable(tools.undo, store.past.length > 0);
    setUsable(tools.redo, store.future.length > 0);
    setPressed(tools.snap, edits.snap);
    setPressed(tools.stretch, scene.stretch);
    setPressed(tools.pin, scene.pinned);
    setPressed(tools.problem, scene.problem);
    setPressed(tools.guide, tour.active);
    setPressed(tools.present, presenting.on);
    setPressed(tools.pen, pen.on);
  }

  /** @param {string[]} labels Of dialogs. */
  #openers(...labels) {
    return labels.map((label) => {
      const click = () => this.#needs.openDialog(label);
      return element("button", { type: "button", "aria-haspopup": "dialog", click }, label);
    });
  }
}
