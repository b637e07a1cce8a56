/** From pointer events to the ends of the display frames that show their answers. */

window.stopwatch = {
  /** Watch a drag of this setting's slider, or with null of a point. */
  watch(setting) {
    const root = document.querySelector(".kg");
    this.board = root.board;
    this.draggedIn = (scene) => (setting ? scene.settings[setting] : scene.points);
    this.reset();
    const moved = (event) => {
      const times = event.getCoalescedEvents().map(({ timeStamp }) => timeStamp);
      this.moves.push({ times, before: this.dragged });
    };
    addEventListener("pointermove", moved, { capture: true });
    root.addEventListener("kg-painted", ({ detail: request }) => this.answered(request));
  },

  get dragged() {
    return this.draggedIn(this.board.store.scene);
  },

  reset() {
    this.moves = [];
    this.answers = [];
    this.shown = this.dragged;
  },

  answered(request) {
    this.error ??= this.board.channel.parts.error;
    const answer = { holds: this.draggedIn(request.scene), came: performance.now() };
    // A message posted from a frame's callback arrives once that frame is rendered.
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      this.answers.push({ ...answer, painted: performance.now() });
      this.shown = answer.holds;
      this.onShown?.();
    };
    requestAnimationFrame((frame) => {
      answer.frame = frame;
      port2.postMessage(null);
    });
  },

  /** Until the answer to the last move is on the screen. */
  caughtUp() {
    return new Promise((done, fail) => {
      const timer = setTimeout(() => fail(new Error("The last move got no answer.")), 60_000);
      this.onShown = () => {
        if (String(this.shown) !== String(this.dragged)) return;
        clearTimeout(timer);
        this.onShown = null;
        done();
      };
      this.onShown();
    });
  },

  /** Since the last reading. An answer counts only if it is to a newer move than the last was. */
  read() {
    if (this.error) throw new Error(this.error);
    const changes = this.moves
      .map(({ times, before }, index) => ({
        times,
        before: String(before),
        after: String(this.moves[index + 1]?.before ?? this.dragged),
      }))
      .filter(({ before, after }) => before !== after);
    const waits = [];
    const frames = new Set();
    let answers = 0;
    let next = 0;
    for (const { holds, came, painted, frame } of this.answers) {
      const text = String(holds);
      const last = changes.findIndex(
        ({ times, after }, index) => index >= next && times[0] < came && after === text,
      );
      if (last < 0) continue;
      // A move that was passed over waits for the answer to a later one.
      for (const { times } of changes.slice(next, last + 1))
        waits.push(...times.map((time) => (painted - time) / 1000));
      next = last + 1;
      answers++;
      frames.add(frame);
    }
    const seconds = (this.answers.at(-1)?.painted - changes[0]?.times[0]) / 1000;
    this.reset();
    return { waits, answers, painted: frames.size, seconds };
  },

  /** Answer every request at once, with a copy of the last view's first panel. */
  cutOutTheServer() {
    const { channel, stage } = this.board;
    const names = Object.keys(channel.parts);
    const panel = `panel:${stage.planes[0].panel.key}`;
    const { [panel]: marks, readouts } = channel.parts;
    const view = JSON.stringify({ [panel]: marks, readouts });
    channel.transport.send = (text) => {
      const { id } = JSON.parse(text);
      queueMicrotask(() => channel.receive({ id, names, changed: JSON.parse(view) }));
    };
  },
};
