/** The way to the kernel: a widget's messages, which every view of that widget hears. */

import { newId } from "../sets.js";

/** @implements {import("../channel.js").Transport} */
export class Transport {
  silence =
    "The kernel has not answered for a minute. It may be busy with a cell. If it was restarted, run the board’s cell again.";

  constructor(model) {
    Object.assign(this, { model, view: newId(), calls: new Map(), lastCall: 0, channel: null });
    this.listener = (message) => this.#hear(message);
    model.on("msg:custom", this.listener);
  }

  tell(message, buffers) {
    this.model.send({ view: this.view, ...message }, undefined, buffers);
  }

  send(request) {
    this.tell({ request });
  }

  async call(service, body) {
    const buffers = body instanceof Blob ? [await body.arrayBuffer()] : undefined;
    const call = ++this.lastCall;
    return new Promise((done) => {
      this.calls.set(call, done);
      this.tell({ service, call, body: buffers ? "" : body }, buffers);
    });
  }

  /** Only the notebook can interrupt its kernel. */
  abandon() {}

  close() {
    this.model.off("msg:custom", this.listener);
  }

  #hear({ view, call, text, more, again }) {
    if (again) return this.channel?.askAgain();
    if (view !== this.view) return;
    if (call) {
      this.calls.get(call)(JSON.parse(text));
      return this.calls.delete(call);
    }
    this.channel.receive(JSON.parse(text));
    if (more && !this.channel.busy) this.tell({});
  }
}
