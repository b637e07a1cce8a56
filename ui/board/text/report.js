/** The answer in words: the message, the progress, and what a screen reader hears. */

/** @import { Look } from "../drawing/look.js" */
/** @import { Answer } from "../server/answer.js" */
/** @import { Channel } from "../server/channel.js" */
/** @import { Rich, Scene } from "../server/wire.js" */
/** @import { Store } from "../state/store.js" */
/** @import { Task } from "../tour/task.js" */
/** @import { Remedies } from "./remedies.js" */

import { asRich, element, plainText, richText, setHidden, updateChildren } from "../common/dom.js";
import { attempt } from "../common/refusal.js";
import { Strip } from "../common/strip.js";
import { Pace } from "./pace.js";

/**
 * @typedef {object} ReportNeeds
 * @property {Pick<Store, "scene" | "lesson" | "gesture">} store
 * @property {Answer} answer
 * @property {Pick<Channel, "cutOff">} channel
 * @property {Pick<Task, "awaitsGuess">} task
 * @property {Remedies} remedies
 * @property {() => Look} look
 * @property {() => void} refresh
 * @property {() => void} toggleSlowWork
 * @property {() => Promise<void>} sample Keep as many of the points as the lesson takes.
 */

const WARNING_MS = 8000;
const CUT_OFF = "No connection to the server. Your points are kept, and it is being tried again.";
// In place of the usual message, which might give the answer away.
const PREDICT = asRich("Choose an answer above. Then you will see what happens.");

export class Report {
  spoken = element("div.kg-spoken", { role: "status" });
  #text = element("p");
  #bar = element("progress", { "aria-label": "Progress", hidden: "" });
  #timeLeft = element("span.kg-note", { hidden: "" });
  #stop = element("button", { type: "button", hidden: "" });
  #sample = element("button", {
    type: "button",
    hidden: "",
    title: "An even sample, for this lesson alone",
  });
  #pace = new Pace();
  /** @type {string | null} */
  #warning = null;
  #warningTimer = 0;
  /** @type {{text: string, scene: Scene} | null} */
  #refusal = null;
  /** @type {Rich | string | undefined} */
  #shown;
  #strip;
  #needs;

  /** @param {ReportNeeds} needs */
  constructor(needs) {
    const { store, remedies, look, toggleSlowWork, sample } = needs;
    this.#needs = needs;
    this.#stop.addEventListener("click", toggleSlowWork);
    this.#sample.addEventListener("click", () => this.attempt(sample));
    this.message = element(
      "div.kg-message",
      {},
      this.#text,
      remedies.element,
      this.#sample,
      this.#timeLeft,
      this.#bar,
      this.#stop,
    );
    this.#strip = new Strip(this.message, { store, look });
  }

  show() {
    const { store, answer, task, remedies } = this.#needs;
    const { parts } = answer;
    const alarm = this.#alarm;
    const usual = task.awaitsGuess && parts.status === "solved" ? PREDICT : parts.message;
    const message = alarm || usual;
    if (message !== this.#shown)
      updateChildren(this.#text, [richText(alarm ? asRich(alarm) : (usual ?? []))]);
    this.#shown = message;
    this.message.classList.toggle("kg-alarm", Boolean(alarm || parts.alarming));
    setHidden(this.message, Boolean(parts.silent && !alarm && parts.status !== "failed"));
    remedies.show(message === parts.message ? parts.remedies : []);
    this.#showProgress();

    const { maxPoints } = store.lesson;
    const tooMany = store.scene.points.length > maxPoints;
    setHidden(this.#sample, !tooMany);
    if (tooMany) this.#sample.textContent = `Keep ${maxPoints.toLocaleString("en")} of them`;
    this.#strip.fit(message);
  }

  /**
   * Say something for a few seconds in place of the message.
   * @param {string} text
   */
  warn(text) {
    const { refresh } = this.#needs;
    this.#warning = text;
    clearTimeout(this.#warningTimer);
    this.#warningTimer = setTimeout(() => {
      this.dropWarning();
      refresh();
    }, WARNING_MS);
    refresh();
    this.announce(text);
  }

  dropWarning() {
    this.#warning = null;
  }

  /**
   * Say why a button has done nothing, for as long as the scene stays the same.
   * @param {string} text
   */
  refuse(text) {
    this.#refusal = { text, scene: this.#needs.store.scene };
    this.announce(text);
  }

  /**
   * Do the work, or warn of why not.
   * @param {() => unknown} work
   */
  attempt(work) {
    this.dropWarning();
    return attempt(work, (cause) => this.warn(cause));
  }

  /** @param {string} text */
  announce(text) {
    this.spoken.textContent = text;
  }

  announceResult() {
    const { error, message = [], readouts = [], prominent, silent } = this.#needs.answer.parts;
    const numbers = readouts.slice(0, prominent).map((pair) => `${pair.map(plainText).join(" ")}.`);
    this.announce(error ?? [...numbers, silent ? "" : plainText(message)].join(" "));
  }

  /** The trouble to show in place of the message, if there is any. */
  get #alarm() {
    const { store, answer, channel } = this.#needs;
    if (this.#warning !== null) return this.#warning;
    if (channel.cutOff) return CUT_OFF;
    if (answer.parts.error) return answer.parts.error;
    return this.#refusal?.scene === store.scene ? this.#refusal.text : "";
  }

  #showProgress() {
    const { store, answer } = this.#needs;
    const { late, stopped } = answer;
    const progress = store.gesture ? null : (answer.parts.progress ?? null);
    const unfinished = progress !== null;
    setHidden(this.#bar, !(late || unfinished));
    if (unfinished && !late) this.#bar.value = progress;
    else this.#bar.removeAttribute("value");
    this.#pace.follow(stopped ? null : progress, performance.now() / 1000);
    const { timeLeft } = this.#pace;
    setHidden(this.#timeLeft, !timeLeft);
    if (timeLeft) this.#timeLeft.textContent = timeLeft;
    setHidden(this.#stop, !unfinished);
    if (unfinished) this.#stop.textContent = stopped ? "Go on" : "Stop";
  }
}
