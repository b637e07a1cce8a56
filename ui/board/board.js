/** The board. It makes the parts, hands each the few things that it uses, and says when they show. */

/** @import { NewFold } from "./common/fold.js" */
/** @import { BoardParts } from "./dialogs/types.js" */
/** @import { AppFacts, LessonCard } from "./server/cards.js" */
/** @import { Transport } from "./server/channel.js" */
/** @import { FlatPanelData, Scene, SpacePanelData } from "./server/wire.js" */
/** @import { History } from "./state/store.js" */
/** @import { Storage } from "./state/stored.js" */
/** @import { PracticeLink } from "./text/header.js" */
/** @import { Slide } from "./tour/slides.js" */

import { element, focusedWithin } from "./common/dom.js";
import { Fold } from "./common/fold.js";
import { Controls } from "./controls/controls.js";
import { Layers } from "./controls/layers.js";
import { Toolbar } from "./controls/toolbar.js";
import { Dialogs } from "./dialogs/dialogs.js";
import { listenToPointers } from "./input/gestures.js";
import { HeldInput } from "./input/held-input.js";
import { listenToKeys } from "./input/keyboard.js";
import { listenToRowKeys } from "./input/row-keys.js";
import { Shortcuts } from "./input/shortcuts.js";
import { listenToTargetKeys } from "./input/targets.js";
import { listenToTurns } from "./input/turning.js";
import { Layout } from "./layout.js";
import { Appearance } from "./picture/appearance.js";
import { scrollToChosenPanels } from "./picture/chosen-panel.js";
import { FlatPanel } from "./picture/flat.js";
import { SpacePanel } from "./picture/space.js";
import { Stage } from "./picture/stage.js";
import { Answer } from "./server/answer.js";
import { Channel } from "./server/channel.js";
import { ShownTable } from "./server/shown-table.js";
import { Solving } from "./server/solving.js";
import { Drafts } from "./state/drafts.js";
import { Edits } from "./state/edits.js";
import { Lecture } from "./state/lecture.js";
import { finishedKey } from "./state/records.js";
import { Store } from "./state/store.js";
import { Work } from "./state/work.js";
import { Workspace } from "./state/workspace.js";
import { Feedback } from "./text/feedback.js";
import { Glossary } from "./text/glossary.js";
import { Header } from "./text/header.js";
import { Notices } from "./text/notices.js";
import { Problem } from "./text/problem.js";
import { Readouts } from "./text/readouts.js";
import { Remedies } from "./text/remedies.js";
import { Report } from "./text/report.js";
import { Tooltip } from "./text/tooltip.js";
import { Worked } from "./text/worked.js";
import { Banner } from "./tour/banner.js";
import { Pen } from "./tour/pen.js";
import { Presenting } from "./tour/presenting.js";
import { isView, panelsOf } from "./tour/staging.js";
import { Task } from "./tour/task.js";
import { Tour } from "./tour/tour.js";

/**
 * All that the board knows of its surroundings. The host, in turn, hears three events on `root`:
 * "kg-change" after a change, "kg-painted" after each answer, and "kg-rest" once none is awaited.
 * @typedef {object} Host
 * @property {(channel: Channel) => Transport} connect A way to ask.
 * @property {Map<string, unknown>} storage A place to keep things. A plain Map keeps them for the visit.
 * @property {string} [address] Of the server that opens links.
 * @property {(lesson: string) => void} [goTo] Call `enter` with this lesson's card.
 * @property {PracticeLink} [practice] If the host has the Practise page.
 * @property {boolean} [embedded] Whether it is a presentation in a frame of someone's page.
 * @property {(scene: Scene) => Scene} [admit] Of a recording: the nearest scene that has an answer.
 */

/**
 * Where in a lesson the board opens. Steps and slides are counted from 0.
 * @typedef {object} Place
 * @property {Scene} [scene] Of a link.
 * @property {number} [step] Of the lesson's guide.
 * @property {number} [slide]
 * @property {Slide[] | null} [lecture] That the slide is of, if not of the user's own.
 * @property {boolean} [present]
 */

export class Board {
  /**
   * Of the page's lesson. It is null until the first `enter`.
   * @type {LessonCard | null}
   */
  card = null;
  /**
   * The animation frame that is to show the board.
   * @type {number | null}
   */
  frame = null;
  // The element leads back to its board, for tests and for the browser's console.
  root = Object.assign(element("div.kg", { tabindex: -1 }), { board: this });

