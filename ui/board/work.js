/** The user's work on the board: which lesson is open, what is put there, and when it is kept. */

import { Detour } from "./detour.js";
import { Lecture } from "./lecture.js";
import { Refusal } from "./refusal.js";
import { dataOf, newId } from "./sets.js";
import { newState } from "./store.js";
import { Workspace } from "./workspace.js";

export class Work {
  constructor(board, storage) {
    Object.assign(this, { board, storage, changes: 0, kept: null });
    /** Whether the lesson is still as it was opened, so that a link alone holds its scene. */
    this.untouched = true;
    this.linksTaken = new Set();
    /** The scene of a file, until the page has come to its lesson. */
    this.arriving = null;
    /** @type {Detour | null} */
    this.detour = null;
    /** Points placed in a guide or a lecture that has ended, to offer until other points come. */
    this.leftBehind = null;
    this.workspace = new Workspace(storage);
    this.lecture = new Lecture(storage, board.limits, ({ scene }) =>
      this.workspace.putAside(newId(), { scene, origin: "own" }, "lecture"),
    );
  }

  /** The history to open a lesson with. The scene of a link or a file stands in front of the user's own. */
  start(card, linked) {
    const own = this.workspace.historyOf(card);
    const filed = this.arriving?.lesson === card.name && !linked ? this.arriving : null;
    Object.assign(this, {
      arriving: null,
      leftBehind: null,
      untouched: true,
      kept: filed ? null : (linked ?? own.state.scene),
    });
    if (!linked && !filed) return own;
    const past = own.state.at || own.state.adjusted ? [...(own.past ?? []), own.state] : [];
    return { state: linked ? newState(linked, "link") : newState(filed, "own"), past };
  }

  keep() {
    const { store } = this.board;
    if (store.gesture) return;
    if (this.detour) return this.detour.keep(store.state);
    if (store.scene === this.kept) return;
    Object.assign(this, { untouched: false, kept: store.scene });
    this.workspace.keep(store.lesson, store);
  }

  /** Who goes on from a link to another lesson takes its points along: once, and not again after Back. */
  leave() {
    const { store, card } = this.board;
    const { state } = this.detour?.waiting ?? store;
    const link = JSON.stringify(dataOf(card, state.scene));
    if (state.origin !== "link" || this.linksTaken.has(link)) return;
    this.linksTaken.add(link);
    this.workspace.keepSet(card, { ...state, origin: "own" });
  }

  /** Give the board to a guide's step or to a slide. @param {"guide" | "lecture"} source */
  showStep(source, key, scene) {
    const { board } = this;
    this.detour ??= new Detour(this.workspace, board.store.suspend());
    board.open(this.detour.enter(source, key, scene));
  }

  /** Give it back. Who has no points of their own goes on with those that they have just placed in a guide. */
  endDetour() {
    const { board } = this;
    const { waiting, placed, step } = this.detour;
    const hasOwn = waiting.state.origin !== "preset" || this.workspace.sets(board.card).length > 0;
    const goesOn = step.source === "guide" && placed?.id === board.store.state.id && !hasOwn;
    this.detour = null;
    board.open(waiting);
    if (goesOn) this.putData(placed.scene, "own");
    else if (placed?.scene.lesson === board.store.scene.lesson)
      this.leftBehind = { scene: placed.scene, source: step.source, beside: waiting.state.id };
  }

  /** Other points for the page's lesson, under the user's settings. */
  putData(scene, origin, more = {}) {
    const { store, tour } = this.board;
    // A guide may end by asking for the student's own data.
    if (origin === "own" && tour.atGuidesEnd) tour.finish();
    else tour.leave();
    store.replacePoints(
      { ...dataOf(store.lesson, scene), notes: scene.notes, moved_labels: scene.moved_labels },
      origin,
      more,
    );
  }

  /** More points than the lesson takes. All of them are kept, and it shows a sample. */
  putSampleOf(scene, more) {
    this.putData(scene, "own", more);
    return this.sample();
  }

  /** One of the workspace's sets. */
  putSet(set) {
    const { data, origin, ...more } = this.workspace.checkOut(set, this.board.card);
    this.putData(data, origin, more);
  }

  /**
   * A whole scene of the page's lesson.
   * @param {{scene: object, origin: string, sampleOf?: number}} kept
   */
  putScene({ scene, origin, sampleOf }) {
    const { store, tour } = this.board;
    tour.leave();
    store.replaceScene(scene, origin, { sampleOf });
  }

  /**
   * What a scene file or a lecture file holds.
   * @param {import("./dialogs/types.js").Saved} saved
   */
  putSaved({ scene, slides }) {
    const { tour, card, dialogs, host } = this.board;
    if (slides) {
      this.lecture.open(slides);
      return dialogs.open("Lecture");
    }
    if (scene.lesson === card.name) return this.putScene({ scene, origin: "own" });
    tour.leave();
    this.arriving = scene;
    host.goTo(scene.lesson);
  }

  /** @param {File} file */
  async openFile(file) {
    const { channel, limits } = this.board;
    if (file.size > limits.fileBytes)
      throw new Refusal(`The file is larger than the limit of ${limits.fileBytes / 2 ** 20} MB.`);
    this.putSaved(await channel.call("open", file));
  }

  preset(choice) {
    return this.#change("preset", choice, (scene) => this.putData(scene, "preset"));
  }

  standardise() {
    const { origin, sampleOf } = this.board.store.state;
    return this.#transform("standardise", origin === "sample" ? "sample" : "own", sampleOf);
  }

  /** The sample stays in this lesson, and the others keep all the points. */
  sample() {
    const { store } = this.board;
    return this.#transform("sample", "sample", store.state.sampleOf ?? store.scene.points.length);
  }

  reset() {
    return this.#change("reset", {}, (scene) => this.board.store.reset(scene));
  }

  async forget() {
    const { board } = this;
    // First, since the end of a guide may store its points.
    board.tour.leave();
    await this.storage.clear();
    board.open(this.start(board.card));
  }

  #transform(service, origin, sampleOf) {
    const { store } = this.board;
    const take = (scene) =>
      store.replacePoints(
        { ...dataOf(store.lesson, scene), pinned: scene.pinned, notes: scene.notes },
        origin,
        { sampleOf },
      );
    return this.#change(service, {}, take);
  }

  /** Have the server change the scene. Only the last change counts, and only for the scene that asked. */
  async #change(service, more, take) {
    const { board } = this;
    const [change, generation] = [++this.changes, board.generation];
    const { scene } = await board.channel.call(service, { scene: board.store.scene, ...more });
    if (change === this.changes && generation === board.generation) take(scene);
  }
}
