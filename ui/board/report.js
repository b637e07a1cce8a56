/** The answer in words: the message, the progress, and what a screen reader hears. */

import { asRich, element, plainText, richText } from "./dom.js";
import { attempt } from "./refusal.js";
import { Remedies } from "./remedies.js";
import { Strip } from "./strip.js";

const WARNING_MS = 8000;
const PACE_SECONDS = 2;
// In place of the usual message, which might give the answer away.
const PREDICT = asRich("Choose an answer above. Then you will see what happens.");

export class Report {
  constructor(board) {
    this.board = board;
    this.text = element("p");
    this.bar = element("progress", { "aria-label": "Progress", hidden: "" });
    this.left = element("span.kg-note", { hidden: "" });
    this.stop = element("button", {
      type: "button",
      hidden: "",
      click: () => board.toggleSlowWork(),
    });
    this.thin = element("button", {
      type: "button",
      hidden: "",
      title: "An even sample, for this lesson alone",
      click: () => this.attempt(() => board.work.sample()),
    });
    this.message = element(
      "div.kg-message",
      {},
      this.text,
      this.thin,
      this.left,
      this.bar,
      this.stop,
    );
    this.strip = new Strip(board, this.message);
    this.remedies = new Remedies(board);
    this.text.after(this.remedies.element);
    this.spoken = element("div.kg-spoken", { role: "status" });
    this.warning = null;
  }

  show() {
    const { parts, late, stopped, channel, tour, store, lesson } = this.board;
    const cutOff =
      channel.cutOff &&
      "No connection to the server. Your points are kept, and it is being tried again.";
    const refusal = this.refusal?.scene === store.scene && this.refusal.text;
    const alarm = this.warning ?? (cutOff || parts.error || refusal);
    const message = alarm || (tour.asking && parts.status === "solved" ? PREDICT : parts.message);
    if (message !== this.shown)
      this.text.replaceChildren(richText(alarm ? asRich(alarm) : (message ?? [])));
    this.message.classList.toggle("kg-alarm", Boolean(alarm || parts.alarming));
    this.message.hidden = Boolean(parts.silent && !alarm && parts.status !== "failed");
    this.remedies.show(message === parts.message ? parts.remedies : []);
    this.shown = message;

    const unfinished = typeof parts.progress === "number" && !store.gesture;
    this.bar.hidden = !(late || unfinished);
    if (late || !unfinished) this.bar.removeAttribute("value");
    else this.bar.value = parts.progress;
    this.#showTimeLeft(unfinished && !stopped ? parts.progress : null);
    this.stop.hidden = !unfinished;
    if (unfinished) this.stop.textContent = stopped ? "Go on" : "Stop";
    this.thin.hidden = store.scene.points.length <= lesson.maxPoints;
    if (!this.thin.hidden)
      this.thin.textContent = `Keep ${lesson.maxPoints.toLocaleString("en")} of them`;
    this.strip.fit(message);
  }

  /** At the pace of the slow work so far. */
  #showTimeLeft(progress) {
    if (progress === this.progress) return;
    const now = performance.now() / 1000;
    if (!(progress > (this.progress ?? Infinity))) this.began = { at: now, progress };
    this.progress = progress;
    const elapsed = now - this.began.at;
    const seconds = (elapsed * (1 - progress)) / (progress - this.began.progress);
    this.left.hidden = !(elapsed > PACE_SECONDS && seconds > 5);
    if (!this.left.hidden)
      this.left.textContent = `about ${seconds > 90 ? `${Math.round(seconds / 60)} min` : `${5 * Math.round(seconds / 5)} s`} left`;
  }

  /** Say something for a few seconds in place of the message. */
  warn(text) {
    const showing = (warning) => {
      this.warning = warning;
      this.board.refresh();
    };
    clearTimeout(this.timer);
    this.timer = setTimeout(() => showing(null), WARNING_MS);
    showing(text);
    this.announce(text);
  }

  /** Say why a button has done nothing, for as long as the scene stays the same. */
  refuse(text) {
    this.refusal = { text, scene: this.board.store.scene };
    this.announce(text);
  }

  /** Do the work, or warn of why not. */
  attempt(work) {
    this.warning = null;
    return attempt(work, (cause) => this.warn(cause));
  }

  announce(text) {
    this.spoken.textContent = text;
  }

  announceResult() {
    const { error, message = [], readouts = [], prominent, silent } = this.board.parts;
    const numbers = readouts.slice(0, prominent).map((pair) => `${pair.map(plainText).join(" ")}.`);
    this.announce(error ?? [...numbers, silent ? "" : plainText(message)].join(" "));
  }
}