  /**
   * @param {Element} parent
   * @param {AppFacts} facts
   * @param {Host} host
   */
  constructor(parent, facts, host) {
    const { root } = this;
    const { theme, lessons, limits } = facts;
    const storage = /** @type {Storage} */ (host.storage);
    const isRecording = host.admit !== undefined;
    this.facts = facts;
    this.host = host;
    this.storage = storage;

    const card = () => this.#enteredCard;
    const look = () => this.appearance.look;
    const refresh = () => this.#refresh();
    const restage = () => this.#restage();
    const restyle = () => this.#restyle();
    const focusBoard = () => root.focus({ preventScroll: true });
    const focusGuideButton = () => this.toolbar.focusGuideButton();
    /** @param {string} lesson */
    const goTo = (lesson) => host.goTo?.(lesson);

    // The user's work, and the server's answer to it.
    const store = new Store(lessons, () => this.#changed(), host.admit);
    const drafts = new Drafts(store, () => solving.ask());
    const heldInput = new HeldInput(root, drafts);
    const answer = new Answer(store);
    const edits = new Edits({ store, refresh, warn: (text) => report.warn(text) });
    const workspace = new Workspace(storage);
    const lecture = new Lecture({ storage, workspace, limits });
    const task = new Task(() => tour.show());
    const channel = new Channel(host.connect, {
      limits,
      lessons,
      tables: workspace.tables,
      refresh,
      request: () => solving.request(),
      answered: (parts, request) => solving.answered(parts, request),
    });
    const work = new Work({
      store,
      workspace,
      services: channel,
      limits,
      card,
      goTo,
      open: (history) => this.#open(history),
      leaveTour: (why) => (why?.forOwnData ? tour.leaveForOwnData() : tour.leave()),
      openLecture: (slides) => {
        lecture.open(slides);
        this.dialogs.open("Lecture");
      },
    });

    // The picture, and what is said about it.
    const presenting = new Presenting({
      root,
      canEnd: !isRecording,
      toggled: () => this.#presentingToggled(),
    });
    const stage = new Stage({
      store,
      answer,
      presenting,
      look,
      restage,
      restyle,
      newFlatPanel: (data) => this.#newFlatPanel(data),
      newSpacePanel: (data) => this.#newSpacePanel(data),
    });
    const remedies = new Remedies({
      focusBoard,
      standardise: () => report.attempt(() => work.standardise()),
      stretch: () => store.fit({ stretch: true }),
    });
    /** @type {Report} */
    const report = new Report({
      store,
      answer,
      channel,
      task,
      remedies,
      look,
      refresh,
      toggleSlowWork: () => solving.toggleSlowWork(),
      sample: () => work.sample(),
    });
    /** @type {Solving} */
    const solving = new Solving({
      store,
      drafts,
      answer,
      channel,
      stage,
      edits,
      task,
      report,
      events: root,
      isRecording,
      restage,
      refresh,
      paint: () => this.#showAnswer(),
      draftsRead: () => heldInput.release(),
    });

    // Guides and lectures.
    const pen = new Pen(refresh);
    const banner = new Banner({
      task,
      forQuestions: { answer, focusBoard, whenAnswered: (use) => solving.whenAnswered(use) },
      canFinish: !isRecording,
      step: (by) => tour.step(by),
      finish: () => tour.finish(),
      guess: (choice) => this.#guess(choice),
      restorePoints: () => solving.command({ restore: true }),
    });
    /** @type {Tour} */
    const tour = new Tour({
      store,
      work,
      lecture,
      presenting,
      task,
      banner,
      services: channel,
      card,
      goTo,
      on: {
        opened: () => this.#stepOpened(),
        restaged: () => {
          restage();
          refresh();
        },
        renumbered: () => this.#tellOfChange(),
        focusLost: focusGuideButton,
        guideFinished: () => this.#guideFinished(),
        givenLectureFinished: () => this.header.offerPractice(),
      },
    });

    this.store = store;
    this.answer = answer;
    this.edits = edits;
    this.workspace = workspace;
    this.lecture = lecture;
    this.task = task;
    this.channel = channel;
    this.work = work;
    this.presenting = presenting;
    this.stage = stage;
    this.report = report;
    this.solving = solving;
    this.pen = pen;
    this.banner = banner;
    this.tour = tour;

    // All that stands around the picture. No part above holds any of these.
    /** @type {NewFold} */
    const newFold = (name, labels) => new Fold(name, labels, { store, storage, tour, refresh });
    this.appearance = new Appearance({ root, theme, pageChanged: restyle });
    this.notices = new Notices();
    this.dialogs = new Dialogs(() => this.#partsForDialogs());
    this.header = new Header({
      store,
      answer,
      work,
      tour,
      card,
      focusGuideButton,
      practice: host.practice,
    });
    const table = new ShownTable({ store, tables: workspace.tables, services: channel, refresh });
    this.tooltip = new Tooltip({ root, store, answer, edits, channel, report, table });
    this.glossary = new Glossary({ root, store, stage, report, card, refresh });
    this.layers = new Layers({ store, answer, tour, look });
    this.problem = new Problem(answer);
    this.feedback = new Feedback({ store, answer, look, isRecording });
    const worked = new Worked({ store, answer, solving, presenting, isRecording, focusBoard });
    this.worked = worked;
    this.readouts = new Readouts({ answer, newFold });
    this.controls = new Controls({
      store,
      drafts,
      answer,
      tour,
      report,
      workspace,
      newFold,
      layers: this.layers,
      act: (action) => solving.command({ action }),
    });
    const embedded = host.embedded ?? false;
    this.toolbar = new Toolbar({
      store,
      edits,
      stage,
      tour,
      presenting,
      pen,
      look,
      focusBoard,
      openDialog: (label) => this.dialogs.open(label),
      copyLecture: embedded ? null : () => this.#copyLecture(),
      reset: () => report.attempt(() => work.reset()),
      screenshot: () => solving.whenAnswered(() => stage.saveAsPng(store.lesson.name)),
    });
    this.shortcuts = new Shortcuts({
      root,
      store,
      tour,
      presenting,
      pen,
      worked,
      heldInput,
      embedded,
    });
    this.layout = new Layout(root, {
      above: [
        this.header.element,
        this.toolbar.element,
        this.notices.element,
        this.header.advice,
        banner.element,
      ],
      stage: stage.element,
      keys: [this.layers.element, stage.pager],
      feedback: this.feedback.element,
      message: report.message,
      worked: worked.element,
      controls: this.controls.element,
      results: [this.problem.element, this.readouts.element],
      floating: [pen.element, this.tooltip.element, this.glossary.element, report.spoken],
    });
    scrollToChosenPanels({ root, store, stage: stage.element, dock: this.layout.dock });
    // The type follows the screen's size, which a slide of text has no panel to notice.
    new ResizeObserver(() => tour.isOnText && restyle()).observe(root);
    this.attach(parent);
  }

  /**
   * Move the board into an element. A presentation stands in the page's body meanwhile.
   * @param {Element} parent
   */
  attach(parent) {
    const focused = focusedWithin(this.root);
    parent.append(this.appearance.probe);
    const holder = this.presenting.on ? parent.ownerDocument.body : parent;
    holder.append(this.root);
    focused?.focus({ preventScroll: true });
  }

  destroy() {
    this.channel.close();
    this.stage.observer.disconnect();
    this.store.gesture = null;
    this.root.remove();
    this.appearance.probe.remove();
  }

  /**
   * Open a lesson.
   * @param {LessonCard} card
   * @param {Place} place
   */
  enter(card, { scene, step = -1, slide = -1, lecture, present = false } = {}) {
    const { work, tour } = this;
    if (this.card) work.leave();
    const followsSlide = tour.awaitedLesson === card.name;
    this.card = card;
    this.dialogs.close();
    this.report.dropWarning();
    this.header.enter(card);
    this.toolbar.enter(card);
    const history = work.start(card, scene);
    if (followsSlide && work.detour) {
      // The page has come to the lesson of the slide on show. The user's work there waits.
      work.detour.waiting = history;
      this.#tellOfChange();
      this.#restyle();
      return;
    }
    const continuesGuide = tour.nextLesson === card.name;
    tour.drop();
    work.detour = null;
    this.appearance.update(this.presenting.on);
    this.#open(history);
    this.presenting.toggle(present);
    if (slide >= 0) tour.lecture(slide, lecture);
    else if (continuesGuide) tour.guide();
    else if (step >= 0) tour.guide(step);
  }

  /** @returns {LessonCard} */
  get #enteredCard() {
    if (!this.card) throw new Error("The board has not entered a lesson yet.");
    return this.card;
  }

  // Parts that are made later.

  /**
   * @param {FlatPanelData} data
   * @returns {FlatPanel}
   */
  #newFlatPanel(data) {
    const { store, edits, stage, tooltip, controls, report, channel } = this;
    const needs = this.#panelNeeds();
    const isRecording = this.host.admit !== undefined;
    const flat = new FlatPanel(data, { ...needs, channel, isRecording });
    listenToPointers(flat, { store, edits, stage, tooltip, controls, look: needs.look });
    listenToKeys(flat, { store, edits, stage, report });
    listenToTargetKeys(flat, { store, report });
    listenToRowKeys(flat, { store, edits, tooltip });
    return flat;
  }

