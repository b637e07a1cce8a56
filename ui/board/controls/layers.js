/** The legend, whose entries switch their layers on and off. */

/** @import { Look } from "../drawing/look.js" */
/** @import { Answer } from "../server/answer.js" */
/** @import { Layer } from "../server/wire.js" */
/** @import { Store } from "../state/store.js" */
/** @import { Tour } from "../tour/tour.js" */

import { element, plainText, richText, setHidden } from "../common/dom.js";
import { Strip } from "../common/strip.js";
import { swatch } from "../drawing/marks.js";
import { Inputs } from "../picture/panel.js";

export class Layers {
  element = element("div.kg-layers", { role: "group", "aria-label": "Layers" });
  /** @type {Map<string, HTMLButtonElement>} */
  #buttons = new Map();
  /**
   * Layers that were switched here, which stay listed for this scene.
   * @type {Set<string>}
   */
  #switched = new Set();
  #generation = -1;
  #inputs = new Inputs();
  #strip;
  #needs;

  /** @param {{store: Store, answer: Answer, tour: Pick<Tour, "active">, look: () => Look}} needs */
  constructor(needs) {
    this.#needs = needs;
    this.#strip = new Strip(this.element, { store: needs.store, look: needs.look });
  }

  /** Layers that the lesson opens without. They wait under More settings, and are listed while on. */
  get extras() {
    const { store, answer } = this.#needs;
    return (answer.parts.layers ?? []).filter(({ layer }) => store.lesson.extras.includes(layer));
  }

  /** @param {string} layer */
  isOn(layer) {
    return !this.#needs.store.scene.hidden.includes(layer);
  }

  /** @param {string} layer */
  toggle(layer) {
    const { store } = this.#needs;
    const others = store.scene.hidden.filter((name) => name !== layer);
    store.look({ hidden: this.isOn(layer) ? [...others, layer] : others });
  }

  show() {
    const { store, answer, tour, look } = this.#needs;
    const { layers } = answer.parts;
    if (store.generation !== this.#generation) this.#switched.clear();
    this.#generation = store.generation;
    if (this.#inputs.changedTo([layers, look()])) {
      this.#buttons = new Map(layers?.map((entry) => [entry.layer, this.#newButton(entry)]));
      this.element.replaceChildren(...this.#buttons.values());
    }
    for (const [layer, button] of this.#buttons) {
      const on = this.isOn(layer);
      const listedWhileOff = !tour.active && !store.lesson.extras.includes(layer);
      button.setAttribute("aria-pressed", String(on));
      setHidden(button, !(on || listedWhileOff || this.#switched.has(layer)));
    }
    this.#strip.fit([...this.#buttons.values()].map(({ hidden, title }) => hidden || title).join());
  }

  /** @param {Layer} entry */
  #newButton(entry) {
    const click = () => {
      this.#switched.add(entry.layer);
      this.toggle(entry.layer);
    };
    return element(
      "button",
      { type: "button", title: `Show or hide: ${plainText(entry.title)}`, click },
      swatch(entry, this.#needs.look()),
      richText(entry.title),
    );
  }
}
