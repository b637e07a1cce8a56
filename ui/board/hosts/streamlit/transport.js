/** The way to the server: a socket that mends itself, and plain requests while there is none. */

import { callService, post } from "./calls.js";
import { readReplies } from "./replies.js";

const RETRY_MS = [150, 400, 1000, 2000];

/** @import { CallOptions, Channel, Transport as AnyTransport } from "../../server/channel.js" */

/** @implements {AnyTransport} */
export class Transport {
  /** @type {WebSocket | null} */
  socket = null;
  /** How often in a row the socket could not be opened. */
  failures = 0;
  posting = new AbortController();
  closed = new AbortController();

  /** @param {URL} base @param {Channel} channel */
  constructor(base, channel) {
    this.base = base;
    this.channel = channel;
    // By this the server finds the board's previous solution, also for a figure or after a reconnection.
    this.name = [...crypto.getRandomValues(new Uint8Array(16))]
      .map((byte) => byte.toString(16).padStart(2, "0"))
      .join("");
    this.#connect();
    addEventListener("offline", () => this.#lost(), { signal: this.closed.signal });
  }

  get live() {
    return this.socket?.readyState === WebSocket.OPEN;
  }

  /** @param {string} text */
  send(text) {
    this.posting.abort();
    if (this.live) {
      this.socket?.send(text);
      return;
    }
    this.posting = new AbortController();
    this.#askWithoutSocket(text, this.posting.signal);
  }

  /** @param {string} service @param {string | Blob} body @param {CallOptions} [options] */
  call(service, body, options) {
    return callService(this.#address(`kg-call/${service}`), body, options);
  }

  abandon() {
    this.posting.abort();
    this.#reconnect();
  }

  close() {
    this.closed.abort();
    this.abandon();
  }

  /** @param {string} path */
  #address(path) {
    return new URL(`${path}?board=${this.name}`, this.base).href;
  }

  /** If its replies break off, the channel asks again. @param {string} text @param {AbortSignal} signal */
  async #askWithoutSocket(text, signal) {
    const complete = await readReplies(
      await post(this.#address("kg-ask"), text, signal),
      (reply) => {
        if (!signal.aborted) this.channel.receive(reply);
      },
    );
    if (complete) return;
    const askAgain = () => {
      if (!signal.aborted) this.channel.askAgain(true);
    };
    setTimeout(askAgain, this.channel.cutOff ? RETRY_MS.at(-2) : 0);
  }

  #connect() {
    if (this.closed.signal.aborted) return;
    this.socket = new WebSocket(this.#address("kg-live").replace(/^http/, "ws"));
    this.socket.onopen = () => (this.failures = 0);
    this.socket.onmessage = ({ data }) => this.channel.receive(JSON.parse(data));
    this.socket.onclose = () => this.#lost();
  }

  #lost() {
    const wasInUse = this.socket && this.failures === 0;
    this.#reconnect();
    if (wasInUse) this.channel.askAgain();
  }

  #reconnect() {
    if (!this.socket) return;
    Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.socket = null;
    setTimeout(() => this.#connect(), RETRY_MS[this.failures++] ?? RETRY_MS.at(-1));
  }
}
