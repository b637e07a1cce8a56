/** The user's work on the board: which lesson is open, what is put there, and when it is kept. */

import { Lecture } from "./lecture.js";
import { Refusal } from "./refusal.js";
import { dataOf } from "./sets.js";
import { newState } from "./store.js";
import { Workspace } from "./workspace.js";

export class Work {
  constructor(board, storage) {
    Object.assign(this, { board, storage, changes: 0, kept: null });
    /** Whether the lesson is still as it was opened, so that a link alone holds its scene. */
    this.untouched = true;
    this.linksTaken = new Set();
    this.workspace = new Workspace(storage);
    this.lecture = new Lecture(storage, board.limits);
  }

  /** The history to open a lesson with. A link's scene stands in front of the user's own. */
  start(card, linked) {
    const own = this.workspace.historyOf(card);
    const history = linked ? { state: newState(linked, "link"), past: own.state.at ? [own.state] : [] } : own;
    Object.assign(this, { untouched: true, kept: history.state.scene });
    return history;
  }

  keep() {
    const { store, tour } = this.board;
    if (store.gesture || tour.active || store.scene === this.kept) return;
    Object.assign(this, { untouched: false, kept: store.scene });
    this.workspace.keep(store.lesson, store);
  }

  /** Who goes on from a link to another lesson takes its points along: once, and not again after Back. */
  leave() {
    const { store, tour, card } = this.board;
    const { state } = tour.active ? tour.waiting : store;
    const link = JSON.stringify(dataOf(card, state.scene));
    if (state.origin !== "link" || this.linksTaken.has(link)) return;
    this.linksTaken.add(link);
    this.workspace.keepSet(card, { ...state, origin: "own" });
  }

  /** Other points for the page's lesson, under the user's settings. */
  putData(scene, origin, more) {
    const { store, tour } = this.board;
    // A guide may end by asking for the student's own data.
    if (origin === "own" && tour.atGuidesEnd) tour.finish();
    else tour.leave();
    store.replace({ ...dataOf(store.lesson, scene), notes: scene.notes }, origin, more);
  }

  /** What a scene file or a lecture file holds. */
  putSaved({ scene, slides }) {
    const { store, tour, card, lessons, dialogs, host } = this.board;
    if (slides) {
      this.lecture.open(slides);
      return dialogs.open("Lecture");
    }
    tour.leave();
    if (scene.lesson === card.name) return store.commit(newState(scene, "own"));
    this.workspace.keep(lessons[scene.lesson], { state: newState(scene, "own") });
    host.goTo(scene.lesson);
  }

  /** @param {File} file */
  async openFile(file) {
    const { channel, limits } = this.board;
    if (file.size > limits.fileBytes) throw new Refusal(`The file is larger than the limit of ${limits.fileBytes / 2 ** 20} MB.`);
    this.putSaved(await channel.call("open", file));
  }

  preset(choice) {
    return this.#change("preset", choice, (scene) => this.putData(scene, "preset"));
  }

  standardise() {
    return this.#transform("standardise", this.board.store.state.origin === "sample" ? "sample" : "own");
  }

  /** The sample stays in this lesson, and the others keep all the points. */
  sample() {
    return this.#transform("sample", "sample");
  }

  reset() {
    const { store } = this.board;
    return this.#change("reset", {}, ({ settings, hidden }) =>
      store.commit({ scene: { ...store.scene, settings, hidden, camera: undefined, zooms: undefined, pinned: undefined, moved_labels: undefined }, fitted: null }),
    );
  }

  async forget() {
    const { board } = this;
    await this.storage.clear();
    board.tour.leave();
    board.open(this.start(board.card));
  }

  #transform(service, origin) {
    const { store } = this.board;
    return this.#change(service, {}, (scene) => store.replace({ ...dataOf(store.lesson, scene), pinned: scene.pinned, notes: scene.notes }, origin));
  }

  /** Have the server change the scene. Only the last change counts, and only for the scene that asked. */
  async #change(service, more, take) {
    const { board } = this;
    const [change, generation] = [++this.changes, board.generation];
    const { scene } = await board.channel.call(service, { scene: board.store.scene, ...more });
    if (change === this.changes && generation === board.generation) take(scene);
  }
}
