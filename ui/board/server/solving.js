/** Having each change solved: what the server is asked, and what its answer does to the board. */

/** @import { Stage } from "../picture/stage.js" */
/** @import { Draft, Drafts } from "../state/drafts.js" */
/** @import { Edits } from "../state/edits.js" */
/** @import { State, Store } from "../state/store.js" */
/** @import { Report } from "../text/report.js" */
/** @import { Task } from "../tour/task.js" */
/** @import { Answer } from "./answer.js" */
/** @import { Channel } from "./channel.js" */
/** @import { Parts, Request, Scene } from "./wire.js" */

import { reaching } from "../drawing/viewport.js";
import { dataOf, hasPlane, placeOf } from "../state/sets.js";
import { withSetting } from "../state/settings.js";
import { isView } from "../tour/staging.js";
import { Following, PAUSE_MS } from "./following.js";

/**
 * A change of the scene that the server is to make. With `verdictOnly`, the change is not taken.
 * @typedef {Pick<Request, "action" | "reveal" | "restore"> & {verdictOnly?: boolean}} Command
 */

/**
 * @typedef {object} SolvingNeeds
 * @property {Store} store
 * @property {Pick<Drafts, "unread" | "hear">} drafts
 * @property {Answer} answer
 * @property {Pick<Channel, "ask" | "stop" | "busy" | "wanted" | "cutOff">} channel
 * @property {Stage} stage
 * @property {Pick<Edits, "selected">} edits
 * @property {Task} task
 * @property {Pick<Report, "refuse" | "announceResult">} report
 * @property {EventTarget} events Where "kg-rest" and "kg-painted" are sent.
 * @property {boolean} isRecording
 * @property {() => void} draftsRead The server has read all that was typed.
 * @property {() => void} restage Put the answer's panels on the stage.
 * @property {() => void} paint Show the answer at once.
 * @property {() => void} refresh Show the board at the next frame.
 */

// A solution older than this no longer passes for the answer to the points on screen.
const LATE_MS = 400;

export class Solving {
  /** @type {Command} */
  #command = {};
  /**
   * The board at the time of each request, or else the text that it asked about.
   * @type {WeakMap<Request, {generation?: number, state?: State, verdictOnly?: boolean, draft?: Draft}>}
   */
  #asked = new WeakMap();
  /** @type {State | undefined} */
  #lastAsked;
  #following;
  /** @type {number | undefined} */
  #lateTimer;
  #needs;

  /** @param {SolvingNeeds} needs */
  constructor(needs) {
    this.#needs = needs;
    this.#following = new Following(needs.answer, needs.refresh);
  }

  /** Have the board's present state answered. */
  ask() {
    this.#needs.channel.ask();
    this.#awaitAnswer();
  }

