/** Changes to the points, whether a pointer, a key or a button asks for them, and which are in hand. */

/** @import { HandleMark, Pair } from "../server/wire.js" */
/** @import { Store } from "./store.js" */

import { CLASS_LABELS, dimensionOf } from "./sets.js";

/**
 * A handle, with the values of the list that it writes an entry of.
 * @typedef {HandleMark & {list?: number[]}} Grip
 */

/**
 * What a grip at a place makes of its setting.
 * @param {Grip} grip
 * @param {Pair} place
 */
function valueAt({ list, entry, sideways }, place) {
  if (list && entry !== null) return list.with(entry, place[1]);
  return sideways ? place[0] : place;
}

export class Edits {
  /** The class of the next point. */
  label = 1;
  /** Whether points go to the nearest place of the grid. */
  snap = false;
  /** @type {number | null} */
  selected = null;
  /**
   * The point under the pointer, which lights up in every panel.
   * @type {number | null}
   */
  hovered = null;
  /**
   * The point that the pointer is dragging.
   * @type {number | null}
   */
  carried = null;
  #pointCount = 0;
  #store;
  #warn;
  #refresh;

  /**
   * @param {object} needs
   * @param {Store} needs.store
   * @param {(text: string) => void} needs.warn
   * @param {() => void} needs.refresh
   */
  constructor({ store, warn, refresh }) {
    this.#store = store;
    this.#warn = warn;
    this.#refresh = refresh;
  }

  get labelled() {
    return this.#store.lesson.data === "classification";
  }

  /** Whether the labels are shown, and can be changed. Where they are not, they are still kept. */
  get showsClasses() {
    return this.labelled && !this.#store.lesson.hidesClasses;
  }

  /** The classes that a new point can be given. */
  get offeredLabels() {
    return this.showsClasses ? CLASS_LABELS.slice(0, this.#store.lesson.classes) : [];
  }

  /** @param {number} label */
  nextLabel(label) {
    if (!this.showsClasses) return label;
    return CLASS_LABELS[(CLASS_LABELS.indexOf(label) + 1) % this.#store.lesson.classes];
  }

  /** @param {number} label */
  chooseLabel(label) {
    this.label = label;
    this.#refresh();
  }

  toggleSnap() {
    this.snap = !this.snap;
    this.#refresh();
  }

  /** @param {number | null} index */
  select(index) {
    this.selected = index;
    this.#refresh();
  }

  /** @param {number | null} index */
  hover(index) {
    if (index === this.hovered) return;
    this.hovered = index;
    this.#refresh();
  }

  /** For another scene, whose points are not these. */
  letGo() {
    this.selected = null;
    this.hovered = null;
  }

  /** Drop what a change of the scene has left without meaning. */
  followScene() {
    const { length } = this.#store.scene.points;
    // Points are known by their place in the list, which a deletion shifts.
    if (length !== this.#pointCount) this.hovered = null;
    this.#pointCount = length;
    if (this.selected !== null && this.selected >= length) this.selected = null;
    if (!this.offeredLabels.includes(this.label)) this.label = 1;
  }

  /**
   * @param {Pair} place
   * @returns {boolean} False if the lesson has no room for it.
   */
  add(place, label = this.label) {
    const store = this.#store;
    const { points, labels = [] } = store.scene;
    const { maxPoints } = store.lesson;
    if (points.length >= maxPoints) {
      this.#warn(`This lesson takes up to ${maxPoints.toLocaleString("en")} points.`);
      return false;
    }
    this.selected = points.length;
    store.setPoints(
      [...points, this.#pointAt(place)],
      this.labelled ? [...labels, label] : undefined,
    );
    return true;
  }

  /**
   * @param {number} index
   * @param {Pair} place
   */
  move(index, place) {
    const { points } = this.#store.scene;
    const point = this.#pointAt(place);
    const moves = point.some((value, axis) => value !== points[index][axis]);
    if (moves) this.#store.setPoints(points.with(index, point));
  }

  /**
   * On a line, the height of a place does not count.
   * @param {Pair} place
   */
  #pointAt(place) {
    return place.slice(0, dimensionOf(this.#store.scene));
  }

  /** @param {[Grip, Pair][]} moves Each grip with its new place. */
  moveGrips(moves) {
    const changes = moves.map(([grip, place]) => [grip.setting, valueAt(grip, place)]);
    const others = moves.flatMap(([grip]) => Object.entries(grip.also ?? {}));
    this.#store.setSeveral(Object.fromEntries([...others, ...changes]));
  }

  remove(index = this.selected) {
    if (index === null) return;
    const { points, labels } = this.#store.scene;
    this.selected = null;
    this.#store.setPoints(points.toSpliced(index, 1), labels?.toSpliced(index, 1));
  }

  relabel(index = this.selected) {
    const { points, labels } = this.#store.scene;
    if (index === null || !labels || !this.showsClasses) return;
    this.#store.setPoints(points, labels.with(index, this.nextLabel(labels[index])));
  }

  /** It makes a new set, so that the old one stays among the recent ones. */
  clear() {
    const { scene, fitted } = this.#store.state;
    if (!scene.points.length) return;
    this.selected = null;
    const { dimension, pinned } = scene;
    this.#store.replacePoints({ points: [], labels: [], dimension, pinned }, "own", { fitted });
  }
}
