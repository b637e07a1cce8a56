/** The way to the kernel: a widget's messages, which every view of that widget hears. */

import { newId } from "../../state/sets.js";

/** @import { CallOptions, Channel, Transport as AnyTransport } from "../../server/channel.js" */

/**
 * A reply from kernel_geometry/api/board.py, or else its wish to be asked `again`.
 * @typedef {object} Message
 * @property {string} view
 * @property {number} call The number of the call, or 0 for an answer to the board's request.
 * @property {string} text
 * @property {boolean} more Whether there is a further slice, which the kernel does when told to.
 * @property {boolean} [again]
 */

/**
 * What is used here of anywidget's model.
 * @typedef {object} Model
 * @property {(event: string, listener: (message: Message) => void) => void} on
 * @property {(event: string, listener: (message: Message) => void) => void} off
 * @property {(message: object, callbacks: undefined, buffers?: ArrayBuffer[]) => void} send
 */

/** @implements {AnyTransport} */
export class Transport {
  silence =
    "The kernel has not answered for a minute. It may be busy with a cell. If it was restarted, run the board’s cell again.";
  /** @type {Channel | null} */
  channel = null;
  #model;
  #view = newId();
  #lastCall = 0;
  /** @type {Map<number, CallOptions & {resolve: (result: object) => void}>} */
  #calls = new Map();
  /** @param {Message} message */
  #listener = (message) => this.#hear(message);

  /** @param {Model} model */
  constructor(model) {
    this.#model = model;
    model.on("msg:custom", this.#listener);
  }

  /** @param {object} message @param {ArrayBuffer[]} [buffers] */
  tell(message, buffers) {
    this.#model.send({ view: this.#view, ...message }, undefined, buffers);
  }

  /** @param {string} request */
  send(request) {
    this.tell({ request });
  }

  /**
   * @param {string} service
   * @param {string | Blob} body
   * @param {CallOptions} [options]
   * @returns {Promise<{error?: string}>}
   */
  async call(service, body, { signal, onProgress } = {}) {
    const buffers = body instanceof Blob ? [await body.arrayBuffer()] : undefined;
    if (signal?.aborted) return {};
    const call = ++this.#lastCall;
    return new Promise((resolve) => {
      this.#calls.set(call, { resolve, onProgress });
      signal?.addEventListener("abort", () => this.#stop(call));
      this.tell({ service, call, body: buffers ? "" : body }, buffers);
    });
  }

  /** Only the notebook can interrupt its kernel. */
  abandon() {}

  close() {
    for (const call of this.#calls.keys()) this.#stop(call);
    this.#model.off("msg:custom", this.#listener);
  }

  /** @param {number} call */
  #stop(call) {
    const waiting = this.#calls.get(call);
    if (!waiting) return;
    this.#calls.delete(call);
    this.tell({ call, stop: true });
    waiting.resolve({ error: "This was stopped." });
  }

  /** @param {Message} message */
  #hear({ view, call, text, more, again }) {
    if (again) this.channel?.askAgain();
    if (view !== this.#view) return;
    const reply = JSON.parse(text);
    const waiting = this.#calls.get(call);
    if (call === 0) {
      this.channel?.receive(reply);
      if (more && !this.channel?.busy) this.tell({ call });
    } else if (more) {
      waiting?.onProgress?.(reply.progress);
      if (this.#calls.has(call)) this.tell({ call });
    } else {
      this.#calls.delete(call);
      waiting?.resolve(reply);
    }
  }
}
