/** The toolbar's buttons that choose the class of the next point. */

/** @import { Look } from "../drawing/look.js" */
/** @import { Edits } from "../state/edits.js" */
/** @import { Store } from "../state/store.js" */

import { button, element } from "../common/dom.js";
import { swatch } from "../drawing/marks.js";
import { className } from "../state/sets.js";

export class ClassPicker {
  element = element("div.kg-group.kg-classes", {
    role: "group",
    "aria-label": "Class of the points that you add",
  });
  #content = "";
  #needs;

  /** @param {{store: Pick<Store, "scene">, edits: Edits, look: () => Look}} needs */
  constructor(needs) {
    this.#needs = needs;
  }

  show() {
    const { store, edits, look } = this.#needs;
    const labels = edits.offeredLabels;
    const names = labels.map((label) => className(store.scene, label));
    const content = JSON.stringify([names, look().palette]);
    if (content !== this.#content) {
      this.#content = content;
      const buttons = labels.map((label, index) => {
        const name = names[index];
        const text = element("span", {}, labels.length > 2 ? name.replace("class ", "") : name);
        const node = button(text, `Add points of ${name}`, () => edits.chooseLabel(label));
        node.prepend(swatch({ kind: "points", look: "points", of: label }, look()));
        return node;
      });
      this.element.replaceChildren(...buttons);
    }
    for (const [index, label] of labels.entries())
      this.element.children[index].setAttribute("aria-pressed", String(label === edits.label));
  }
}
