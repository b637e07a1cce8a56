/** A lesson's controls. They are kept between answers, so that a held one stays held. */

import { element, focusedNear, richText } from "./dom.js";
import { Fold } from "./fold.js";
import { Slider } from "./slider.js";

/** A borrowed value is another lesson's setting: as the user left it, or else as that lesson opens. */
function valueOf({ value, borrowed }, { work, lessons }) {
  if (!borrowed) return value;
  const [lesson, name] = borrowed;
  return work.workspace.setting(lesson, name) ?? lessons[lesson].lends[name];
}

class Menu {
  constructor(board, widget) {
    const choose = () =>
      board.store.set(
        this.widget.path,
        valueOf(this.widget.options[this.select.value], board),
        true,
      );
    this.select = element("select", { change: choose, "aria-label": widget.name });
    this.element = element("label.kg-row.kg-menu", {}, richText(widget.label), this.select);
  }

  update(widget) {
    const content = JSON.stringify(widget);
    if (content === this.content) return;
    Object.assign(this, { widget, content });
    this.select.replaceChildren(
      ...widget.options.map(({ label }, value) => element("option", { value }, label)),
    );
    this.select.value = widget.chosen;
  }
}

class TickBox {
  constructor({ store }, { path, label }) {
    const box = element("input", {
      type: "checkbox",
      change: () => store.set(path, box.checked, true),
    });
    this.element = element("label.kg-tick", {}, box, richText(label));
    this.update = () => (box.checked = store.setting(path));
  }
}

class TextBox {
  constructor({ store }, { path, label }) {
    const box = element("input", { type: "text", change: () => store.set(path, box.value, true) });
    this.element = element("label.kg-text", {}, richText(label), box);
    this.update = ({ value }) => focusedNear(box) !== box && (box.value = value);
  }
}

class Button {
  constructor(board, { action, label }) {
    this.element = element(
      "button",
      { type: "button", click: () => board.command({ action }) },
      richText(label),
    );
    this.update = () => {};
  }
}

class LayerBox {
  constructor({ layers }, { name, title }) {
    const box = element("input", { type: "checkbox", change: () => layers.toggle(name) });
    this.element = element("label.kg-tick", {}, box, element("span", {}, "Show ", richText(title)));
    this.update = () => (box.checked = layers.isOn(name));
  }
}

const KINDS = {
  slider: Slider,
  menu: Menu,
  tickbox: TickBox,
  textbox: TextBox,
  button: Button,
  layer: LayerBox,
};

export class Controls {
  constructor(board) {
    this.board = board;
    this.element = element("div.kg-controls", { role: "group", "aria-label": "Settings" });
    this.shown = new Map();
    this.more = new Fold(board, "settings", ["More settings", "Fewer settings"]);
    this.element.append(this.more.element);
    /** Folded controls that have come into sight for this scene, and so do not vanish under the pointer. */
    this.needed = new Set();
  }

  show() {
    const { parts, layers, tour, generation } = this.board;
    const extras = (parts.chosenControls ? [] : layers.extras).map(({ layer, title }) => ({
      kind: "layer",
      name: layer,
      title,
      folded: true,
    }));
    const widgets = [...(parts.controls ?? []), ...extras];
    const current = this.board.answeredGeneration === generation;
    if (generation !== this.generation || this.more.open) this.needed.clear();
    if (generation !== this.generation) this.element.scrollTop = 0;
    this.generation = generation;
    const earlier = this.shown;
    this.shown = new Map();
    for (const widget of widgets) {
      const key = JSON.stringify([
        widget.kind,
        widget.path,
        widget.name,
        widget.playable,
        widget.none_label,
      ]);
      const control = earlier.get(key) ?? new KINDS[widget.kind](this.board, widget);
      earlier.delete(key);
      control.update(widget);
      this.shown.set(key, control);
      // Outside the guide, nothing that changes the picture is out of sight.
      const askedFor = tour.uses.includes(widget.key);
      if (tour.kind === "guide" ? askedFor : widget.changed && current) this.needed.add(key);
      control.element.classList.toggle("kg-asked-for", askedFor);
      control.element.hidden = widget.folded && !this.more.open && !this.needed.has(key);
    }
    this.more.show(widgets.some(({ folded }) => folded));
    for (const control of earlier.values()) control.element.remove();
    [...this.shown.values()].forEach((control, index) => {
      const present = this.element.children[index] ?? null;
      if (present !== control.element) this.element.insertBefore(control.element, present);
    });
  }

  /** Set a setting from a click on a chart, within its slider's bounds if it has one. */
  pick(setting, value) {
    const slider = [...this.shown.values()].find(
      (control) => control.pick && control.widget.path.join(".") === setting,
    );
    if (slider) slider.pick(value);
    else this.board.store.set(setting.split("."), value);
  }
}
