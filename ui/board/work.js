/** The user's work on the board: which lesson is open, what is put there, and when it is kept. */

import { Lecture } from "./lecture.js";
import { Refusal } from "./refusal.js";
import { dataOf } from "./sets.js";
import { newState } from "./store.js";
import { Workspace } from "./workspace.js";

export class Work {
  constructor(board, storage) {
    Object.assign(this, { board, storage, changes: 0, kept: null });
    /** Whether a link's scene is open and unchanged, so that the link alone still holds it. */
    this.linked = false;
    this.workspace = new Workspace(storage);
    this.lecture = new Lecture(storage, board.limits);
  }

  /** The history to open a lesson with. A link's scene stands in front of the user's own. */
  start(card, linked) {
    const own = this.workspace.historyOf(card);
    const history = linked ? { state: newState(linked, "link"), past: own.state.at ? [own.state] : [] } : own;
    Object.assign(this, { linked: Boolean(linked), kept: history.state.scene });
    return history;
  }

  keep() {
    const { store, tour } = this.board;
    if (store.gesture || tour.active || store.scene === this.kept) return;
    Object.assign(this, { linked: false, kept: store.scene });
    this.workspace.keep(store.lesson, store);
  }

  /** Who goes on from a link to another lesson takes its points along. */
  leave() {
    const { store, tour, card } = this.board;
    const { state } = tour.active ? tour.waiting : store;
    if (state.origin === "link") this.workspace.keep(card, { state: { ...state, origin: "own" } });
  }

  /** Other points for the page's lesson, under the user's settings. */
  putData(scene, origin, more) {
    const { store, tour } = this.board;
    tour.leave();
    store.replace(dataOf(store.lesson, scene), origin, more);
  }

  /** What a scene file or a lecture file holds. */
  putSaved({ scene, slides }) {
    const { store, tour, card, lessons, header, host } = this.board;
    if (slides) {
      this.lecture.replace(slides);
      return header.open("Lecture");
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
      store.commit({ scene: { ...store.scene, settings, hidden, camera: undefined, pinned: undefined }, fitted: null }),
    );
  }

  async forget() {
    const { board } = this;
    await this.storage.clear();
    this.lecture.before = null;
    board.tour.leave();
    board.open(this.start(board.card));
    board.tell("forgotten");
  }

  #transform(service, origin) {
    const { store } = this.board;
    return this.#change(service, {}, (scene) => store.replace({ ...dataOf(store.lesson, scene), pinned: scene.pinned }, origin));
  }

  /** Have the server change the scene. Only the last change counts, and only for the scene that asked. */
  async #change(service, more, take) {
    const { board } = this;
    const [change, generation] = [++this.changes, board.generation];
    const { scene } = await board.channel.call(service, { scene: board.store.scene, ...more });
    if (change === this.changes && generation === board.generation) take(scene);
  }
}
