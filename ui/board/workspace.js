/** What outlives a change of lesson and a reload: the user's points, settings and lecture. */

const KEY = "kernel-geometry-workspace-1";

export class Workspace {
  constructor() {
    this.kept = { own: {}, lessons: {}, lecture: [], command: null, ...read() };
  }

  /** @returns {import("./store.js").State} */
  stateOf(card) {
    const { own, lessons } = this.kept;
    const scene = lessons[card.name] ?? card.opening;
    const mine = (card.classes > 2 && own.multiclass) || own[card.data];
    if (!mine) return { scene, own: false, fitted: null };
    return { scene: { ...scene, ...dataOf({}), ...mine }, own: true, fitted: null };
  }

  /** @param {import("./store.js").State} state */
  keep(card, { scene, own }) {
    const kind = scene.labels?.some((label) => label > 1) ? "multiclass" : card.data;
    if (card.classes > 2) delete this.kept.own.multiclass;
    if (own && kind !== "none") this.kept.own[kind] = dataOf(scene);
    else delete this.kept.own[kind];
    this.kept.lessons[card.name] = own ? { ...scene, ...dataOf(card.opening) } : scene;
    this.save();
  }

  /** The value that the user left in another lesson's setting. */
  setting(lesson, name) {
    return this.kept.lessons[lesson]?.settings[name];
  }

  save() {
    try {
      sessionStorage.setItem(KEY, JSON.stringify(this.kept));
    } catch {
      // Storage is full, or barred inside a frame. The work then lasts until a reload.
    }
  }
}

function dataOf({ points, labels, axis_names, class_names, ranges, stretch }) {
  return { points, labels, axis_names, class_names, ranges, stretch };
}

function read() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY));
  } catch {
    return null;
  }
}
