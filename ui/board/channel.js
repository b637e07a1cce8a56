/** The way to the solver: one request in flight, and the newest wins. */

import { Refusal } from "./refusal.js";

/**
 * What a host gives the board to ask with.
 * @typedef {object} Line
 * @property {(text: string) => void} send A request. Its replies go to `channel.receive`.
 * @property {(service: string, body: string | Blob) => Promise<any>} call
 * @property {() => void} abandon Drop the request that is under way.
 * @property {() => void} close
 * @property {string} [silence] What to say when no answer comes.
 */

const tooSlow = (seconds) =>
  `This scene got no answer within ${seconds} seconds. Your points are kept: change a setting, or undo.`;

const problemOf = ({ scene: { lesson, points, labels, settings } }) =>
  JSON.stringify([lesson, points, labels, settings]);

export class Channel {
  /**
   * @param {(channel: Channel) => Line} connect
   * @param {object} board
   * @param {{waitSeconds: number}} board.limits
   * @param {() => object} board.request The request for the board as it is now.
   * @param {(parts: any, request: any) => void} board.answered
   * @param {() => void} board.refresh
   */
  constructor(connect, board) {
    Object.assign(this, {
      board,
      parts: {},
      lastId: 0,
      calls: 0,
      wanted: false,
      cutOff: false,
      inFlight: null,
      latest: null,
    });
    this.line = connect(this);
  }

  get busy() {
    return this.wanted || this.inFlight !== null;
  }

  /** Have the board's present state answered, as soon as the way is free. */
  ask() {
    this.wanted = true;
    if (this.inFlight) return;
    this.wanted = false;
    this.inFlight = this.latest = { id: ++this.lastId, ...this.board.request() };
    // What held the server up for so long is never sent to it again.
    const hopeless = this.givenUp && this.givenUp === problemOf(this.latest);
    this.watchdog = setTimeout(
      () => this.#giveUp(!hopeless),
      hopeless ? 0 : 1000 * this.board.limits.waitSeconds,
    );
    if (!hopeless) this.line.send(JSON.stringify(this.latest));
  }

  /** Break off slow work whose first answer has come. */
  stop() {
    if (!this.busy) this.line.send(JSON.stringify({ stop: true }));
  }

  /** One of the server's services, beside the stream of answers. @throws {Refusal} */
  async call(service, body) {
    this.calls++;
    try {
      const { error, ...result } = await this.line.call(
        service,
        body instanceof Blob ? body : JSON.stringify(body),
      );
      if (error) throw new Refusal(error);
      return result;
    } finally {
      this.calls--;
    }
  }

  /** A reply names all its parts, and carries those that changed since the one before. */
  receive({ id, names, changed }) {
    const known = { ...this.parts, ...changed };
    this.parts = Object.fromEntries(names.map((name) => [name, known[name]]));
    if (id !== null && id !== this.latest?.id) return;
    // A notebook's kernel answers late when it was busy with a cell, through no fault of the scene.
    if (this.givenUp && this.givenUp === problemOf(this.latest)) this.givenUp = null;
    this.#answer(this.parts);
  }

  /** The line has lost what it was sent. With `cutOff`, it cannot reach the server at all. */
  askAgain(cutOff = this.cutOff) {
    clearTimeout(this.watchdog);
    Object.assign(this, { cutOff, inFlight: null });
    if (!this.latest) return;
    this.ask();
    this.board.refresh();
  }

  close() {
    clearTimeout(this.watchdog);
    this.line.close();
  }

  #giveUp(sent) {
    this.givenUp = problemOf(this.latest);
    if (sent) this.line.abandon();
    this.#answer({ error: this.line.silence ?? tooSlow(this.board.limits.waitSeconds) });
  }

  #answer(parts) {
    clearTimeout(this.watchdog);
    Object.assign(this, { cutOff: false, inFlight: null });
    this.board.answered(parts, this.latest);
  }
}
