/** From pointer events to the ends of the display frames that show their answers. */

window.stopwatch = {
  /** Watch a drag of this setting's slider, or with null of a point. */
  watch(setting) {
    const root = document.querySelector(".kg");
    this.board = root.board;
    this.draggedIn = (scene) => (setting ? scene.settings[setting] : scene.points);
    this.reset();
    // Only the current board, which has a transport, acts on raw updates.
    const raw = this.board.channel.transport ? ["pointerrawupdate"] : [];
    for (const type of [...raw, "pointermove", "input"])
      root.addEventListener(type, (event) => this.handled(event));
    root.addEventListener("kg-painted", ({ detail: request }) => this.answered(request));
  },

  get dragged() {
    return this.draggedIn(this.board.store.scene);
  },

  reset() {
    this.changes = [];
    this.answers = [];
    this.shown = this.last = this.dragged;
  },

  /** Put a change down to the pointer events that the board has just had. */
  handled(event) {
    if (event instanceof PointerEvent) {
      const times = event.getCoalescedEvents().map(({ timeStamp }) => timeStamp);
      const counted = this.changes.at(-1)?.times.at(-1) ?? 0;
      this.times = times.filter((time) => time > counted);
    }
    if (this.dragged === this.last || !this.times?.length) return;
    this.last = this.dragged;
    this.changes.push({ times: this.times, holds: this.last });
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
    const changes = this.changes.map(({ times, holds }) => ({ times, after: String(holds) }));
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
