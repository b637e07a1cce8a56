/** The points as a table to type in, beside what the solution says of each. Edits count at once. */

import { button, element, richText, withRootBars } from "../common/dom.js";
import { boundedNumber, formatNumber } from "../common/numbers.js";
import { Refusal } from "../common/refusal.js";
import { CLASS_LABELS, className, dimensionOf } from "../state/sets.js";
import { line, menu, note, textBox } from "./dialog.js";
import { isSeveralCells, Pastes } from "./table-paste.js";
import { TableRows } from "./table-rows.js";

/** @import { Dialog } from "./dialog.js" */
/** @import { Uses } from "./types.js" */

const PAGE_ROWS = 100;
/** @type {[dimension: number, title: string][]} */
const DIMENSIONS = [
  [2, "in the plane"],
  [1, "on a line"],
];

/** A menu finds an option by its first letter, and all these begin with “class”. */
const CLASS_KEYS = new Map([
  ["+", "1"],
  ["-", "-1"],
  ["−", "-1"],
]);

/** @typedef {Uses<"answer" | "channel" | "edits" | "limits" | "report" | "stage" | "store" | "work">} Parts */
/** @typedef {HTMLInputElement | HTMLSelectElement} Box */
/** @typedef {{index: number, boxes: Box[], remove: HTMLButtonElement, node: HTMLElement}} Row */

/** @param {number[]} labels */
function classMenu(labels) {
  const select = element("select", {}, ...labels.map((label) => new Option("", String(label))));
  select.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
    const wanted = CLASS_KEYS.get(key);
    if (!wanted || ctrlKey || metaKey || !labels.includes(Number(wanted))) return;
    select.value = wanted;
    for (const type of ["input", "change"]) select.dispatchEvent(new Event(type));
  });
  return select;
}

class PointTable {
  /** The index of the first point on this page of the table. */
  first = 0;
  /** @type {Row[]} */
  rows = [];
  /** How many boxes of a row hold coordinates. */
  dimension = 2;

