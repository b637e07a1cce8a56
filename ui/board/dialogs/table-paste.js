/** Cells pasted into the table. The server reads them, and what the user does meanwhile waits its turn. */

import { element, focusedNear } from "../common/dom.js";
import { attempt } from "../common/refusal.js";
import { dimensionOf } from "../state/sets.js";
import { line } from "./dialog.js";

/** @import { MenuValue, PasteQuestion } from "../server/services.js" */
/** @import { Dialog } from "./dialog.js" */
/** @import { Uses } from "./types.js" */

/** A single value is left to its box. @param {string} text */
export const isSeveralCells = (text) => /[\t\r\n;[]|,\s|,[^,]*,/.test(text.replace(/[\r\n]+$/, ""));

export class Pastes {
  /**
   * @param {Dialog} dialog
   * @param {Uses<"channel" | "edits" | "report" | "store">} parts
   * @param {import("./table-rows.js").TableRows} rows
   * @param {() => void} changed
   */
  constructor(dialog, parts, rows, changed) {
    this.dialog = dialog;
    this.parts = parts;
    this.rows = rows;
    this.changed = changed;
    /** How much work is in the queue, and the promise of its last piece. */
    this.waiting = 0;
    /** @type {Promise<unknown>} */
    this.last = Promise.resolve();
    /** What the server has asked about the last paste, until that is answered. @type {string | null} */
    this.question = null;
    /** What there is to say of the last paste, and whether it was refused. */
    this.outcome = { text: "", refused: false };
    this.element = element("div.kg-fault", { role: "status" });
  }

  /** Whether a paste is still to be placed, so that the rows must keep their numbers. */
  get unfinished() {
    return this.waiting > 0 || this.question !== null;
  }

  /**
   * Do the work at once, or else after the pastes that are on their way.
   * @param {() => unknown} work
   */
  inTurn(work) {
    return this.waiting ? this.#queue(work) : work();
  }

  /**
   * @param {string} text
   * @param {number} row
   * @param {number} column
   * @param {object} chosen The user's answers to the server's questions.
   */
  paste(text, row, column, chosen = {}) {
    this.dismiss();
    const placed = this.#queue(() =>
      attempt(
        () => this.#place(text, row, column, chosen),
        (cause) => this.#say(`Nothing was pasted. ${cause}`, true),
      ),
    );
    this.changed();
    return placed;
  }

  dismiss() {
    this.question = null;
    this.#say("");
  }

  /** @param {() => unknown} work */
  #queue(work) {
    this.waiting++;
    const done = this.last.then(work).finally(() => {
      this.waiting--;
      this.changed();
    });
    // Whoever queued the work hears of its failure. The queue goes on.
    this.last = done.catch(() => {});
    return done;
  }

  /**
   * @param {string} text
   * @param {number} row
   * @param {number} column
   * @param {object} chosen
   * @returns {Promise<void>}
   */
  async #place(text, row, column, chosen) {
    const { channel, edits, store } = this.parts;
    const { lesson, dimension, class_names, points } = store.scene;
    const paste = {
      text,
      column,
      labelled: edits.showsClasses,
      onto_empty: !points.length,
      ...chosen,
    };
    const { rows, remarks, names, question } = await channel.call("paste", {
      scene: { lesson, dimension, class_names },
      paste,
    });
    if (question)
      return this.#ask(question, (value) =>
        this.paste(text, row, column, { ...chosen, [question.choice]: value }),
      );
    /** @type {import("./table-rows.js").Change[]} */
    const changes = rows.flatMap((cells, offset) =>
      cells ? [[row + offset, [...Array(column), ...cells]]] : [],
    );
    const spared = rows.some((cells, offset) => !cells && this.rows.has(row + offset));
    this.rows.write(changes, names);
    if (spared) remarks.push("The points in those rows stay as they were.");
    // Whole rows from the top are most likely meant in place of all the points.
    const isWhole = rows.some((cells) => cells && cells.length >= dimensionOf({ dimension }));
    const wholeRows = row === 0 && column === 0 && isWhole;
    const below = wholeRows ? store.scene.points.length - rows.length : 0;
    if (below > 0)
      remarks.push(
        below === 1
          ? "One earlier point remains below."
          : `${below.toLocaleString("en")} earlier points remain below.`,
      );
    if (remarks.length) this.#say(remarks.join(" "));
    if (below > 0) this.#offerToDelete(rows.length);
  }

  /** @param {number} kept */
  #offerToDelete(kept) {
    const focused = focusedNear(this.dialog.element);
    const remove = () => {
      focused?.focus({ preventScroll: true });
      this.rows.keepFirst(kept);
      this.dismiss();
      this.changed();
    };
    this.element.append(" ", this.dialog.button("Keep only the pasted rows", remove));
  }

  /** @param {PasteQuestion} question @param {(value: MenuValue) => unknown} answer */
  #ask({ text, options }, answer) {
    this.question = text;
    if (!this.dialog.element.open) return this.#say(`Nothing was pasted. ${text}`, true);
    const focused = focusedNear(this.dialog.element);
    /** @param {string} label @param {() => unknown} work */
    const choose = (label, work) =>
      this.dialog.button(label, () => {
        // The button is about to go, and must not take the focus along.
        focused?.focus({ preventScroll: true });
        return work();
      });
    const drop = () => {
      this.dismiss();
      this.changed();
    };
    this.element.replaceChildren(
      line(
        text,
        ...options.map(([value, label]) => choose(label, () => answer(value))),
        choose("Cancel the paste", drop),
      ),
    );
  }

  /** In the dialog, or on the board once that has closed. @param {string} text */
  #say(text, refused = false) {
    this.outcome = { text, refused };
    this.element.textContent = text;
    this.element.classList.toggle("kg-remark", !refused);
    if (text && !this.dialog.element.open) this.parts.report.warn(text);
  }
}
