/** Changes to the points, whether a pointer, a key or a button asks for them. */

import { CLASS_LABELS } from "./sets.js";

export class Edits {
  constructor(board) {
    this.board = board;
    this.store = board.store;
    this.label = 1;
    this.snap = false;
    /** @type {number | null} */
    this.selected = null;
    /** The point that the pointer is dragging. @type {number | null} */
    this.carried = null;
  }

  get labelled() {
    return this.board.lesson.data === "classification";
  }

  /** Whether the labels are shown, and can be changed. Where they are not, they are still kept. */
  get showsClasses() {
    return this.labelled && !this.board.lesson.hidesClasses;
  }

  nextLabel(label) {
    if (!this.showsClasses) return label;
    return CLASS_LABELS[(CLASS_LABELS.indexOf(label) + 1) % this.board.lesson.classes];
  }

  select(index) {
    this.selected = index;
    this.board.refresh();
  }

  /** @returns {boolean} False if the lesson has no room for it. */
  add(place, label = this.label) {
    const { points, labels = [] } = this.store.scene;
    const { maxPoints } = this.board.lesson;
    if (points.length >= maxPoints) {
      this.board.report.warn(`This lesson takes up to ${maxPoints.toLocaleString("en")} points.`);
      return false;
    }
    this.selected = points.length;
    this.store.setPoints([...points, place], this.labelled ? [...labels, label] : undefined);
    return true;
  }

  move(index, place) {
    const { points } = this.store.scene;
    if (place.some((value, axis) => value !== points[index][axis])) {
      this.store.setPoints(points.with(index, place));
    }
  }

  /** @param {[object, number[]][]} moves Each grip with its new place. */
  moveGrips(moves) {
    const valueAt = ({ list, entry, sideways }, place) =>
      list ? list.with(entry, place[1]) : sideways ? place[0] : place;
    this.store.setSeveral(
      Object.fromEntries(moves.map(([grip, place]) => [grip.setting, valueAt(grip, place)])),
    );
  }

  remove(index = this.selected) {
    if (index === null) return;
    const { points, labels } = this.store.scene;
    this.selected = null;
    this.store.setPoints(points.toSpliced(index, 1), labels?.toSpliced(index, 1));
  }

  relabel(index = this.selected) {
    if (index === null || !this.showsClasses) return;
    const { points, labels } = this.store.scene;
    this.store.setPoints(points, labels.with(index, this.nextLabel(labels[index])));
  }

  /** A new set, so that the old one stays among the recent ones. */
  clear() {
    const { store } = this;
    if (!store.scene.points.length) return;
    this.selected = null;
    store.replacePoints({ points: [], labels: [], pinned: store.scene.pinned }, "own", {
      fitted: store.state.fitted,
    });
  }
}
