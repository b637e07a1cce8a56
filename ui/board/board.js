/** The board: it holds the parts together, asks for each change to be solved, and shows the answer. */

import { Channel } from "./channel.js";
import { Controls } from "./controls.js";
import { Dialogs } from "./dialogs/dialogs.js";
import { element } from "./dom.js";
import { Edits } from "./edits.js";
import { Glossary } from "./glossary.js";
import { Header } from "./header.js";
import { Layers } from "./layers.js";
import { lookOf, wear } from "./look.js";
import { Notices } from "./notices.js";
import { Pen } from "./pen.js";
import { Presenting } from "./presenting.js";
import { Problem } from "./problem.js";
import { Readouts } from "./readouts.js";
import { Report } from "./report.js";
import { Shortcuts } from "./shortcuts.js";
import { staged } from "./slide.js";
import { barePlane, Stage } from "./stage.js";
import { Store } from "./store.js";
import { Toolbar } from "./toolbar.js";
import { Tooltip } from "./tooltip.js";
import { Tour } from "./tour.js";
import { reaching } from "./viewport.js";
import { Work } from "./work.js";

/**
 * All that the board knows of its surroundings.
 * @typedef {object} Host
 * @property {(channel: Channel) => import("./channel.js").Transport} connect A way to ask.
 * @property {Map<string, any>} storage A place to keep things. A plain Map keeps them for the visit.
 * @property {string} address Of the server that opens links.
 * @property {(lesson: string) => void} goTo Call `enter` with this lesson's card.
 * @property {boolean} [embedded] Whether it was opened as a presentation in a frame of someone's page.
 * @property {(scene: any) => any} [admit] Of a recording: the nearest scene that it has an answer to.
 */

// A solution older than this no longer passes for the answer to the points on screen.
const LATE_MS = 400;
// As in board.css.
const NARROW = matchMedia("(max-width: 700px)");

export class Board {
  /** @param {Element} parent @param {{theme: any, lessons: any, limits: any}} facts @param {Host} host */
  constructor(parent, { theme, lessons, limits }, host) {
    Object.assign(this, {
      theme,
      lessons,
      limits,
      host,
      answer: {},
      parts: {},
      hovered: null,
      late: false,
      stopped: false,
      pending: null,
    });
    /** Goes up when another scene is opened, whose picture earlier answers must not touch. */
    this.generation = 0;
    this.root = Object.assign(element("div.kg", { tabindex: -1 }), { board: this });
    this.store = new Store(lessons, () => this.#changed(), host.admit);
    this.work = new Work(this, host.storage);
    this.edits = new Edits(this);
    this.stage = new Stage(this);
    this.tour = new Tour(this);
    this.presenting = new Presenting(this);
    this.pen = new Pen(this);
    this.shortcuts = new Shortcuts(this);
    this.dialogs = new Dialogs(() => this.#partsForDialogs());
    this.glossary = new Glossary(this);
    this.header = new Header(this);
    this.toolbar = new Toolbar(this);
    this.notices = new Notices();
    this.controls = new Controls(this);
    this.report = new Report(this);
    this.readouts = new Readouts(this);
    this.problem = new Problem(this);
    this.layers = new Layers(this);
    this.tooltip = new Tooltip(this);
    this.picture = element(
      "div.kg-main",
      {},
      this.stage.element,
      element("div.kg-keys", {}, this.layers.element, this.stage.pager),
      this.report.message,
    );
    this.dock = element("div.kg-dock", {}, this.controls.element);
    this.side = element(
      "div.kg-side",
      { tabindex: 0, role: "group", "aria-label": "Settings and results" },
      this.dock,
      this.problem.element,
      this.readouts.element,
    );
    this.root.append(
      ...[
        this.header.element,
        this.toolbar.element,
        this.notices.element,
        this.header.advice,
        this.tour.element,
      ],
      ...[
        element("div.kg-body", {}, this.picture, this.side),
        this.pen.element,
        this.tooltip.element,
        this.glossary.element,
        this.report.spoken,
      ],
    );
    // A page tells no one when its theme changes, but an inherited colour makes a transition. If the
    // page was hidden meanwhile, an animation starts again as it comes back.
    const follow = () =>
      JSON.stringify(this.look?.palette) !==
        JSON.stringify(lookOf(this.themeProbe, theme).palette) && this.restyle();
    this.themeProbe = element("span.kg-theme-probe", {
      transitionend: follow,
      animationend: follow,
    });
    this.channel = new Channel(host.connect, this);
    this.attach(parent);
  }

  /** The scene's lesson. In a lecture, that may be another than the card's. */
  get lesson() {
    return this.store.lesson;
  }

  get shownScene() {
    return { ...this.store.scene, ranges: this.stage.visibleWindow };
  }

  /** @returns {import("./dialogs/types.js").BoardParts} */
  #partsForDialogs() {
    const { root, card, lessons, limits, look, channel, store, work, tour, edits, stage } = this;
    return {
      ...{ root, card, lessons, limits, look, channel, store, work, tour, edits, stage },
      report: this.report,
      presenting: this.presenting,
      address: this.host.address,
      storage: this.host.storage,
      shownScene: () => this.shownScene,
      answer: () => this.parts,
    };
  }

  attach(parent = this.themeProbe.parentElement) {
    const focused = this.root.matches(":focus") ? this.root : this.root.querySelector(":focus");
    parent.append(this.themeProbe);
    (this.presenting.on ? parent.ownerDocument.body : parent).append(this.root);
    focused?.focus({ preventScroll: true });
  }

  destroy() {
    this.channel.close();
    this.stage.observer.disconnect();
    this.store.gesture = null;
    this.root.remove();
    this.themeProbe.remove();
  }

  /**
   * Open a lesson, perhaps on a link's scene, at a guided step or at a slide of the user's or another `lecture`, counted from 0.
   * @param {import("./dialogs/types.js").Card} card
   * @param {{scene?: object, step?: number, slide?: number, lecture?: object[], present?: boolean}} [place]
   */
  enter(card, { scene, step = -1, slide = -1, lecture, present = false } = {}) {
    const { work, tour } = this;
    if (this.card) work.leave();
    const followsSlide = tour.awaitedLesson === card.name;
    this.card = card;
    this.dialogs.close();
    this.report.warning = null;
    this.header.enter(card);
    this.toolbar.enter(card);
    const history = work.start(card, scene);
    if (followsSlide) return this.#arriveAtSlide(history);
    const guided = tour.nextLesson === card.name;
    tour.drop();
    work.detour = null;
    this.#chooseLook();
    this.open(history);
    this.presenting.toggle(present);
    if (slide >= 0) tour.lecture(slide, lecture);
    else if (step >= 0 || guided) tour.guide(guided ? 0 : step);
  }

  /** The page has come to the lesson of the slide on show, and this is the user's work there. */
  #arriveAtSlide(history) {
    this.work.detour.waiting = history;
    this.tell("change");
    this.restyle();
  }

