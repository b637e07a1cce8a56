/** The legend, whose entries switch their layers on and off. */

import { element, plainText, richText } from "./dom.js";
import { swatch } from "./marks.js";
import { Strip } from "./strip.js";

export class Layers {
  constructor(board) {
    this.board = board;
    this.element = element("div.kg-layers", { role: "group", "aria-label": "Layers" });
    this.strip = new Strip(board, this.element);
    this.buttons = new Map();
    /** Layers that were switched here, which stay listed for this scene. */
    this.switched = new Set();
  }

  /** Layers that the lesson opens without. They wait under More settings, and are listed while on. */
  get extras() {
    const { parts, lesson } = this.board;
    return (parts.layers ?? []).filter(({ layer }) => lesson.extras.includes(layer));
  }

  isOn(layer) {
    return !this.board.store.scene.hidden.includes(layer);
  }

  toggle(layer) {
    const { store } = this.board;
    const others = store.scene.hidden.filter((name) => name !== layer);
    store.look({ hidden: this.isOn(layer) ? [...others, layer] : others });
  }

  show() {
    const { parts, look, generation, lesson, tour } = this.board;
    if (generation !== this.generation) this.switched.clear();
    if (parts.layers !== this.layers || look !== this.look) {
      this.buttons = new Map((parts.layers ?? []).map((mark) => [mark.layer, this.#button(mark)]));
      this.element.replaceChildren(...this.buttons.values());
    }
    Object.assign(this, { layers: parts.layers, look, generation });
    for (const [layer, button] of this.buttons) {
      button.setAttribute("aria-pressed", this.isOn(layer));
      button.hidden =
        (tour.active || lesson.extras.includes(layer)) &&
        !this.isOn(layer) &&
        !this.switched.has(layer);
    }
    this.strip.fit([...this.buttons.values()].map(({ hidden, title }) => hidden || title).join());
  }

  #button(mark) {
    const click = () => {
      this.switched.add(mark.layer);
      this.toggle(mark.layer);
    };
    const title = `Show or hide: ${plainText(mark.title)}`;
    return element(
      "button",
      { type: "button", title, click },
      swatch(mark, this.board.look),
      richText(mark.title),
    );
  }
}
