/** The task of the guided step on show: what the student has guessed, and what the server says. */

/** @import { Parts, Verdict } from "../server/wire.js" */
/** @import { GuideStep } from "./slides.js" */

import { sameJson } from "../common/json.js";

export class Task {
  /** @type {GuideStep["task"]} */
  kind = null;
  /**
   * The index of the step, if it has a task for the server to judge.
   * @type {number | undefined}
   */
  step;
  /**
   * The choice that the student has made. "Show me" counts as one.
   * @type {number | null}
   */
  guess = null;
  /** @type {Verdict | null} */
  verdict = null;
  /** What was done to the points that keeps the task from being judged. */
  strayEdit = "";
  #changed;

  /** @param {() => void} changed Told when the server has something new to say. */
  constructor(changed) {
    this.#changed = changed;
  }

  get awaitsGuess() {
    return this.kind === "predict" && this.guess === null;
  }

  get awaitsVerdict() {
    return this.kind === "predict" && this.guess !== null && !this.verdict;
  }

  /**
   * Start afresh. Without arguments, there is no task.
   * @param {GuideStep["task"]} kind
   * @param {number} [step]
   */
  begin(kind = null, step = undefined) {
    this.kind = kind;
    this.step = kind ? step : undefined;
    this.guess = null;
    this.verdict = null;
    this.strayEdit = "";
  }

  /**
   * A verdict stands once it is given. Only its reason may still follow the board.
   * @param {Pick<Parts, "verdict" | "strayEdit">} parts
   */
  hear({ verdict, strayEdit }) {
    if (verdict === undefined && strayEdit === undefined) return;
    const before = [this.verdict, this.strayEdit];
    if (!this.verdict) {
      this.verdict = verdict ?? null;
      this.strayEdit = strayEdit ?? "";
    } else if (this.verdict.follows) {
      this.verdict = verdict ?? { ...this.verdict, because: [] };
    }
    if (!sameJson([this.verdict, this.strayEdit], before)) this.#changed();
  }
}
