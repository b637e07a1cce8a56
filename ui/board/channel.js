/** The way to the solver: one request in flight, the newest wins, and a broken socket mends. */

const RETRY_MS = [150, 400, 1000, 2000];
const GIVE_UP_MS = 60_000;

export class Channel {
  /**
   * @param {URL} url
   * @param {object} board
   * @param {() => object} board.request The request for the board as it is now.
   * @param {(parts: any, request: any) => void} board.answered
   * @param {(text: string | null) => void} board.askStreamlit The slow way, without a socket.
   * @param {() => void} board.connectionChanged
   */
  constructor(url, board) {
    Object.assign(this, { url, board, parts: {}, failures: 0, wanted: false });
    // Streamlit may still hold a reply from before a reload, so ids must not repeat.
    this.lastId = Date.now();
    this.inFlight = null;
    this.latest = null;
    this.connect();
    addEventListener("offline", () => this.#lost());
  }

  get live() {
    return this.socket?.readyState === WebSocket.OPEN;
  }

  get busy() {
    return this.wanted || this.inFlight !== null;
  }

  connect() {
    this.socket = new WebSocket(this.url);
    this.socket.onopen = () => {
      this.failures = 0;
      this.#startOver();
    };
    this.socket.onmessage = ({ data }) => this.receive(JSON.parse(data));
    this.socket.onclose = () => this.#lost();
  }

  /** Have the board's present state answered, as soon as the way is free. */
  ask() {
    this.wanted = true;
    if (this.inFlight || !(this.live || this.failures)) return;
    this.wanted = false;
    this.inFlight = this.latest = { id: ++this.lastId, ...this.board.request() };
    const text = JSON.stringify(this.inFlight);
    if (!this.live) return this.board.askStreamlit(text);
    this.socket.send(text);
    this.watchdog = setTimeout(() => this.#lost(), GIVE_UP_MS);
  }

  /** Break off slow work whose first answer has come. */
  stop() {
    if (this.live && !this.busy) this.socket.send(JSON.stringify({ stop: true }));
  }

  /** A reply names all its parts, and carries those that changed since the one before. */
  receive({ id, names, changed }) {
    const known = { ...this.parts, ...changed };
    this.parts = Object.fromEntries(names.map((name) => [name, known[name]]));
    const request = this.latest;
    if (id !== null && id !== request?.id) return;
    clearTimeout(this.watchdog);
    this.inFlight = null;
    this.board.answered(this.parts, request);
  }

  receiveFromStreamlit(reply) {
    if (reply && !this.live && reply.id === this.inFlight?.id) this.receive(reply);
  }

  #lost() {
    if (!this.socket) return;
    Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.socket = null;
    setTimeout(() => this.connect(), RETRY_MS[this.failures] ?? RETRY_MS.at(-1));
    if (this.failures++ === 0) this.#startOver();
  }

  #startOver() {
    clearTimeout(this.watchdog);
    this.inFlight = null;
    this.board.connectionChanged();
    this.ask();
  }
}
