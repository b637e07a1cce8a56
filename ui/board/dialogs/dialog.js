/** The frame of the board's dialogs. What is typed in one is read at the moment that it is needed. */

import { copyText } from "../common/clipboard.js";
import { button, element } from "../common/dom.js";
import { fromBase64, saveFile } from "../common/files.js";
import { attempt, Refusal } from "../common/refusal.js";

/** @import { Attributes } from "../common/dom.js" */
/** @import { MenuValue } from "../server/services.js" */
/** @import { Uses } from "./types.js" */

const COPIED_MS = 2000;

export class Dialog {
  /** The last refusal of work that the dialog began by itself. */
  #unaskedFault = "";
  /** @type {Element | null} */
  #clicked = null;

  /**
   * @param {Uses<"root" | "channel">} parts
   * @param {string} title
   * @param {boolean} light Whether it leaves the picture in view and in reach.
   */
  constructor({ root, channel }, title, light) {
    this.root = root;
    this.channel = channel;
    /** @type {HTMLElement} */
    this.fault = element("p.kg-fault", { role: "alert" });
    /** @type {HTMLElement} */
    this.body = element("div.kg-dialog-body");
    /** What stays in sight under the body, however long that is. @type {HTMLElement} */
    this.footer = element("div.kg-dialog-footer");
    /** Throws a Refusal while something typed would be lost by closing. @type {() => unknown} */
    this.check = () => {};
    this.closed = new AbortController();
    const dismiss = () => this.attempt(() => this.check()).then((fine) => fine && this.close());
    const heading = element(
      "div.kg-row",
      {},
      element("h2", {}, title),
      button("×", "Close", dismiss),
    );
    // Only a press beside the dialog closes it, and not a selection of text that ends there.
    /** @type {EventTarget | null} */
    let pressed = null;
    /** @type {Attributes} */
    const attributes = light
      ? { popover: "auto", toggle: ({ newState }) => newState === "closed" && this.close() }
      : {
          close: () => this.close(),
          pointerdown: ({ target }) => (pressed = target),
          click: ({ target }) => target === this.element && pressed === target && dismiss(),
        };
    /** @type {HTMLDialogElement} */
    this.element = element(
      "dialog.kg-dialog",
      { "aria-label": title, ...attributes },
      element("div", {}, heading, this.body, this.fault, this.footer),
    );
  }

  /** @param {...Node} content */
  show(...content) {
    this.body.append(...content);
    this.root.append(this.element);
    if (this.element.popover) this.element.showPopover();
    else this.element.showModal();
  }

  close() {
    if (this.element.matches(":popover-open")) this.element.hidePopover();
    this.element.close();
    this.element.remove();
    this.closed.abort();
  }

  /** Until the dialog closes. @param {string} event @param {() => void} listener */
  on(event, listener) {
    this.root.addEventListener(`kg-${event}`, listener, { signal: this.closed.signal });
  }

  /** Do the work, or say in the dialog why not. @param {() => unknown} work */
  attempt(work) {
    this.fault.textContent = "";
    return attempt(work, (cause) => (this.fault.textContent = cause));
  }