  /**
   * @param {Dialog} dialog
   * @param {Parts} parts
   */
  constructor(dialog, parts) {
    this.dialog = dialog;
    this.parts = parts;
    this.store = parts.store;
    this.labels = parts.edits.showsClasses ? CLASS_LABELS.slice(0, this.store.lesson.classes) : [];
    /** The boxes that hold something which is not on the board yet. */
    this.typed = new WeakSet();
    /** The box whose text the user has not finished. @type {Box | null} */
    this.typing = null;
    this.numbered = new TableRows(parts);
    this.pastes = new Pastes(
      dialog,
      parts,
      this.numbered,
      () => dialog.element.open && this.fill(),
    );
    this.head = element("tr");
    this.body = element("tbody");
    this.pages = element("select", { "aria-label": "Rows shown", change: () => this.#turn() });
    this.dimensions = menu(DIMENSIONS, { change: () => this.#switch() });
    this.element = element(
      "div.kg-table",
      {},
      element("table", {}, element("thead", {}, this.head), this.body),
    );
    this.fill();
  }

  get names() {
    const inPlane = this.parts.edits.labelled ? ["x₁", "x₂"] : ["x", "t"];
    const standard = this.dimension === 1 ? ["x"] : inPlane;
    return [
      ...standard.map((name, axis) => this.store.scene.axis_names?.[axis] || name),
      ...(this.labels.length ? ["class"] : []),
    ];
  }

  /** Put all that is typed or pasted on the board, before the table is saved or left. */
  async finish() {
    const { pastes } = this;
    const awaited = pastes.waiting > 0;
    await pastes.inTurn(() => this.check());
    if (pastes.question)
      throw new Refusal("The paste is not on the board yet. Answer its question, or cancel it.");
    if (awaited && pastes.outcome.refused) throw new Refusal("The paste is not on the board.");
    // The dialog may close before this can be read in it.
    if (awaited && pastes.outcome.text) this.parts.report.warn(pastes.outcome.text);
  }

  /** Put what is typed on the board. Rows that cannot go there are marked, and the first is named. */
  check(rows = this.rows) {
    const refusals = rows
      .filter((row) => this.#isTyped(row))
      .flatMap((row) => {
        try {
          this.#take(row);
          return [];
        } catch (refusal) {
          if (!(refusal instanceof Refusal)) throw refusal;
          return Object.assign(refusal, { message: `Point ${row.index + 1}: ${refusal.message}` });
        } finally {
          for (const box of row.boxes) box.setAttribute("aria-invalid", String(this.#isTyped(row)));
        }
      });
    if (refusals.length) throw refusals[0];
  }

  /** Show the board's points. The boxes stay, and with them the focus and whatever is being typed. */
  fill() {
    this.numbered.renumber();
    const { length } = this.store.scene.points;
    this.first = Math.min(this.first, length - (length % PAGE_ROWS));
    const starts = Array.from(
      { length: Math.floor(length / PAGE_ROWS) + 1 },
      (_, page) => page * PAGE_ROWS,
    );
    this.pages.replaceChildren(
      ...starts.map(
        (start) => new Option(`Rows from ${start + 1}`, String(start), false, start === this.first),
      ),
    );
    this.pages.hidden = starts.length === 1;
    // The row after the last point is empty, for a new one.
    const count = Math.min(PAGE_ROWS, length + 1 - this.first);
    const dimension = dimensionOf(this.store.scene);
    const kept = this.rows[0]?.index === this.first && dimension === this.dimension ? count : 0;
    this.dimension = dimension;
    this.dimensions.value = String(dimension);
    const dropped = this.rows.splice(kept);
    const focused = dropped.some(({ node }) => node.matches(":focus-within"));
    for (const { node } of dropped) node.remove();
    for (let offset = this.rows.length; offset < count; offset++) this.#addRow(this.first + offset);
    for (const row of this.rows) this.#showRow(row);
    if (focused) this.rows.at(-1)?.boxes[0].focus();
    this.showSolution();
  }

  /** Ctrl+Z takes back what is being typed, and else the board's last step. @param {KeyboardEvent} event */
  press(event) {
    const letter = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
    if (letter !== "z" && letter !== "y") return;
    event.preventDefault();
    const [back, { target }] = [letter === "z" && !event.shiftKey, event];
    if (back && target && this.typed.has(target)) {
      this.typed.delete(target);
      this.dialog.attempt(() => this.fill());
      return;
    }
    this.#inTurn(() => {
      // A paste that waits for an answer has changed nothing, so dropping it is all that is undone.
      if (back && !this.pastes.question) this.store.undo();
      if (!back) this.store.redo();
      this.#startAfresh();
    });
  }

  clear() {
    return this.#inTurn(() => {
      this.parts.edits.clear();
      this.#startAfresh();
      this.rows[0].boxes[0].focus();
    });
  }

  showSolution() {
    const { answer, channel } = this.parts;
    const columns = answer.parts.table ?? [];
    const titles = ["point", ...this.names, "delete", ...columns.map(([name]) => richText(name))];
    this.head.replaceChildren(...titles.map((title) => element("th", {}, title)));
    for (const { index, node } of this.rows) {
      const values = columns.map(([, column]) => (channel.busy ? undefined : column[index]) ?? "");
      for (const cell of node.querySelectorAll(".kg-solution")) cell.remove();
      node.append(
        ...values.map((value) =>
          element(
            "td.kg-solution",
            {},
            ...withRootBars(typeof value === "string" ? value : formatNumber(value, 6)),
          ),
        ),
      );
    }
  }

  /** @param {() => unknown} work */
  #inTurn(work) {
    return this.dialog.attempt(() => this.pastes.inTurn(work));
  }

  /** After rows have changed their numbers, nothing typed or asked belongs to them any more. */
  #startAfresh() {
    this.typed = new WeakSet();
    this.pastes.dismiss();
    this.fill();
  }

  #turn() {
    const wanted = Number(this.pages.value);
    this.pages.value = String(this.first);
    this.#inTurn(() => {
      this.check();
      this.first = wanted;
      this.fill();
    });
  }

  #switch() {
    const wanted = Number(this.dimensions.value);
    this.dimensions.value = String(this.dimension);
    this.#inTurn(() => {
      this.check();
      this.parts.work.switchTo(wanted);
      this.#startAfresh();
    });
  }

  /** @param {number} index */
  #addRow(index) {
    /** @type {Box[]} */
    const boxes = Array.from({ length: this.dimension }, () => textBox(""));
    if (this.labels.length) boxes.push(classMenu(this.labels));
    const remove = button("×", `Delete point ${index + 1}`, (event) => this.#remove(index, event));
    const cells = [String(index + 1), ...boxes, remove];
    const row = {
      index,
      boxes,
      remove,
      node: element("tr", {}, ...cells.map((cell) => element("td", {}, cell))),
    };
    boxes.forEach((box, column) => {
      box.addEventListener("input", () => {
        this.typed.add(box);
        this.typing = box;
      });
      box.addEventListener("change", () => {
        this.typing = null;
        this.#inTurn(() => this.check(this.rows.filter((each) => this.#whole(each))));
      });
      box.addEventListener("paste", (event) =>
        this.#paste(/** @type {ClipboardEvent} */ (event), row, column),
      );
    });
    this.rows.push(row);
    this.body.append(row.node);
    this.#showRow(row);
  }

  /** @param {Row} row */
  #showRow(row) {
    const { scene } = this.store;
    const { index, boxes, remove } = row;
    const values = [
      ...(scene.points[index] ?? Array(this.dimension).fill("")),
      scene.labels?.[index] ?? this.parts.edits.label,
    ].map(String);
    for (const option of boxes[this.dimension]?.querySelectorAll("option") ?? [])
      option.text = className(scene, Number(option.value));
    boxes.forEach((box, column) => {
      box.setAttribute("aria-label", `${this.names[column]} of point ${index + 1}`);
      if (!this.#isTyped(row)) box.removeAttribute("aria-invalid");
      if (this.typed.has(box) || box.value === values[column]) return;
      // Tab has selected the box's text, and the next key must still replace it.
      const selected =
        box instanceof HTMLInputElement &&
        box.matches(":focus") &&
        box.selectionStart === 0 &&
        box.selectionEnd === box.value.length;
      box.value = values[column];
      if (selected) box.select();
    });
    remove.disabled = this.pastes.unfinished;
  }

  /** @param {number} index @param {MouseEvent} event */
  #remove(index, { detail: clicks }) {
    // By the second click of a double click, the next point has moved into this row.
    if (clicks > 1) return;
    if (this.numbered.has(index)) this.parts.edits.remove(index);
    this.dialog.attempt(() => this.#startAfresh());
    (this.rows[index - this.first] ?? this.rows.at(-1))?.boxes[0].focus();
  }

  /** @param {Row} row */
  #isTyped({ boxes }) {
    return boxes.some((box) => this.typed.has(box));
  }

  /**
   * A row is not read in the middle of a number, nor a new point while its other cell is to come.
   * @param {Row} row
   */
  #whole({ index, boxes }) {
    if (this.typing && boxes.includes(this.typing)) return false;
    return this.numbered.has(index) || boxes.every(({ value }) => value);
  }

  /** @param {Row} row */
  #take({ index, boxes }) {
    const fresh = !this.numbered.has(index);
    /** @param {Box} box @param {number} column */
    const read = (box, column) => {
      if (!fresh && !this.typed.has(box)) return undefined;
      return column === this.dimension
        ? Number(box.value)
        : boundedNumber(box.value, this.names[column], this.parts.limits.coordinate);
    };
    const isBlank = boxes.slice(0, this.dimension).every(({ value }) => !value);
    if (!fresh || !isBlank) this.numbered.write([[index, boxes.map(read)]]);
    for (const box of boxes) this.typed.delete(box);
    if (fresh && this.numbered.has(index)) this.#addRow(index + 1);
  }

  /** @param {ClipboardEvent} event @param {Row} row @param {number} column */
  #paste(event, row, column) {
    const text = event.clipboardData?.getData("text") ?? "";
    if (!isSeveralCells(text)) return;
    event.preventDefault();
    // The paste replaces what this box held.
    this.typed.delete(row.boxes[column]);
    this.dialog.attempt(() => this.pastes.paste(text, row.index, column));
  }
}

