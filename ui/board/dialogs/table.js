/** The points as a table to type in, beside what the solution says of each. Edits count at once. */

import { button, element, richText } from "../dom.js";
import { fromBase64, saveFile } from "../files.js";
import { boundedNumber, formatNumber } from "../numbers.js";
import { Refusal } from "../refusal.js";
import { CLASS_LABELS, className } from "../sets.js";
import { Dialog, line, note, textBox } from "./dialog.js";

const PAGE_ROWS = 100;

class PointTable {
  constructor(board, dialog) {
    Object.assign(this, { board, dialog, store: board.store, first: 0, rows: [] });
    const { labelled, showsClasses } = board.edits;
    const standard = labelled ? ["x₁", "x₂"] : ["x", "t"];
    this.names = [...standard.map((name, axis) => board.store.scene.axis_names?.[axis] || name), ...(showsClasses ? ["class"] : [])];
    this.labels = showsClasses ? CLASS_LABELS.slice(0, board.lesson.classes) : [];
    [this.head, this.body] = [element("tr"), element("tbody")];
    this.pages = element("select", { "aria-label": "Rows shown", change: () => this.dialog.attempt(() => this.#turn()) });
    this.element = element("div.kg-table", {}, element("table", {}, element("thead", {}, this.head), this.body));
    this.fill();
  }

  /** Put what is typed on the board. Rows that cannot go there are marked, and the first is named. */
  check(rows = this.rows) {
    const refusals = rows.filter(({ typed }) => typed).flatMap((row) => {
      try {
        this.#take(row);
        return [];
      } catch (refusal) {
        return refusal;
      } finally {
        for (const box of row.boxes) box.setAttribute("aria-invalid", row.typed);
      }
    });
    if (refusals.length) throw refusals[0];
  }

  fill() {
    const { length } = this.store.scene.points;
    this.first = Math.min(this.first, length - (length % PAGE_ROWS));
    const starts = Array.from({ length: Math.floor(length / PAGE_ROWS) + 1 }, (_, page) => page * PAGE_ROWS);
    this.pages.replaceChildren(...starts.map((start) => new Option(`Rows from ${start + 1}`, start, false, start === this.first)));
    this.pages.hidden = starts.length === 1;
    this.rows = [];
    this.body.replaceChildren();
    for (let index = this.first; index <= length && index < this.first + PAGE_ROWS; index++) this.#addRow(index);
    this.showSolution();
  }

  showSolution() {
    const { parts, channel } = this.board;
    const columns = parts.table ?? [];
    const titles = ["point", ...this.names, "delete", ...columns.map(([name]) => richText(name))];
    this.head.replaceChildren(...titles.map((title) => element("th", {}, title)));
    for (const { index, node } of this.rows) {
      const values = columns.map(([, column]) => (channel.busy ? undefined : column[index]) ?? "");
      for (const cell of node.querySelectorAll(".kg-solution")) cell.remove();
      node.append(...values.map((value) => element("td.kg-solution", {}, typeof value === "string" ? value : formatNumber(value, 6))));
    }
  }

  #turn() {
    const wanted = Number(this.pages.value);
    this.pages.value = this.first;
    this.check();
    this.first = wanted;
    this.fill();
  }

  /** The row after the last point is empty, for a new one. */
  #addRow(index) {
    const { scene } = this.store;
    const boxes = [0, 1].map((axis) => textBox(scene.points[index]?.[axis] ?? ""));
    const label = scene.labels?.[index] ?? this.board.edits.label;
    if (this.labels.length) boxes.push(element("select", {}, ...this.labels.map((each) => new Option(className(scene, each), each, false, each === label))));
    const remove = () => {
      if (this.store.scene.points[index]) this.board.edits.remove(index);
      this.fill();
      (this.rows[index - this.first] ?? this.rows.at(-1)).boxes[0].focus();
    };
    const cells = [String(index + 1), ...boxes, button("×", `Delete point ${index + 1}`, remove)];
    const row = { index, boxes, typed: false, node: element("tr", {}, ...cells.map((cell) => element("td", {}, cell))) };
    boxes.forEach((box, column) => {
      box.setAttribute("aria-label", `${this.names[column]} of point ${index + 1}`);
      box.addEventListener("input", () => (row.typed = true));
      box.addEventListener("change", () => this.dialog.attempt(() => this.check(this.rows.filter((each) => this.#whole(each)))));
      box.addEventListener("paste", (event) => this.#paste(event, index, column));
    });
    this.rows.push(row);
    this.body.append(row.node);
  }

  /** A new point is not complained of while its other cell is still to come. */
  #whole({ index, boxes }) {
    return this.store.scene.points[index] || boxes.every(({ value }) => value);
  }

  #take(row) {
    const fresh = !this.store.scene.points[row.index];
    const cells = row.boxes.map(({ value }) => value);
    if (!fresh || cells[0] || cells[1]) this.#write(row.index, 0, [cells]);
    row.typed = false;
    if (fresh && this.store.scene.points[row.index]) this.#addRow(row.index + 1);
  }

  /** Several cells from a spreadsheet. One alone is left to the box. */
  #paste(event, index, column) {
    const text = event.clipboardData.getData("text");
    const grid = text.split(/[\r\n]+/).filter((each) => each.trim()).map((each) => each.split("\t"));
    if (grid.flat().length < 2) return;
    event.preventDefault();
    this.dialog.attempt(() => {
      this.#write(index, column, grid);
      this.fill();
      this.rows[index - this.first]?.boxes[column].focus();
    });
  }

  /** Put rows of cells on the board, from this point and column on: all of them, or none. */
  #write(start, column, grid) {
    const { store, board, names } = this;
    const [points, labels] = [[...store.scene.points], [...(store.scene.labels ?? [])]];
    const most = Math.max(board.lesson.maxPoints, points.length);
    if (start + grid.length > most) throw new Refusal(`This lesson takes up to ${board.lesson.maxPoints.toLocaleString("en")} points.`);
    grid.forEach((cells, offset) => {
      const index = start + offset;
      const row = [...(points[index] ?? ["", ""]), labels[index] ?? board.edits.label].map(String).toSpliced(column, cells.length, ...cells);
      try {
        if (column + cells.length > names.length) throw new Refusal(`There are more cells than columns. Load such a table under Your data.`);
        points[index] = [0, 1].map((axis) => boundedNumber(row[axis], names[axis], board.limits.coordinate));
        if (this.labels.length) labels[index] = this.#labelOf(row[2].trim());
        else if (board.edits.labelled) labels[index] ??= board.edits.label;
      } catch (error) {
        throw Object.assign(error, { message: `Point ${index + 1}: ${error.message}` });
      }
    });
    if (String([points, labels]) === String([store.scene.points, store.scene.labels])) return;
    store.setPoints(points, board.edits.labelled ? labels : undefined);
    if (!points.slice(start, start + grid.length).every((point) => board.stage.inView(point))) store.fit();
  }

  #labelOf(text) {
    const named = (label) => className(this.store.scene, label).toLowerCase() === text.toLowerCase();
    const label = this.labels.find((each) => each === Number(text.replace("−", "-"))) ?? this.labels.find(named);
    if (label) return label;
    throw new Refusal(`The class must be one of ${this.labels.join(", ")}, or its name.`);
  }
}

export function showTable(board) {
  const dialog = new Dialog(board, "Table");
  const table = new PointTable(board, dialog);
  dialog.check = () => table.check();
  dialog.on("rest", () => table.showSolution());
  // Escape closes in any case. What it leaves unfinished is named on the board.
  dialog.element.addEventListener("cancel", () => board.report.attempt(() => table.check()));

  const download = (service) => async () => {
    table.check();
    saveFile(`${service}.csv`, fromBase64((await board.channel.call(service, { scene: board.store.scene })).file));
  };
  const standardise = async () => {
    table.check();
    await board.work.standardise();
    dialog.close();
  };
  const actions = [
    ...[dialog.button("Points as CSV", download("points")), dialog.button("Solution as CSV", download("solution"))],
    dialog.button("Standardise", standardise, { title: "Mean 0 and standard deviation 1 on each axis" }),
  ];
  return dialog.show(line(...actions, table.pages), note("Type in a cell or in the empty last row, or paste cells. The board follows."), table.element);
}