  #awaitAnswer() {
    this.#lateTimer ??= setTimeout(() => this.#beLate(), LATE_MS);
  }

  /** @param {Command} command */
  command(command) {
    this.#command = command;
    this.ask();
  }

  /** For another scene, to which a waiting command and a Stop do not apply. */
  reset() {
    this.#command = {};
    this.#needs.answer.stopped = false;
  }

  toggleSlowWork() {
    const { answer, channel, refresh } = this.#needs;
    answer.stopped = !answer.stopped;
    if (answer.stopped && !channel.busy) {
      channel.stop();
      refresh();
    } else {
      this.ask();
    }
  }

  /**
   * Do something with the picture, once it shows what was just typed.
   * @param {() => void} work
   */
  whenAnswered(work) {
    const { store, channel, events } = this.#needs;
    const awaited = channel.busy && !channel.cutOff && !store.gesture;
    if (awaited) events.addEventListener("kg-rest", work, { once: true });
    else work();
  }

  /**
   * The channel calls this when the way is free.
   * @returns {Request}
   */
  request() {
    const { store, drafts, answer, stage, task } = this.#needs;
    const draft = drafts.unread;
    if (draft) {
      const { path, text } = draft;
      const settings = withSetting(store.scene.settings, path, text) ?? store.scene.settings;
      const request = { scene: { ...store.scene, settings }, typed: path };
      this.#asked.set(request, { draft });
      return request;
    }
    const { verdictOnly = false, ...command } = this.#command;
    this.#command = {};
    const { generation, state, gesture } = store;
    const planesLead = answer.isOfOpenScene && isView(answer.parts) && stage.planesLead;
    const request = {
      scene: stage.shownScene,
      quick: gesture !== null || answer.stopped,
      brief: this.#following.nextIsBrief(planesLead ? gesture : null, state !== this.#lastAsked),
      held: stage.heldFrames,
      step: task.step,
      ...command,
    };
    this.#asked.set(request, { generation, state, verdictOnly });
    this.#lastAsked = state;
    return request;
  }

  /**
   * The channel calls this with each reply.
   * @param {Parts} parts
   * @param {Request} request
   */
  answered(parts, request) {
    const { store, answer, channel } = this.#needs;
    const asked = this.#asked.get(request);
    if (asked?.draft) {
      this.#takeReading(asked.draft, parts);
      return;
    }
    if (asked?.generation !== store.generation) {
      channel.ask();
      return;
    }
    clearTimeout(this.#lateTimer);
    this.#lateTimer = undefined;
    if (channel.busy) this.#awaitAnswer();
    answer.arrive();
    if (asked.verdictOnly) this.#takeVerdict(parts);
    else this.#takeAnswer(parts, request, asked.state);
  }

  /**
   * @param {Parts} parts
   * @param {Request} request
   * @param {State | undefined} askedState
   */
  #takeAnswer(parts, request, askedState) {
    const { store, answer, channel, stage, task, report, events } = this.#needs;
    // Stop holds for the work that was stopped. If progress falls back or ends, this is other work.
    const resumes = answer.stopped && (parts.progress ?? -1) < (answer.parts.progress ?? 0);
    if (resumes) answer.stopped = false;
    answer.take(parts);
    this.#following.hear(parts, !channel.busy);
    this.#needs.restage();
    if (request.step === task.step) task.hear(parts);
    if (parts.refusal) report.refuse(parts.refusal);
    if (parts.scene) this.#takeScene(parts.scene, request);

    const current = askedState === store.state;
    // The server has fitted a window. Hold it, and have it drawn out to the panel's edges.
    if (current && stage.planes.length && !store.window && !request.scene?.ranges)
      store.holdWindow(stage.fittedWindow);
    // A drag has moved on since this answer, but not far. Any other change may have made it stale.
    if (current || store.gesture) this.#settle(parts);

    const reshaped =
      !store.gesture && String(stage.visibleWindow) !== String(request.scene?.ranges);
    if (channel.wanted || resumes || (reshaped && !channel.busy)) this.ask();
    else if (parts.partial && !channel.busy) channel.ask(PAUSE_MS);
    // A prediction that needs slow work can be judged only once that work is done.
    if (task.awaitsVerdict && parts.progress === null && this.#atRest)
      this.command({ reveal: true, verdictOnly: true });

    this.#needs.paint();
    if (this.#atRest) {
      report.announceResult();
      events.dispatchEvent(new CustomEvent("kg-rest"));
    }
    events.dispatchEvent(new CustomEvent("kg-painted", { detail: request }));
  }

  get #atRest() {
    const { store, channel } = this.#needs;
    return !channel.busy && !store.gesture;
  }

  /**
   * Take the window and the settings that an answer suggests.
   * @param {Parts} parts
   */
  #settle({ settled }) {
    const { store, stage, isRecording } = this.#needs;
    const better = store.scene.ranges ? null : stage.betterWindow;
    if (better) store.holdWindow(better);
    if (!isRecording) store.settle(settled);
  }

  /**
   * A scene that the server has changed. A point that it moved lights up, and stays in view.
   * @param {Scene} scene
   * @param {Request} request
   */
  #takeScene(scene, { reveal, restore }) {
    const { points, dimension, labels, settings, hidden } = scene;
    const { store, stage, edits } = this.#needs;
    const before = store.scene.points;
    const moved = [...points.keys()].filter((id) => String(points[id]) !== String(before[id]));
    if (moved.length === 1 && points.length >= before.length) edits.selected = moved[0];
    let window = stage.betterWindow;
    if (!window && store.window && moved.some((id) => !stage.inView(placeOf(points[id]))))
      window = reaching(store.window, points.map(placeOf));
    const data =
      store.lesson.data === "table" ? dataOf(store.lesson, scene) : { dimension, labels };
    const problem = { ...data, points, settings };
    store.takeResult(reveal ? { ...problem, hidden } : problem, window, restore);
  }

  /**
   * Take only the verdict from a reply, whose picture is of the step and not of the board.
   * @param {Parts} parts
   */
  #takeVerdict({ verdict, error }) {
    const { task, channel } = this.#needs;
    task.hear({ verdict });
    if (error) task.guess = null;
    if (verdict || error || channel.wanted) this.ask();
  }

  /**
   * @param {Draft} draft
   * @param {Parts} parts
   */
  #takeReading(draft, { error = "" }) {
    const { drafts, channel, draftsRead, refresh } = this.#needs;
    drafts.hear(draft, error);
    if (!channel.busy || channel.wanted) this.ask();
    if (!drafts.unread) draftsRead();
    refresh();
  }

  #beLate() {
    const { store, answer, stage, refresh } = this.#needs;
    answer.late = true;
    if (!stage.panels.size && hasPlane(store.lesson)) stage.showPointsAlone();
    refresh();
  }
}
