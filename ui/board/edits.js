/** Changes to the points, whether a pointer, a key or a button asks for them. */

export const CLASS_LABELS = [1, -1, 2, 3, 4];

export function className(scene, label) {
  return scene.class_names?.[label] || `class ${{ 1: "+1", "-1": "−1" }[label] ?? label}`;
}

export class Edits {
  constructor(board) {
    this.board = board;
    this.store = board.store;
    this.label = 1;
    this.snap = false;
    /** @type {number | null} */
    this.selected = null;
  }

  get labelled() {
    return this.board.lesson.data === "classification";
  }

  nextLabel(label) {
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

  remove(index = this.selected) {
    if (index === null) return;
    const { points, labels } = this.store.scene;
    this.selected = null;
    this.store.setPoints(points.toSpliced(index, 1), labels?.toSpliced(index, 1));
  }

  relabel(index = this.selected) {
    if (index === null || !this.labelled) return;
    const { points, labels } = this.store.scene;
    this.store.setPoints(points, labels.with(index, this.nextLabel(labels[index])));
  }

  /** Keep as many points as the lesson takes: evenly through each class, which keeps its share. */
  thin() {
    const { points, labels } = this.store.scene;
    const { maxPoints } = this.board.lesson;
    const byClass = [...points.keys()].sort((a, b) => (this.labelled ? labels[a] - labels[b] : 0));
    const kept = Array.from({ length: maxPoints }, (_, k) => byClass[Math.floor(((k + 0.5) * points.length) / maxPoints)]);
    const chosen = (values) => kept.toSorted((a, b) => a - b).map((index) => values[index]);
    this.selected = null;
    this.store.setPoints(chosen(points), this.labelled ? chosen(labels) : undefined);
  }

  clear() {
    this.selected = null;
    this.store.setPoints([], []);
  }
}