  /**
   * @param {SpacePanelData} data
   * @returns {SpacePanel}
   */
  #newSpacePanel(data) {
    const { store, tooltip } = this;
    const needs = this.#panelNeeds();
    const space = new SpacePanel(data, needs);
    listenToTurns(space, { store, tooltip, refresh: needs.refresh });
    return space;
  }

  /** @returns {import("./picture/panel.js").PanelNeeds} */
  #panelNeeds() {
    const { store, answer, edits, glossary, appearance } = this;
    return {
      store,
      answer,
      edits,
      glossary,
      mostZoom: this.facts.limits.zoom,
      look: () => appearance.look,
      refresh: () => this.#refresh(),
    };
  }

  /** @returns {BoardParts} */
  #partsForDialogs() {
    return {
      root: this.root,
      card: this.#enteredCard,
      lessons: this.facts.lessons,
      readyLectures: this.facts.readyLectures,
      limits: this.facts.limits,
      look: this.appearance.look,
      address: this.host.address ?? "",
      canGoTo: this.host.goTo !== undefined,
      storage: this.storage,
      channel: this.channel,
      store: this.store,
      answer: this.answer,
      edits: this.edits,
      work: this.work,
      workspace: this.workspace,
      lecture: this.lecture,
      tour: this.tour,
      presenting: this.presenting,
      stage: this.stage,
      report: this.report,
      shownScene: () => this.stage.shownScene,
    };
  }

  // What happens to several parts at once.

  /** @param {History} history */
  #open(history) {
    if (history.state.scene.lesson !== this.store.scene.lesson) {
      this.answer.clear();
      this.stage.show([]);
    }
    this.edits.letGo();
    this.solving.reset();
    this.store.open(history);
  }

  /** After each action of the store. */
  #changed() {
    this.edits.followScene();
    this.work.keep();
    // The host hears first, so that its copy does not wait behind the solver.
    if (!this.store.gesture) this.#tellOfChange();
    this.solving.ask();
    this.#refresh();
  }

  #tellOfChange() {
    this.root.dispatchEvent(new CustomEvent("kg-change"));
  }

  #presentingToggled() {
    this.pen.toggle(false);
    this.pen.wipe();
    this.#tellOfChange();
    const parent = this.appearance.probe.parentElement;
    if (parent) this.attach(parent);
    this.#restyle();
    this.tour.followSlide();
  }

  #stepOpened() {
    this.#restage();
    this.pen.wipe();
    this.header.show();
    this.banner.scrollTo(this.stage.element);
  }

  /** @param {number} choice */
  #guess(choice) {
    this.task.guess = choice;
    this.solving.command({ reveal: true });
    this.tour.show();
  }

  /** The lecture that the host has given becomes the user's own, and stays at its slide. */
  #copyLecture() {
    const { lecture, tour, dialogs } = this;
    lecture.open(/** @type {Slide[]} */ (tour.slides));
    tour.lecture(tour.index);
    dialogs.open("Lecture");
  }

  #guideFinished() {
    this.storage.set(finishedKey(this.#enteredCard.name), true);
    this.header.recap();
  }

  // Showing.

  /** The colours or the room have changed, so the picture is asked for again. */
  #restyle() {
    if (!this.card) return;
    this.appearance.update(this.presenting.on);
    this.#arrange();
    this.solving.ask();
    this.#show();
  }

  /** Put on the stage as much of the answer as the slide, if there is one, has come to. */
  #restage() {
    const { answer, tour, stage } = this;
    if (tour.isOnText) {
      answer.clear();
      stage.show([]);
      return;
    }
    if (!answer.isOfOpenScene) return;
    answer.stage(tour.slide, tour.revealed);
    this.#arrange();
    if (isView(answer.parts)) stage.show(panelsOf(answer.parts));
    else stage.showPointsAlone();
  }

  /** Settle what takes room from the picture, before that is measured. */
  #arrange() {
    this.layout.arrange({
      bare: this.answer.parts.bare ?? false,
      presenting: this.presenting.on,
      sideIsFull: this.store.lesson.data === "table",
    });
    this.problem.show();
    this.worked.show();
    this.feedback.show();
  }

  /** Show the present state at the next frame. */
  #refresh() {
    this.frame ??= requestAnimationFrame(() => this.#show());
  }

  #showAnswer() {
    // In a drag several answers may come before the frame that a move has asked for.
    if (!this.store.gesture || this.frame === null) this.#show();
  }

  #show() {
    if (this.frame !== null) cancelAnimationFrame(this.frame);
    this.frame = null;
    this.stage.paint();
    this.header.show();
    this.controls.show();
    this.problem.show();
    this.worked.show();
    this.readouts.show();
    this.feedback.show();
    this.toolbar.show();
    this.layers.show();
    this.report.show();
    this.tooltip.show();
    this.glossary.show();
    this.root.setAttribute("aria-busy", String(this.channel.busy));
  }
}
