/** A box for a text, with a note under it: how the text was understood, or what is wrong with it. */

/** @import { TextBoxWidget } from "../server/wire.js" */
/** @import { Drafts } from "../state/drafts.js" */
/** @import { Store } from "../state/store.js" */
/** @import { Control } from "./widgets.js" */

import { asRich, element, richText } from "../common/dom.js";

/**
 * @param {TextBoxWidget} widget
 * @param {{store: Pick<Store, "setting">, drafts: Pick<Drafts, "type" | "at">}} needs
 * @returns {Control<TextBoxWidget>}
 */
export function textBox({ path, name, label, value, placeholder }, { store, drafts }) {
  const asTyped = { spellcheck: false, autocapitalize: "off", autocomplete: "off" };
  const box = element("input", { type: "text", "aria-label": name, placeholder, ...asTyped });
  const note = element("div.kg-reading", { "aria-live": "polite" });
  // It shows for as long as the text is being edited.
  const enter = element("span.kg-enter", { hidden: "", "aria-hidden": "true" }, "then press Enter");
  let shown = "";

  // A scene that the browser has kept may leave a newer setting to its default.
  const stored = () => String(store.setting(path) ?? value);
  /** @param {string} text */
  function submit(text) {
    enter.hidden = true;
    drafts.type(path, text);
  }
  box.addEventListener("input", () => (enter.hidden = false));
  box.addEventListener("change", () => submit(box.value));
  // A text that was edited and put back as it was has no change.
  box.addEventListener("blur", () => (enter.hidden = true));
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || box.value === stored()) return;
    event.stopPropagation();
    box.value = stored();
    submit(box.value);
  });

  return {
    element: element("div.kg-text", {}, enter, element("label", {}, richText(label), box), note),
    update(widget) {
      const draft = drafts.at(path);
      const text = draft?.text ?? stored();
      if (enter.hidden && box.value !== text) box.value = text;
      // Until the server has spoken of this text, the note stays as it is.
      if (draft ? !draft.fault : widget.value !== text) return;
      const fault = draft?.fault ?? widget.fault;
      const content = fault ? asRich(fault) : widget.reading;
      if (JSON.stringify(content) === shown) return;
      shown = JSON.stringify(content);
      box.setAttribute("aria-invalid", String(Boolean(fault)));
      note.classList.toggle("kg-fault", Boolean(fault));
      afterAnyPress(note, () =>
        note.replaceChildren(...(content.length ? [richText(content)] : [])),
      );
    },
  };
}

/**
 * A note of another height would move the control that is being pressed from under the pointer.
 * @param {HTMLElement} note
 * @param {() => void} change
 */
function afterAnyPress(note, change) {
  if (!note.closest(".kg")?.querySelector(":is(button, .kg-tick):active")) change();
  else note.ownerDocument.addEventListener("pointerup", () => setTimeout(change), { once: true });
}