/**
 * @param {Dialog} dialog
 * @param {Parts & Uses<"card">} parts
 */
export function showTable(dialog, parts) {
  const { card, report, store, work } = parts;
  const table = new PointTable(dialog, parts);
  dialog.check = () => table.finish();
  dialog.fault.before(table.pastes.element);
  dialog.element.addEventListener("keydown", (event) => table.press(event));
  dialog.on("rest", () => table.showSolution());
  // Escape closes in any case. What it leaves unfinished is named on the board.
  dialog.element.addEventListener("cancel", () => {
    const { pastes } = table;
    report.attempt(() => pastes.inTurn(() => table.check()));
    if (pastes.question) report.warn(`Nothing was pasted. ${pastes.question}`);
  });

  /** @param {"points" | "solution"} service */
  const download = (service) => async () => {
    await table.finish();
    await dialog.export(`${service}.csv`, service, { scene: store.scene });
  };
  const standardise = async () => {
    await table.finish();
    await work.standardise();
    dialog.close();
  };
  /** @type {HTMLElement[]} */
  const actions = [
    dialog.button("Clear all points", () => table.clear(), { title: "Ctrl+Z brings them back" }),
    dialog.button("Points as CSV", download("points")),
    dialog.button("Solution as CSV", download("solution")),
    dialog.button("Standardise", standardise, {
      title: "Mean 0 and standard deviation 1 on each axis",
    }),
  ];
  if (card.dimensions.length > 1)
    actions.unshift(element("label.kg-inline", {}, "The points lie", table.dimensions));
  dialog.show(
    line(...actions, table.pages),
    note("Type in a cell or in the empty last row, or paste cells. The board follows."),
    table.element,
  );
}
