/** The way to the server: a socket that mends itself, and plain requests while there is none. */

const RETRY_MS = [150, 400, 1000, 2000];
const NO_CONNECTION = "No connection to the server. Your work is kept: try again in a moment.";
const TOO_LARGE = 413;
const PROXY_LIMIT = "This is larger than a proxy on the way to the server lets through.";

/** @import { Channel, Transport as AnyTransport } from "../channel.js" */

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
    if (this.live) return this.socket?.send(text);
    this.posting = new AbortController();
    const { signal } = this.posting;
    this.#answersTo(text, signal).then((whole) => {
      if (!whole)
        setTimeout(
          () => signal.aborted || this.channel.askAgain(true),
          this.channel.cutOff ? RETRY_MS.at(-2) : 0,
        );
    });
  }

  /** @param {string} service @param {string | Blob} body */
  async call(service, body) {
    try {
      const response = await this.#post(`kg-call/${service}`, body);
      return response.status === TOO_LARGE ? { error: PROXY_LIMIT } : await response.json();
    } catch {
      return { error: NO_CONNECTION };
    }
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

  /** @param {string} path @param {string | Blob} body @param {AbortSignal} [signal] */
  #post(path, body, signal) {
    return fetch(this.#address(path), {
      method: "POST",
      headers: { "Content-Type": "application/octet-stream" },
      body,
      signal,
    });
  }

  /** The replies come one a line. @param {string} text @param {AbortSignal} signal @returns {Promise<boolean>} Whether they all came. */
  async #answersTo(text, signal) {
    const response = await this.#post("kg-ask", text, signal).catch(() => null);
    if (!response?.ok || !response.body) return false;
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    while (!signal.aborted) {
      const read = await reader.read().catch(() => null);
      if (!read || read.done) return Boolean(read);
      const lines = (rest + read.value).split("\n");
      rest = lines.pop() ?? "";
      for (const reply of lines) if (!signal.aborted) this.channel.receive(JSON.parse(reply));
    }
    return true;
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
