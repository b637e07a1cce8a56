/** The points as the table numbers them. A paste may arrive after the board has changed them. */

import { Refusal } from "../common/refusal.js";
import { dimensionOf, indicesAmong, onALine, placeOf } from "../state/sets.js";

/** @import { Point } from "../server/wire.js" */
/** @import { Uses } from "./types.js" */

/** @typedef {[row: number, cells: (number | undefined)[]]} Change The coordinates and the label. What is undefined stays. */

export class TableRows {
  /** @type {Point[]} */
  points = [];
  /** The id of the point set, and the lesson, that the rows belong to. */
  set = "";
  lesson = "";

  /** @param {Uses<"edits" | "stage" | "store">} parts */
  constructor({ edits, stage, store }) {
    this.edits = edits;
    this.stage = stage;
    this.store = store;
    this.renumber();
  }

  /** From now on, the rows are the board's points as they stand. */
  renumber() {
    const { scene, state } = this.store;
    Object.assign(this, { points: [...scene.points], set: state.id, lesson: scene.lesson });
  }

  /** @param {number} row */
  has(row) {
    return row < this.points.length;
  }

  /**
   * Make all the changes as one step of the history, or none. Rows past the last become new points.
   * @param {Change[]} changes
   * @param {object} names Of the axes and the classes, where they change too.
   */
  write(changes, names = {}) {
    const { edits, stage, store } = this;
    if (store.state.id !== this.set || store.scene.lesson !== this.lesson) {
      throw new Refusal(
        "Other points came on the board first, so the table’s last change was not made.",
      );
    }
    const [points, labels] = [[...store.scene.points], [...(store.scene.labels ?? [])]];
    const [places, numbered] = [indicesAmong(this.points, store.scene.points), [...this.points]];
    const written = [];
    const needed = onALine(store.scene) ? "its coordinate" : "both coordinates";
    const dimension = dimensionOf(store.scene);
    for (const [row, cells] of changes) {
      const place = this.has(row) ? places[row] : points.length;
      // The point has been moved or deleted since, and the later change holds.
      if (place === undefined) continue;
      const point = Array.from({ length: dimension }, (_, k) => cells[k] ?? points[place]?.[k]);
      if (point.some((coordinate) => coordinate === undefined))
        throw new Refusal(`Point ${row + 1} would be new, and needs ${needed}.`);
      points[place] = point;
      labels[place] = cells[dimension] ?? labels[place] ?? edits.label;
      numbered[Math.min(row, numbered.length)] = point;
      written.push(point);
    }
    const { maxPoints } = store.lesson;
    if (points.length > Math.max(maxPoints, store.scene.points.length))
      throw new Refusal(`This lesson takes up to ${maxPoints.toLocaleString("en")} points.`);
    const wanted = edits.labelled ? labels : undefined;
    if (String([points, wanted]) === String([store.scene.points, store.scene.labels])) return;
    store.setPoints(points, wanted, names);
    Object.assign(this, { points: numbered, set: store.state.id });
    if (!written.every((point) => stage.inView(placeOf(point)))) store.fit();
  }

  /** @param {number} count */
  keepFirst(count) {
    const { points, labels } = this.store.scene;
    this.store.setPoints(points.slice(0, count), labels?.slice(0, count));
    this.store.fit();
  }
}
