/** The way to the solver: one request in flight, and the newest wins. */

/** @import { Replies } from "./services.js" */
/** @import { Parts, Reply, Request } from "./wire.js" */

import { Refusal } from "../common/refusal.js";

/**
 * For a call that may take long.
 * @typedef {object} CallOptions
 * @property {AbortSignal} [signal] Aborting it ends the work on the server too.
 * @property {(progress: number) => void} [onProgress] From 0 to 1. Quick work reports none.
 */

/**
 * What a host gives the board to ask with.
 * @typedef {object} Transport
 * @property {(text: string) => void} send A request. Its replies go to `channel.receive`.
 * @property {(service: string, body: string | Blob, options?: CallOptions) => Promise<{error?: string}>} call
 *   It gives the result or an `error`, and never fails. Once it is aborted, it may give anything.
 * @property {() => void} abandon Drop the request that is under way.
 * @property {() => void} close
 * @property {string} [silence] What to say when no answer comes.
 */

/** @param {number} seconds */
const tooSlow = (seconds) =>
  `This scene got no answer within ${seconds} seconds. Your points are kept: change a setting, or undo.`;

/** @param {Request | null} request */
function problemOf(request) {
  const { lesson, points, labels, settings } = request?.scene ?? {};
  return JSON.stringify([lesson, points, labels, settings]);
}

export class Channel {
  /** The newest reply, whole. @type {Parts} */
  parts = {};
  lastId = 0;
  /** How many calls of services are under way. */
  calls = 0;
  /** Whether the board has changed since the request in flight. */
  wanted = false;
  cutOff = false;
  /** @type {Request | null} */
  inFlight = null;
  /** @type {Request | null} */
  latest = null;
  #needs;

  /**
   * @param {(channel: Channel) => Transport} connect
   * @param {object} needs
   * @param {{waitSeconds: number}} needs.limits
   * @param {() => Request} needs.request The request for the board as it is now.
   * @param {(parts: Parts, request: Request) => void} needs.answered
   * @param {() => void} needs.refresh
   */
  constructor(connect, needs) {
    this.#needs = needs;
    this.transport = connect(this);
  }

  get busy() {
    return this.wanted || this.inFlight !== null;
  }

  /** Have the board's present state answered, as soon as the way is free. */
  ask() {
    this.wanted = true;
    if (this.inFlight) return;
    this.wanted = false;
    this.inFlight = this.latest = { id: ++this.lastId, ...this.#needs.request() };
    // What held the server up for so long is never sent to it again.
    const hopeless = this.givenUp && this.givenUp === problemOf(this.latest);
    this.watchdog = setTimeout(
      () => this.#giveUp(!hopeless),
      hopeless ? 0 : 1000 * this.#needs.limits.waitSeconds,
    );
    if (!hopeless) this.transport.send(JSON.stringify(this.latest));
  }

  /** Break off slow work whose first answer has come. */
  stop() {
    if (!this.busy) this.transport.send(JSON.stringify({ stop: true }));
  }

  /**
   * One of the server's services, beside the stream of answers.
   * @throws {Refusal} Also if it is aborted.
   * @template {keyof Replies} Name
   * @param {Name} service
   * @param {object} body
   * @param {CallOptions} [options]
   */
  async call(service, body, options = {}) {
    this.calls++;
    try {
      const { error, ...result } = await this.transport.call(
        service,
        body instanceof Blob ? body : JSON.stringify(body),
        options,
      );
      if (options.signal?.aborted) throw new Refusal("This was stopped.");
      if (error) throw new Refusal(error);
      return /** @type {Replies[Name]} */ (result);
    } finally {
      this.calls--;
    }
  }

  /**
   * A reply names all its parts, and carries those that changed since the one before.
   * @param {Reply} reply
   */
  receive({ id, names, changed }) {
    const known = { ...this.parts, ...changed };
    const named = Object.fromEntries(names.map((name) => [name, known[name]]));
    this.parts = /** @type {Parts} */ (named);
    if (id !== null && id !== this.latest?.id) return;
    // A notebook's kernel answers late when it was busy with a cell, through no fault of the scene.
    if (this.givenUp && this.givenUp === problemOf(this.latest)) this.givenUp = null;
    this.#answer(this.parts);
  }

  /** The transport has lost what it was sent. With `cutOff`, it cannot reach the server at all. */
  askAgain(cutOff = this.cutOff) {
    clearTimeout(this.watchdog);
    this.cutOff = cutOff;
    this.inFlight = null;
    if (!this.latest) return;
    this.ask();
    this.#needs.refresh();
  }

  close() {
    clearTimeout(this.watchdog);
    this.transport.close();
  }

  /** @param {boolean} sent */
  #giveUp(sent) {
    this.givenUp = problemOf(this.latest);
    if (sent) this.transport.abandon();
    this.#answer({ error: this.transport.silence ?? tooSlow(this.#needs.limits.waitSeconds) });
  }

  /** @param {Parts} parts */
  #answer(parts) {
    clearTimeout(this.watchdog);
    this.cutOff = false;
    this.inFlight = null;
    if (this.latest) this.#needs.answered(parts, this.latest);
  }
}
