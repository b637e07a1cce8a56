/** A student's way through a problem, and what the browser keeps of it. */

/** @import { Storage } from "../state/stored.js" */
/** @import { Attempt, Help, Progress } from "./types.js" */

import { sameJson } from "../common/json.js";
import { recordsOf } from "../state/records.js";

/** @type {Help[]} */
const HELP = ["none", "hint", "working"];
const MOST_KEPT = 50;
/** @type {Pick<Progress, "draft" | "attempt" | "misses" | "help">} */
const UNTRIED = { draft: {}, attempt: null, misses: 0, help: "none" };

/** @type {(place: Pick<Progress, "kind" | "problem">) => `practice:${string}`} */
const keyOf = ({ kind, problem }) => `practice:${kind}:${problem}`;

/** @type {(progress: Progress) => Progress} */
export const atNextQuestion = (progress) => ({
  ...progress,
  ...UNTRIED,
  question: progress.question + 1,
});

/** @type {(progress: Progress, help: Help) => Progress} */
export const withHelp = (progress, help) =>
  HELP.indexOf(help) > HELP.indexOf(progress.help)
    ? { ...progress, help, flawless: false }
    : progress;

/**
 * The second miss brings the hint, and the third the working. The same answer again is no new miss.
 * @type {(progress: Progress, attempt: Attempt) => Progress}
 */
export function withMiss(progress, attempt) {
  if (sameJson(attempt, progress.attempt)) return progress;
  const misses = progress.misses + 1;
  return withHelp({ ...progress, attempt, misses, flawless: false }, HELP[misses - 1] ?? "working");
}

/** Each problem and each mastered kind has a record of its own, so that two tabs lose nothing. */
export class KeptProgress {
  #storage;

  /** @param {Storage} storage */
  constructor(storage) {
    this.#storage = storage;
  }

  /** The newest first. */
  get #all() {
    return recordsOf(this.#storage, "practice").sort((one, other) => other.at - one.at);
  }

  /**
   * @param {string} kind
   * @param {number} problem
   * @returns {Progress}
   */
  of(kind, problem) {
    const fresh = { kind, problem, question: 0, ...UNTRIED, flawless: true, at: 0 };
    return this.#storage.get(keyOf(fresh)) ?? fresh;
  }

  /** @param {string} [kind] */
  latest(kind) {
    return this.#all.find((each) => !kind || each.kind === kind);
  }

  /** @param {Progress} progress */
  keep(progress) {
    // Another tab may be further on in the same problem.
    if (this.of(progress.kind, progress.problem).question > progress.question) return;
    this.#storage.set(keyOf(progress), { ...progress, at: Date.now() });
    for (const old of this.#all.slice(MOST_KEPT)) this.#storage.delete(keyOf(old));
  }

  /** @param {string} kind */
  isMastered(kind) {
    return this.#storage.has(`mastered:${kind}`);
  }

  /** @param {string} kind */
  master(kind) {
    this.#storage.set(`mastered:${kind}`, true);
  }
}
