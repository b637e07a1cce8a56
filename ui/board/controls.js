/** A lesson's controls. They are kept between answers, so that a held one stays held. */

import { element, richText } from "./dom.js";
import { Slider } from "./slider.js";

class Menu {
  constructor(board, widget) {
    this.valueOf = ({ value, borrowed }) => (borrowed ? board.work.workspace.setting(...borrowed) : value);
    const choose = () => board.store.set(this.widget.path, this.valueOf(this.widget.options[this.select.value]), true);
    this.select = element("select", { change: choose, "aria-label": widget.name });
    this.element = element("label.kg-row.kg-menu", {}, richText(widget.label), this.select);
  }

  update(widget) {
    const content = JSON.stringify(widget);
    if (content === this.content) return;
    Object.assign(this, { widget, content });
    const options = widget.options.map((option, value) =>
      this.valueOf(option) === undefined ? "" : element("option", { value }, option.label),
    );
    this.select.replaceChildren(...options);
    this.select.value = widget.chosen;
  }
}

class TickBox {
  constructor({ store }, { path, label }) {
    const box = element("input", { type: "checkbox", change: () => store.set(path, box.checked, true) });
    this.element = element("label.kg-tick", {}, box, richText(label));
    this.update = () => (box.checked = store.setting(path));
  }
}

class TextBox {
  constructor({ store }, { path, label }) {
    const box = element("input", { type: "text", change: () => store.set(path, box.value, true) });
    this.element = element("label.kg-text", {}, richText(label), box);
    this.update = ({ value }) => document.activeElement !== box && (box.value = value);
  }
}

class Button {
  constructor(board, { action, label }) {
    this.element = element("button", { type: "button", click: () => board.command({ action }) }, richText(label));
    this.update = () => {};
  }
}

const KINDS = { slider: Slider, menu: Menu, tickbox: TickBox, textbox: TextBox, button: Button };

export class Controls {
  constructor(board) {
    this.board = board;
    this.element = element("div.kg-controls", { role: "group", "aria-label": "Settings" });
    this.shown = new Map();
  }

  show(widgets) {
    const earlier = this.shown;
    this.shown = new Map();
    for (const widget of widgets) {
      const key = JSON.stringify([widget.kind, widget.path, widget.name, widget.playable, widget.none_label]);
      const control = earlier.get(key) ?? new KINDS[widget.kind](this.board, widget);
      earlier.delete(key);
      control.update(widget);
      this.shown.set(key, control);
    }
    for (const control of earlier.values()) control.element.remove();
    [...this.shown.values()].forEach((control, index) => {
      const present = this.element.children[index] ?? null;
      if (present !== control.element) this.element.insertBefore(control.element, present);
    });
  }

  /** Set a setting from a click on a chart, within its slider's bounds if it has one. */
  pick(setting, value) {
    const slider = [...this.shown.values()].find((control) => control.pick && control.widget.path.join(".") === setting);
    if (slider) slider.pick(value);
    else this.board.store.set(setting.split("."), value);
  }
}
