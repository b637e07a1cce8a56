/** In a gesture the planes are answered first. This says when the side panels follow, and when they fade. */

/** @import { Parts } from "./wire.js" */
/** @import { Gesture } from "../state/store.js" */

const MOST_BRIEF_IN_A_ROW = 3;
// Once the side panels have faded, time is short, and is better spent on the planes.
const MOST_BRIEF_WHILE_LATE = 9;
// For so long, a side panel still passes for the answer that the planes show.
const BEHIND_MS = 120;
/** If the pointer has not moved so long after a brief frame, the side panels catch up. */
export const PAUSE_MS = 25;

/** @param {Parts} parts */
const panelsIn = (parts) => Object.entries(parts).filter(([name]) => name.startsWith("panel:"));

export class Following {
  #briefInARow = 0;
  /** The last brief frame of this gesture changed no plane. */
  #planesStandStill = false;
  /** @type {Parts} */
  #last = {};
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #answer;
  #refresh;

  /**
   * @param {{sideIsLate: boolean}} answer
   * @param {() => void} refresh
   */
  constructor(answer, refresh) {
    this.#answer = answer;
    this.#refresh = refresh;
  }

  /**
   * Whether the request that is about to leave is a brief one.
   * @param {Gesture | null} gesture Null also for one in a side panel.
   * @param {boolean} hasMoved Since the last request.
   */
  nextIsBrief(gesture, hasMoved) {
    if (!gesture) this.#planesStandStill = false;
    // Such a slider is there to change a side panel.
    const planesLead = gesture !== null && !(gesture === "setting" && this.#planesStandStill);
    const most = this.#answer.sideIsLate ? MOST_BRIEF_WHILE_LATE : MOST_BRIEF_IN_A_ROW;
    const brief = planesLead && hasMoved && this.#briefInARow < most;
    this.#briefInARow = brief ? this.#briefInARow + 1 : 0;
    return brief;
  }

  /**
   * @param {Parts} parts
   * @param {boolean} isNewest No later answer is awaited.
   */
  hear(parts, isNewest) {
    const last = new Map(panelsIn(this.#last));
    this.#last = parts;
    if (parts.partial) {
      // A part that has not changed is still the same object.
      this.#planesStandStill = panelsIn(parts).every(([name, panel]) => last.get(name) === panel);
      this.#timer ??= setTimeout(() => {
        this.#answer.sideIsLate = true;
        this.#refresh();
      }, BEHIND_MS);
      return;
    }
    clearTimeout(this.#timer);
    this.#timer = undefined;
    // While the gesture runs on they would soon fade again, and flicker.
    if (isNewest) this.#answer.sideIsLate = false;
  }
}
