/** How long slow work will still take, at its pace so far. */

// Work that has run for less time shows no pace yet, and a shorter wait is not worth a word.
const LEAST_ELAPSED_SECONDS = 2;
const LEAST_LEFT_SECONDS = 5;

export class Pace {
  /** Such as "about 15 s left". It is empty if there is nothing to say. */
  timeLeft = "";
  /** @type {number | null} */
  #progress = null;
  #start = { seconds: 0, progress: 0 };

  /**
   * @param {number | null} progress From 0 to 1, or null while no work runs.
   * @param {number} seconds On any clock.
   */
  follow(progress, seconds) {
    const before = this.#progress;
    if (progress === before) return;
    this.#progress = progress;
    this.timeLeft = "";
    if (progress === null) return;
    if (before === null || progress < before) this.#start = { seconds, progress };
    const elapsed = seconds - this.#start.seconds;
    if (elapsed <= LEAST_ELAPSED_SECONDS) return;
    const left = (elapsed * (1 - progress)) / (progress - this.#start.progress);
    if (left > 90) this.timeLeft = `about ${Math.round(left / 60)} min left`;
    else if (left > LEAST_LEFT_SECONDS) this.timeLeft = `about ${5 * Math.round(left / 5)} s left`;
  }
}
