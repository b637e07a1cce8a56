/** The Streamlit page around the board: it gets a copy of the scene, and may send commands. */

const HAND_OVER_MS = 300;

export class Host {
  constructor(board) {
    this.board = board;
    this.component = null;
    this.sent = {};
  }

  /** Called on every run of the page. */
  update(component) {
    const { board } = this;
    const { card, command, reply } = component.data;
    const moved = component.parentElement !== this.component?.parentElement;
    this.component = component;
    if (moved || card.name !== board.card?.name) {
      this.sent = {};
      board.enter(card);
    }
    if (command && command.id !== board.workspace.kept.command) this.#obey(command);
    board.channel.receiveFromStreamlit(reply);
  }

  #obey({ id, scene, own, refit, link, names, lecture, play }) {
    const { board } = this;
    const { store, tour, workspace } = board;
    if (scene && scene.lesson !== board.card.name) return;
    workspace.kept.command = id;
    const url = new URL(location.href);
    // Streamlit remembers a link after the address has dropped it. It must not undo later work.
    if (link && !url.searchParams.has("scene")) return;
    if (link) {
      url.searchParams.delete("scene");
      history.replaceState(history.state, "", url);
    }
    if (scene) {
      tour.leave();
      store.commit({ scene, own: own ?? store.state.own, fitted: refit ? null : store.state.fitted });
    }
    if (names) store.look(names);
    if (lecture) {
      workspace.kept.lecture = lecture;
      // An echo would rerun the page, and wipe a caption that is being typed.
      this.sent.lecture = JSON.stringify(lecture);
    }
    if (play) {
      tour.lecture(workspace.kept.lecture);
      board.presenting.toggle(true);
    }
    workspace.save();
    this.handOver();
  }

  /** Soon after the board comes to rest, since each hand-over reruns the page. */
  handOver({ again = false } = {}) {
    if (again) this.sent = {};
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      const { board } = this;
      if (board.store.gesture || !board.root.isConnected) return;
      this.send("scene", board.shownScene);
      this.send("lecture", board.workspace.kept.lecture);
    }, HAND_OVER_MS);
  }

  send(name, value) {
    const text = JSON.stringify(value);
    if (text === this.sent[name]) return;
    this.sent[name] = text;
    this.component.setStateValue(name, JSON.parse(text));
  }
}
