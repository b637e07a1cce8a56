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
  }

  show() {
    const { parts, look, store } = this.board;
    if (parts.layers !== this.layers || look !== this.look) {
      Object.assign(this, { layers: parts.layers, look });
      this.buttons = new Map((parts.layers ?? []).map((mark) => [mark.layer, this.#button(mark)]));
      this.element.replaceChildren(...this.buttons.values());
    }
    for (const [name, button] of this.buttons) button.setAttribute("aria-pressed", !store.scene.hidden.includes(name));
    this.strip.fit(parts.layers);
  }

  #button(mark) {
    const { store, look } = this.board;
    const click = () => {
      const others = store.scene.hidden.filter((name) => name !== mark.layer);
      store.look({ hidden: store.scene.hidden.includes(mark.layer) ? others : [...others, mark.layer] });
    };
    const title = `Show or hide: ${plainText(mark.title)}`;
    return element("button", { type: "button", title, click }, swatch(mark, look), richText(mark.title));
  }
}