  /**
   * As `attempt`, for work that the dialog begins by itself. It takes back only a refusal of its own.
   * @param {() => unknown} work
   */
  async attemptUnasked(work) {
    if (this.fault.textContent === this.#unaskedFault) this.fault.textContent = "";
    return attempt(work, (cause) => (this.fault.textContent = this.#unaskedFault = cause));
  }

  /**
   * It is never disabled while it works, which would take the focus from it.
   * @param {string} label
   * @param {() => unknown} work
   * @param {Attributes} [attributes]
   * @returns {HTMLButtonElement}
   */
  button(label, work, attributes = {}) {
    /** @param {MouseEvent} event */
    const click = async ({ detail: clicks }) => {
      // By the second click of a double click, another row's button may have moved here.
      if (clicks > 1 && node !== this.#clicked) return;
      this.#clicked = node;
      node.setAttribute("aria-busy", "true");
      await this.attempt(work).finally(() => node.removeAttribute("aria-busy"));
    };
    const node = element("button", { type: "button", click, ...attributes }, label);
    return node;
  }

  /**
   * A button that hands a file to `use`.
   * @param {string} label
   * @param {(file: File) => unknown} use
   */
  picker(label, use) {
    const change = () => {
      const file = input.files?.[0];
      // Emptied, so that the same file can be chosen again.
      input.value = "";
      if (file) this.attempt(() => use(file));
    };
    /** @type {HTMLInputElement} */
    const input = element("input", { type: "file", hidden: "", change });
    return element(
      "span",
      {},
      this.button(label, () => input.click()),
      input,
    );
  }

  /**
   * A button that opens a scene file or a lecture file.
   * @param {string} label
   * @param {Uses<"work">["work"]} work
   */
  opener(label, work) {
    return this.picker(label, (file) => work.openFile(file).then(() => this.close()));
  }

  /**
   * Save a file that the server makes. A long one shows its progress, and ends with Stop or with the dialog.
   * @param {string} name
   * @param {"figure" | "lecture-file" | "guide-file" | "exercise-file" | "points" | "solution"} service
   * @param {object} body
   * @returns {Promise<string | undefined>} What the server remarks on the file that was saved.
   */
  async export(name, service, body) {
    if (this.element.querySelector(`progress[aria-label="Making ${CSS.escape(name)}"]`)) return;
    const stop = new AbortController();
    const bar = element("progress", { "aria-label": `Making ${name}` });
    const stopButton = this.button("Stop", () => stop.abort());
    const row = line(`Making ${name}`, bar, stopButton);
    /** @param {number} progress */
    const onProgress = (progress) => {
      bar.value = progress;
      // A quick file reports no progress, so it is saved even if the dialog is closed at once.
      if (!row.isConnected) stop.abort();
    };
    this.fault.before(row);
    try {
      const made = await this.channel.call(service, body, { signal: stop.signal, onProgress });
      saveFile(name, fromBase64(made.file));
      if ("remark" in made) return made.remark;
    } catch (error) {
      if (!stop.signal.aborted) throw error;
    } finally {
      row.remove();
    }
  }

  /**
   * Text to take away, with a button that copies it.
   * @param {string} name
   * @returns {{text: HTMLElement, element: HTMLElement}}
   */
  code(name) {
    const text = element("pre", { tabindex: 0, role: "group", "aria-label": name });
    let timer = 0;
    /** @param {string} label */
    const say = (label) => {
      copyButton.textContent = label;
      copyButton.ariaLabel = `${label}: ${name}`;
    };
    const copy = () => {
      // The selection shows what was taken.
      getSelection()?.selectAllChildren(text);
      if (!copyText(text.textContent))
        throw new Refusal(
          "This browser does not let the page copy. The text is selected: press Ctrl+C, or ⌘C.",
        );
      say("Copied");
      clearTimeout(timer);
      timer = setTimeout(() => say("Copy"), COPIED_MS);
    };
    const copyButton = this.button("Copy", copy, { "aria-label": `Copy: ${name}` });
    return { text, element: element("div.kg-code", {}, text, copyButton) };
  }
}

/** @param {...(Node | string)} children @returns {HTMLElement} */
export const line = (...children) => element("div.kg-line", {}, ...children);
/** @param {string} name @param {...Node} children @returns {HTMLElement} */
export const group = (name, ...children) =>
  element(
    "fieldset.kg-line",
    children.length ? {} : { hidden: "" },
    element("legend", {}, name),
    ...children,
  );
/** @param {string} text @returns {HTMLElement} */
export const note = (text) => element("p.kg-note", {}, text);
/** @param {string | number} value @param {Attributes} [attributes] @returns {HTMLInputElement} */
export const textBox = (value, attributes = {}) =>
  element("input", { type: "text", value, autocomplete: "off", ...attributes });
/** @returns {HTMLInputElement} */
export const tickBox = (checked = false) =>
  Object.assign(element("input", { type: "checkbox" }), { checked });

/** @param {[value: MenuValue, title: string][]} options @param {Attributes} [attributes] @returns {HTMLSelectElement} */
export const menu = (options, attributes = {}) =>
  element(
    "select",
    attributes,
    ...options.map(([value, title]) => new Option(title, String(value))),
  );

/**
 * @param {Node | string} name
 * @param {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} control
 * @returns {HTMLElement}
 */
export function labelled(name, control) {
  return control.type === "checkbox"
    ? element("label.kg-tick", {}, control, name)
    : element("label.kg-field", {}, name, control);
}

/**
 * Runs `work` now or, if it is running, once more when it has finished.
 * @param {() => Promise<unknown>} work
 */
export function oneAtATime(work) {
  let running = false;
  let again = false;
  return async function run() {
    if (running) {
      again = true;
      return;
    }
    running = true;
    again = false;
    await work().finally(() => (running = false));
    if (again) await run();
  };
}