  open(history) {
    if (history.state.scene.lesson !== this.store.scene?.lesson) {
      this.answer = this.parts = {};
      this.stage.show([]);
    }
    this.generation++;
    this.edits.selected = this.hovered = this.pending = null;
    this.stopped = false;
    this.store.open(history);
  }

  /** For the host: "change", "painted" or "rest". */
  tell(event, detail) {
    this.root.dispatchEvent(new CustomEvent(`kg-${event}`, { detail }));
  }

  /** Do something with the picture, once it shows what was just typed. */
  whenAnswered(work) {
    const { busy, cutOff } = this.channel;
    if (busy && !cutOff && !this.store.gesture)
      this.root.addEventListener("kg-rest", work, { once: true });
    else work();
  }

  #chooseLook() {
    this.look = lookOf(this.themeProbe, this.theme, this.presenting.on);
    wear(this.root, this.look);
  }

  restyle() {
    if (!this.card) return;
    this.#chooseLook();
    this.#arrange();
    this.#ask();
    this.#show();
  }

  hover(id, event) {
    if (event) this.tooltip.moveTo(event);
    if (id === this.hovered) return;
    this.hovered = id;
    this.refresh();
  }

  /** Ask the server to change the scene: an action, or a task's change. */
  command(command) {
    this.pending = command;
    this.#ask();
  }

  toggleSlowWork() {
    this.stopped = !this.stopped;
    if (!this.stopped || this.channel.busy) return this.#ask();
    this.channel.stop();
    this.refresh();
  }

  #changed() {
    const { store, edits } = this;
    const { length } = store.scene.points;
    // Points are known by their place in the list, which a deletion shifts.
    if (length !== this.count) Object.assign(this, { count: length, hovered: null });
    if (edits.selected >= length) edits.selected = null;
    this.work.keep();
    // The host hears first, so that its copy does not wait behind the solver.
    if (!store.gesture) this.tell("change");
    this.#ask();
    this.refresh();
  }

  #ask() {
    this.channel.ask();
    this.lateTimer ??= setTimeout(() => {
      this.late = true;
      if (!this.stage.panels.size && this.lesson.data !== "none")
        this.stage.show([barePlane(this.store.scene)]);
      this.refresh();
    }, LATE_MS);
  }

  request() {
    const { verdictOnly, ...command } = this.pending ?? {};
    this.pending = null;
    this.asked = { generation: this.generation, state: this.store.state, verdictOnly };
    const quick = this.store.gesture !== null || this.stopped;
    return {
      scene: this.shownScene,
      quick,
      held: this.stage.heldFrames,
      step: this.tour.judged,
      ...command,
    };
  }

  answered(parts, request) {
    const { store, stage, channel, asked } = this;
    if (asked.generation !== this.generation) return channel.ask();
    clearTimeout(this.lateTimer);
    Object.assign(this, { lateTimer: null, late: false, answeredGeneration: asked.generation });
    if (asked.verdictOnly) return this.#judged(parts);
    // Stop holds for the work that was stopped. If progress falls back or ends, this is other work.
    const resumes = this.stopped && (parts.progress ?? -1) < (this.parts.progress ?? 0);
    if (resumes) this.stopped = false;
    // After a refusal the controls stay, so that its cause can be put right.
    this.answer = { controls: this.parts.controls, ...parts };
    this.restage();
    if (request.step === this.tour.judged) this.tour.hear(parts);
    if (parts.refusal) this.report.refuse(parts.refusal);
    if (parts.scene) this.#take(parts.scene, request);
    // The server has fitted a window. Hold it, and have it drawn out to the panel's edges.
    const current = asked.state === store.state;
    const fitted = stage.planes.length && !store.window && current && !request.scene.ranges;
    if (fitted) store.holdWindow(stage.fittedWindow);
    const better = !store.scene.ranges && (current || store.gesture) && stage.betterWindow;
    if (better) store.holdWindow(better);
    // A drag has moved on since this answer, but not far. Any other change may have made it stale.
    if (!this.host.admit && (current || store.gesture)) store.settle(parts.settled);
    const reshaped = !store.gesture && String(stage.visibleWindow) !== String(request.scene.ranges);
    if (channel.wanted || resumes || (reshaped && !channel.busy)) this.#ask();
    // A prediction that needs slow work can be judged only once that work is done.
    if (this.tour.awaiting && parts.progress === null && !channel.busy && !store.gesture)
      this.command({ reveal: true, verdictOnly: true });
    // In a drag several answers may come before the frame that a move has asked for.
    if (!(store.gesture && this.frame)) this.#show();
    if (!channel.busy && !store.gesture) {
      this.report.announceResult();
      this.tell("rest");
    }
    this.tell("painted", request);
  }

  /** Show of the answer what the slide, if there is one, has come to. */
  restage() {
    if (this.answeredGeneration !== this.generation) return;
    const parts = (this.parts = staged(this.answer, this.tour.slide, this.tour.revealed));
    this.#arrange();
    this.stage.show(
      parts.error
        ? [barePlane(this.store.scene)]
        : parts.panels.map((key) => parts[`panel:${key}`]),
    );
  }

  /** In a presentation the message stands beside the picture, which then has the screen's height. On a phone it is docked. */
  #arrange() {
    const { parts, side, problem, report, presenting } = this;
    let holder = this.picture;
    if (!parts.bare && presenting.on) holder = side;
    else if (!parts.bare && NARROW.matches) holder = this.dock;
    if (report.message.parentNode !== holder)
      holder.insertBefore(report.message, holder === this.dock ? holder.firstChild : null);
    side.hidden = Boolean(parts.bare);
    problem.show();
  }

  /** A scene that the server has changed. A point that it moved lights up, and stays in view. */
  #take({ points, labels, settings, hidden }, { reveal, restore }) {
    const { store, stage, edits } = this;
    const before = store.scene.points;
    const moved = [...points.keys()].filter(
      (index) => String(points[index]) !== String(before[index]),
    );
    if (moved.length === 1 && points.length >= before.length) [edits.selected] = moved;
    const inView = moved.every((index) => stage.inView(points[index]));
    const window = stage.betterWindow ?? (inView ? null : reaching(store.window, points));
    store.takeResult({ points, labels, settings, ...(reveal && { hidden }) }, window, restore);
  }

  /** Take only the verdict from a reply, whose picture is of the step and not of the board. */
  #judged({ verdict, error }) {
    this.tour.hear({ verdict });
    if (error) this.tour.guess = null;
    if (verdict || error || this.channel.wanted) this.#ask();
  }

  /** Show the present state at the next frame. */
  refresh() {
    this.frame ??= requestAnimationFrame(() => this.#show());
  }

  #show() {
    cancelAnimationFrame(this.frame);
    this.frame = null;
    this.stage.paint();
    for (const part of [
      this.header,
      this.controls,
      this.problem,
      this.readouts,
      this.toolbar,
      this.layers,
      this.report,
      this.tooltip,
      this.glossary,
    ])
      part.show();
    this.root.setAttribute("aria-busy", this.channel.busy);
  }
}
