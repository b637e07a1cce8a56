/** From a pointer event to the end of the frame that shows its answer. */

window.stopwatch = {
  /** Time the next event of this type. */
  arm(type, answered) {
    this.lap = new Promise((done) => {
      let start = null;
      addEventListener(type, (event) => (start = event.timeStamp), { once: true, capture: true });
      // A message posted from a frame's callback arrives once that frame is rendered.
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => done(performance.now() - start);
      answered(() => requestAnimationFrame(() => port2.postMessage(null)));
    });
  },

  onBoard() {
    const root = document.querySelector(".kg");
    this.arm("pointermove", (stop) => root.addEventListener("kg-painted", stop, { once: true }));
  },

  onPlainPage() {
    const title = () => document.querySelector(".gtitle").textContent;
    const before = title();
    this.arm("pointerup", (stop) => {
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
    const view = JSON.stringify({ "panel:plane": channel.parts["panel:plane"], readouts: channel.parts.readouts });
    channel.line.send = () =>
      queueMicrotask(() => channel.receive({ id: channel.lastId, names, changed: JSON.parse(view) }));
  },
};
