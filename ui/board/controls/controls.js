/** A lesson's controls. They are kept between answers, so that a held one stays held. */

/** @import { NewFold } from "../common/fold.js" */
/** @import { Answer } from "../server/answer.js" */
/** @import { Layer, Widget } from "../server/wire.js" */
/** @import { Drafts } from "../state/drafts.js" */
/** @import { Store } from "../state/store.js" */
/** @import { Workspace } from "../state/workspace.js" */
/** @import { Report } from "../text/report.js" */
/** @import { Tour } from "../tour/tour.js" */
/** @import { Layers } from "./layers.js" */
/** @import { Control, LayerWidget } from "./widgets.js" */

import { element, holdsFocus, setHidden } from "../common/dom.js";
import { Slider } from "./slider.js";
import { textBox } from "./text-box.js";
import { actionButton, layerBox, menu, offerButton, spreadMenu, tickBox } from "./widgets.js";

/** @typedef {Widget | LayerWidget} AnyWidget */

/**
 * @typedef {object} ControlsNeeds
 * @property {Store} store
 * @property {Drafts} drafts
 * @property {Answer} answer
 * @property {Pick<Tour, "kind" | "uses">} tour
 * @property {Pick<Layers, "extras" | "toggle" | "isOn">} layers
 * @property {Pick<Report, "attempt">} report
 * @property {Pick<Workspace, "setting">} workspace
 * @property {NewFold} newFold
 * @property {(action: string) => void} act Have the server do one of the lesson's actions.
 */

/**
 * A control is kept for as long as this stays the same.
 * @param {AnyWidget} widget
 */
function identityOf(widget) {
  const path = "path" in widget ? widget.path : null;
  const buttons = widget.kind === "slider" ? [widget.playable, widget.none_label] : null;
  return JSON.stringify([widget.kind, widget.name, path, buttons]);
}

/**
 * @param {Layer} entry
 * @returns {LayerWidget}
 */
function layerWidget({ layer, title }) {
  const key = `layer:${layer}`;
  return { kind: "layer", key, name: layer, label: title, folded: true, changed: false };
}

export class Controls {
  element = element("div.kg-controls", { role: "group", "aria-label": "Settings" });
  /**
   * By their identities, in order.
   * @type {Map<string, Control<AnyWidget>>}
   */
  #shown = new Map();
  /**
   * Folded controls that have come into sight for this scene, and so do not vanish under the pointer.
   * @type {Set<string>}
   */
  #unfolded = new Set();
  #generation = -1;
  #more;
  #needs;

  /** @param {ControlsNeeds} needs */
  constructor(needs) {
    this.#needs = needs;
    this.#more = needs.newFold("settings", ["More settings", "Fewer settings"]);
    this.element.append(this.#more.element);
  }

  show() {
    const { store, answer, layers } = this.#needs;
    const { controls = [], chosenControls } = answer.parts;
    const widgets = chosenControls ? controls : [...controls, ...layers.extras.map(layerWidget)];
    const isOtherScene = store.generation !== this.#generation;
    this.#generation = store.generation;
    if (isOtherScene || this.#more.open) this.#unfolded.clear();
    if (isOtherScene) this.element.scrollTop = 0;

    const earlier = this.#shown;
    this.#shown = new Map();
    const newBoxes = [];
    for (const widget of widgets) {
      const identity = identityOf(widget);
      const control = earlier.get(identity) ?? this.#newControl(widget);
      if (!earlier.delete(identity) && widget.kind === "textbox") newBoxes.push(control.element);
      this.#shown.set(identity, control);
      control.update(widget);
      this.#foldOrUnfold(control.element, widget, identity);
    }
    this.#more.show(widgets.some(({ folded }) => folded));
    for (const control of earlier.values()) control.element.remove();
    [...this.#shown.values()].forEach((control, index) => {
      const present = this.element.children[index] ?? null;
      if (present !== control.element) this.element.insertBefore(control.element, present);
    });
    // A switch at the lower edge would bring its boxes out of sight.
    if (!isOtherScene && holdsFocus(this.element))
      for (const box of newBoxes.slice(0, 2).reverse()) box.scrollIntoView({ block: "nearest" });
  }

  /**
   * Set a setting from a click on a chart, within its slider's bounds if it has one.
   * @param {string} setting Its path, with dots.
   * @param {number} value
   */
  pick(setting, value) {
    const slider = [...this.#shown.values()]
      .filter((control) => control instanceof Slider)
      .find((each) => each.setting === setting);
    if (slider) slider.pick(value);
    else this.#needs.store.set(setting.split("."), value);
  }

  /**
   * @param {AnyWidget} widget
   * @returns {Control<AnyWidget>}
   */
  #newControl(widget) {
    const { store, drafts, layers, report, workspace, act } = this.#needs;
    switch (widget.kind) {
      case "slider":
        return new Slider(widget, { store, report });
      case "menu":
        return widget.spread ? spreadMenu(widget, store) : menu(widget, { store, workspace });
      case "tickbox":
        return tickBox(widget, store);
      case "textbox":
        return textBox(widget, { store, drafts });
      case "button":
        return actionButton(widget, act);
      case "offer":
        return offerButton(widget, store);
      case "layer":
        return layerBox(widget, layers);
    }
  }

  /**
   * A guide brings out what its step asks for. Elsewhere, nothing that changes the picture is hidden.
   * @param {HTMLElement} node
   * @param {AnyWidget} widget
   * @param {string} identity
   */
  #foldOrUnfold(node, widget, identity) {
    const { answer, tour } = this.#needs;
    const askedFor = tour.uses.includes(widget.key);
    const needed = tour.kind === "guide" ? askedFor : widget.changed && answer.isOfOpenScene;
    if (needed) this.#unfolded.add(identity);
    node.classList.toggle("kg-asked-for", askedFor);
    setHidden(node, widget.folded && !this.#more.open && !this.#unfolded.has(identity));
  }
}
