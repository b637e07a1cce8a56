/** The user's own table: a file or pasted text, how it is read, its columns and its classes. */

import { element } from "../common/dom.js";
import { attempt } from "../common/refusal.js";
import { labelled, line, note, oneAtATime, tickBox } from "./dialog.js";
import { DropZone } from "./drop-zone.js";
import { megabytes } from "./uploads.js";
import { ClassTicks, Menus, previewTable } from "./your-data-menus.js";

/** @import { TableReply } from "../server/services.js" */
/** @import { Dialog } from "./dialog.js" */
/** @import { Uses } from "./types.js" */
/** @typedef {Uses<"card" | "limits" | "report" | "uploads" | "work">} Parts */

const FORMATS =
  "A table: CSV, TSV, aligned text, .xlsx, .xls, .ods, .mat, .npy, .npz, JSON, ARFF or LIBSVM";
const ABOUT_STANDARDISING =
  "Mean 0 and deviation 1 on each axis. It changes distances, and so the answer.";

/** Whether one pasted table is an edit of another. @param {string} one @param {string} other */
function shareAnEnd(one, other) {
  /** @param {string} text */
  const endsOf = (text) => {
    const lines = text.trim().split("\n");
    // The first line is passed over, since two tables may well have the same header.
    return [lines[1] ?? lines[0], lines.at(-1)];
  };
  const ends = endsOf(one);
  return endsOf(other).some((row) => ends.includes(row));
}

class YourData {
  /** The chosen file, which goes before pasted text. @type {File | null} */
  #file = null;
  /** The pasted text as it was last read. */
  #pasted = { text: "", file: new File([], "") };
  /** Goes up with each change, so that an answer to an earlier state is known as such. */
  #version = 0;
  /** Put was clicked, and nothing has been changed since. */
  #putting = false;
  // Calls at the same time would each read a large table in a worker of its own.
  #refresh = oneAtATime(() => this.#ask());

  /** @param {Dialog} dialog @param {Parts} parts */
  constructor(dialog, parts) {
    this.dialog = dialog;
    this.parts = parts;
    const read = () => this.#read(false);
    this.zone = new DropZone(dialog, {
      label: FORMATS,
      take: ([file]) => this.#choose(file),
      remove: () => this.#choose(null),
    });
    /** @type {HTMLTextAreaElement} */
    this.box = element("textarea", {
      placeholder: "x1, x2, label",
      rows: 4,
      change: read,
      input: () => {
        this.#putting = false;
        this.put.ariaDisabled = "false";
      },
      keydown: ({ key, ctrlKey, metaKey }) => key === "Enter" && (ctrlKey || metaKey) && read(),
    });
    this.pasting = element(
      "div.kg-list",
      {},
      labelled("Or paste it, and press Read", this.box),
      line(
        element("button", { type: "button", click: read }, "Read"),
        note(`Up to ${megabytes(parts.limits.fileBytes)}, with a header or without.`),
      ),
    );
    this.dialect = new Menus(read, true);
    this.columns = new Menus(read, false);
    this.classes = new ClassTicks(read);
    this.previews = element("div.kg-previews");
    this.outcome = element("div.kg-outcome", { role: "status" });
    this.standardise = tickBox();
    // It is never truly disabled: the table may have been put right since the last answer.
    this.put = element(
      "button.kg-inviting",
      { type: "button", click: () => this.#read(true) },
      "Put on the board",
    );
    this.waiting = element("progress", { "aria-label": "Reading", hidden: "" });
    const standardising = labelled("Standardise each axis", this.standardise);
    standardising.title = ABOUT_STANDARDISING;
    dialog.footer.append(this.outcome, line(this.put, standardising, this.waiting));
    dialog.footer.hidden = true;
    dialog.show(
      element("p", {}, FORMATS),
      this.zone.element,
      this.pasting,
      this.dialect.element,
      this.previews,
      this.columns.element,
      this.classes.element,
    );
  }

  /** @param {File | null} file */
  #choose(file) {
    this.#file = file;
    this.zone.show(file ? [file] : []);
    this.pasting.hidden = file !== null;
    this.#forgetChoices();
    this.#read(false);
  }

