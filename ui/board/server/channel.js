/** The way to the solver: the newest request wins, and only the frames of a gesture overlap. */

/** @import { Tables } from "../state/tables.js" */
/** @import { AppFacts, Limits } from "./cards.js" */
/** @import { Replies } from "./services.js" */
/** @import { Parts, Reply, Request } from "./wire.js" */

import { attempt } from "../common/refusal.js";
import { Courier, MOST_TRIES, TOO_BUSY } from "./courier.js";
import { waitBeforeAsking } from "./pacing.js";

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
  const { lesson, table, points, labels, settings } = request?.scene ?? {};
  return JSON.stringify([lesson, table, points, labels, settings]);
}

export class Channel {
  /** The newest reply, with all that partial ones have left out. @type {Parts} */
  parts = {};
  lastId = 0;
  /** How many calls of services are under way. */
  calls = 0;
  /** Whether the board has changed since the last request. */
  wanted = false;
  cutOff = false;
  /** Those that have no answer yet, oldest first. @type {Request[]} */
  inFlight = [];
  /** @type {Request | null} */
  latest = null;
  /** How often the server has lacked the tables of the request in flight. */
  #misses = 0;
  /** The request whose tables are on their way. @type {Request | null} */
  #supplying = null;
  #leftAt = 0;
  /** @type {number | undefined} */
  #tookMs;
  /** @type {number | undefined} */
  #askTimer;
  #needs;

  /**
   * @param {(channel: Channel) => Transport} connect
   * @param {object} needs
   * @param {Limits} needs.limits
   * @param {AppFacts["lessons"]} needs.lessons
   * @param {Tables} needs.tables
   * @param {() => Request} needs.request The request for the board as it is now.
   * @param {(parts: Parts, request: Request) => void} needs.answered
   * @param {() => void} needs.refresh
   */
  constructor(connect, needs) {
    this.#needs = needs;
    this.transport = connect(this);
    this.courier = new Courier(this.transport, needs);
  }

  get busy() {
    return this.wanted || this.inFlight.length > 0;
  }

  /**
   * Have the board's present state answered, as soon as the way is free.
   * @param {number} gapMs The least time after the last request, unless the board asks again.
   */
  ask(gapMs = 0) {
    this.wanted = true;
    clearTimeout(this.#askTimer);
    const { latest, inFlight } = this;
    const gap = Math.max(gapMs, waitBeforeAsking(latest, inFlight, this.#tookMs));
    const wait = this.#leftAt + gap - performance.now();
    if (wait === Infinity) return;
    if (wait > 0) {
      this.#askTimer = setTimeout(() => this.ask(gapMs), Math.ceil(wait));
      return;
    }
    this.wanted = false;
    this.#leftAt = performance.now();
    this.latest = Object.assign(this.#needs.request(), { id: ++this.lastId });
    inFlight.push(this.latest);
    this.#misses = 0;
    this.#send(this.latest);
  }

  /** @param {Request} request */
  #send(request) {
    // What held the server up for so long is never sent to it again.
    const hopeless = this.givenUp && this.givenUp === problemOf(request);
    clearTimeout(this.watchdog);
    this.watchdog = setTimeout(
      () => this.#giveUp(!hopeless),
      hopeless ? 0 : 1000 * this.#needs.limits.waitSeconds,
    );
    if (hopeless) return;
    const scene = request.scene && this.courier.brief(request.scene);
    this.transport.send(JSON.stringify({ ...request, scene }));
  }

  /**
   * Send the tables that the server lacks, and then the request again.
   * @param {string[]} names
   */
  async #supply(names) {
    const request = this.inFlight.at(-1);
    // Frames that overlap all lack the same tables.
    if (!request || request === this.#supplying) return;
    this.#supplying = request;
    // A slow network is not the scene's fault.
    clearTimeout(this.watchdog);
    let error = ++this.#misses > MOST_TRIES ? TOO_BUSY : "";
    if (!error)
      await attempt(
        () => this.courier.send(names),
        (cause) => (error = cause),
      );
    if (request === this.#supplying) this.#supplying = null;
    if (!this.inFlight.includes(request)) return;
    if (error) this.#answer({ error });
    else this.#send(request);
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
      const content = body instanceof Blob ? body : JSON.stringify(body);
      return /** @type {Replies[Name]} */ (await this.courier.call(service, content, options));
    } finally {
      this.calls--;
    }
  }

  /**
   * A reply names all its parts, and carries those that changed since the one before.
   * @param {Reply} reply
   */
  receive({ id, names, changed, tookMs }) {
    const known = { ...this.parts, ...changed };
    const named = Object.fromEntries(names.map((name) => [name, known[name]]));
    const parts = /** @type {Parts} */ (named);
    this.parts = parts.partial ? known : parts;
    const isLatest = id === null || id === this.latest?.id;
    const request = isLatest ? this.latest : this.inFlight.find((each) => each.id === id);
    if (!request) return;
    if (this.inFlight.includes(request)) this.#tookMs = parts.missingTables ? undefined : tookMs;
    if (parts.missingTables) {
      this.#supply(parts.missingTables);
      return;
    }
    // A notebook's kernel answers late when it was busy with a cell, through no fault of the scene.
    if (this.givenUp && this.givenUp === problemOf(request)) this.givenUp = null;
    this.#answer(parts, request);
  }

  /** The transport has lost what it was sent. With `cutOff`, it cannot reach the server at all. */
  askAgain(cutOff = this.cutOff) {
    clearTimeout(this.watchdog);
    this.cutOff = cutOff;
    this.inFlight = [];
    this.#tookMs = undefined;
    if (!this.latest) return;
    this.ask();
    this.#needs.refresh();
  }

  close() {
    clearTimeout(this.watchdog);
    clearTimeout(this.#askTimer);
    this.transport.close();
  }

  /** @param {boolean} sent */
  #giveUp(sent) {
    this.givenUp = problemOf(this.latest);
    this.#tookMs = undefined;
    if (sent) this.transport.abandon();
    this.#answer({ error: this.transport.silence ?? tooSlow(this.#needs.limits.waitSeconds) });
  }

  /**
   * The server has passed over any earlier request that is still in flight.
   * @param {Parts} parts
   */
  #answer(parts, request = this.latest) {
    if (!request) return;
    this.inFlight = this.inFlight.slice(this.inFlight.indexOf(request) + 1);
    if (!this.inFlight.length) clearTimeout(this.watchdog);
    this.cutOff = false;
    this.#needs.answered(parts, request);
  }
}
