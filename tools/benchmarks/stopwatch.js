/** From a pointer event to the end of the frame that shows its answer. */

window.stopwatch = {
  /** From the next event of this type to the end of the frame in which `shown` calls back, or else of the next. */
  time(type, shown) {
    return new Promise((done) => {
      let start = null;
      addEventListener(type, (event) => (start = event.timeStamp), { once: true, capture: true });
      // A message posted from a frame's callback arrives once that frame is rendered.
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => done(performance.now() - start);
      shown((inFrame) =>
        inFrame ? port2.postMessage(null) : requestAnimationFrame(() => port2.postMessage(null)),
      );
    });
  },

  onBoard() {
    const root = document.querySelector(".kg");
    const { store, stage } = root.board;
    const before = store.scene.points;
    this.lap = this.time("pointermove", (stop) =>
      root.addEventListener("kg-painted", () => stop(), { once: true }),
    );
    this.pointLap = this.time("pointermove", (stop) => {
      const [{ carried }] = stage.planes;
      carried.show = (id) => {
        Object.getPrototypeOf(carried).show.call(carried, id);
        if (store.scene.points !== before && delete carried.show) stop(true);
      };
    });
  },

  onPlainPage() {
    const title = () => document.querySelector(".gtitle").textContent;
    const before = title();
    this.lap = this.time("pointerup", (stop) => {
      const watcher = new MutationObserver(() => {
        if (!document.querySelector(".gtitle") || title() === before) return;
        watcher.disconnect();
        stop();
      });
      watcher.observe(document.body, { subtree: true, childList: true, characterData: true });
    });
  },

  /** Answer every request at once, with a copy of the last view. */
  cutOutTheServer() {
    const { channel } = document.querySelector(".kg").board;
    const names = Object.keys(channel.parts);
    const view = JSON.stringify({
      "panel:plane": channel.parts["panel:plane"],
      readouts: channel.parts.readouts,
    });
    channel.transport.send = () =>
      queueMicrotask(() =>
        channel.receive({ id: channel.lastId, names, changed: JSON.parse(view) }),
      );
  },
};