  #forgetChoices() {
    for (const menus of [this.dialect, this.columns, this.classes]) menus.clear();
    this.#show({});
  }

  get #source() {
    if (this.#file) return this.#file;
    return this.#pasted.text.trim() ? this.#pasted.file : null;
  }

  /** Have the table read as everything stands now. @param {boolean} put */
  #read(put) {
    const text = this.box.value;
    if (!this.#file && text !== this.#pasted.text) {
      if (!shareAnEnd(text, this.#pasted.text)) this.#forgetChoices();
      this.#pasted = { text, file: new File([text], "The pasted text") };
    }
    this.#version++;
    this.#putting = put;
    this.put.ariaDisabled = "false";
    this.dialog.footer.hidden = !this.#source;
    // With a fixed height, an answer cannot move Put away from under the pointer.
    this.dialog.element.classList.toggle("kg-tall", Boolean(this.#source));
    this.#refresh();
  }

  async #ask() {
    const [source, version] = [this.#source, this.#version];
    if (!source) return;
    const request = {
      lesson: this.parts.card.name,
      dialect: { ...this.dialect.chosen },
      columns: { ...this.columns.chosen },
      classes: { ...this.classes.chosen },
      put: this.#putting,
      standardise: this.standardise.checked,
    };
    /** @type {TableReply} */
    let reply = {};
    // A large table would otherwise hold up the board's answers after the dialog has closed.
    const { signal } = this.dialog.closed;
    this.waiting.hidden = false;
    await attempt(
      async () => (reply = await this.parts.uploads.call("table", request, [source], { signal })),
      (refusal) => (reply = { refusal }),
    );
    this.waiting.hidden = true;
    if (version !== this.#version || signal.aborted) return;
    if (reply.saved) {
      this.dialog.close();
      this.parts.work.putSaved(reply.saved);
    } else if (reply.data && this.#putting) this.#putOnBoard(reply.data);
    else this.#show(reply);
  }

  /** @param {TableReply} reply */
  #show({ refusal = "", dialect, columns = [], classes, rows, points, outcome }) {
    this.dialog.fault.textContent = refusal;
    // If the table was not read at all, as without a connection, the menus stay for another try.
    if (dialect) {
      this.dialect.show(dialect);
      this.columns.show(columns);
      this.classes.show(classes);
    }
    this.previews.replaceChildren(
      ...previewTable("The first rows", rows),
      ...previewTable("The first points", points),
    );
    this.outcome.replaceChildren();
    if (outcome)
      this.outcome.append(
        element(outcome.doubtful ? "p.kg-doubtful" : "p", {}, outcome.account),
        ...outcome.advice.map((text) => element("p", {}, text)),
      );
    const sample = outcome?.sample?.toLocaleString("en");
    this.put.textContent = sample
      ? `Put an even sample of ${sample} on the board`
      : "Put on the board";
    const isEdited = !this.#file && this.box.value !== this.#pasted.text;
    this.put.ariaDisabled = String(Boolean(refusal && dialect) && !isEdited);
  }

  /** @param {NonNullable<TableReply["data"]>} data */
  #putOnBoard({ scene, sampleOf }) {
    const { card, report, work } = this.parts;
    this.dialog.close();
    if (scene.points.length > card.maxPoints)
      report.attempt(() => work.putSampleOf(scene, { sampleOf }));
    else work.putData(scene, "own", { sampleOf });
  }
}

/** @param {Dialog} dialog @param {Parts} parts */
export function showYourData(dialog, { card, limits, report, uploads, work }) {
  new YourData(dialog, { card, limits, report, uploads, work });
}
