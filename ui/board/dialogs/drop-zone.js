/** A place to drop files on, with a button to choose them and a list of those that were taken. */

import { element } from "../common/dom.js";

/** @import { Dialog } from "./dialog.js" */

/**
 * The browser would open a file that misses its zone, perhaps in place of the page.
 * @param {DragEvent} event
 */
function refuseStrayFiles(event) {
  const { dataTransfer, defaultPrevented: isOnZone } = event;
  if (isOnZone || !dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  dataTransfer.dropEffect = "none";
}

export class DropZone {
  /**
   * @param {Dialog} dialog
   * @param {object} options
   * @param {string} options.label Its name for a screen reader.
   * @param {(files: File[]) => unknown} options.take It may throw a Refusal.
   * @param {(file: File) => void} options.remove
   * @param {boolean} [options.multiple]
   * @param {string} [options.accept] The endings that the browser offers.
   */
  constructor(dialog, { label, take, remove, multiple = false, accept = "" }) {
    this.dialog = dialog;
    this.remove = remove;
    // The dialog also hears of what happens on its backdrop.
    dialog.element.addEventListener("dragover", refuseStrayFiles);
    dialog.element.addEventListener("drop", refuseStrayFiles);
    /** @param {Iterable<File>} given */
    const hand = (given) => {
      const files = multiple ? [...given] : [...given].slice(0, 1);
      if (files.length) dialog.attempt(() => take(files));
    };
    /** @type {HTMLInputElement} */
    const input = element("input", { type: "file", hidden: "", accept });
    input.multiple = multiple;
    input.addEventListener("change", () => {
      hand(input.files ?? []);
      // Emptied, so that the same file can be chosen again.
      input.value = "";
    });
    this.button = element("button", { type: "button", click: () => input.click() }, "Upload");
    /** @type {HTMLElement} */
    this.list = element("div.kg-line", {
      "data-empty": `or drop ${multiple ? "files" : "a file"} here`,
    });
    /** @type {HTMLElement} */
    this.element = element(
      "div.kg-drop-zone",
      {
        role: "group",
        "aria-label": label,
        dragover: (event) => {
          event.preventDefault();
          this.element.classList.add("kg-dropping");
        },
        dragleave: () => this.element.classList.remove("kg-dropping"),
        drop: (event) => {
          event.preventDefault();
          this.element.classList.remove("kg-dropping");
          hand(event.dataTransfer?.files ?? []);
        },
      },
      this.button,
      input,
      this.list,
    );
  }

  /** @param {File[]} files */
  show(files) {
    const entries = files.map((file) => {
      const remove = () => {
        // The button is about to go, and must not take the focus along.
        this.button.focus();
        this.remove(file);
      };
      return this.dialog.button(`✕ ${file.name}`, remove, { title: "Remove this file" });
    });
    this.list.replaceChildren(...entries);
  }
}
