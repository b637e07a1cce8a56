/** The board: it holds the parts together, asks for each change to be solved, and shows the answer. */

import { Channel } from "./channel.js";
import { Controls } from "./controls.js";
import { element } from "./dom.js";
import { Edits } from "./edits.js";
import { Host } from "./host.js";
import { Layers } from "./layers.js";
import { Presenting } from "./presenting.js";
import { Report } from "./report.js";
import { barePlane, Stage } from "./stage.js";
import { Store } from "./store.js";
import { Toolbar } from "./toolbar.js";
import { Tooltip } from "./tooltip.js";
import { Tour } from "./tour.js";
import { reaching } from "./viewport.js";
import { Workspace } from "./workspace.js";

// A solution older than this no longer passes for the answer to the points on screen.
const LATE_MS = 400;
// A move waits this long for its answer, if answers come as soon, and both share one painting.
const PROMPT_MS = 50;

/** Large type that grows with the screen, so that a small projector keeps room for the pictures. */
const presentingZoom = () => Math.round(20 * Math.max(1, Math.min(3, 0.45 + innerWidth / 1366, innerHeight / 520))) / 20;

/** The page's background, so that the board does not lie on it as a patch of another shade. */
function pageColour() {
  const colour = getComputedStyle(document.querySelector(".stApp") ?? document.body).backgroundColor;
  const channels = colour.match(/^rgb\((\d+), (\d+), (\d+)\)$/)?.slice(1);
  return channels && `#${channels.map((level) => Number(level).toString(16).padStart(2, "0")).join("")}`;
}

export class Board {
  constructor({ base, theme }) {
    Object.assign(this, { base, theme, parts: {}, hovered: null, late: false, stopped: false, pending: null });
    /** Goes up when another scene is opened, whose picture earlier answers must not touch. */
    this.generation = 0;
    this.workspace = new Workspace();
    this.store = new Store(() => this.#changed());
    this.edits = new Edits(this);
    this.host = new Host(this);
    this.stage = new Stage(this);
    this.tour = new Tour(this);
    this.presenting = new Presenting(this);
    this.toolbar = new Toolbar(this);
    this.controls = new Controls(this);
    this.report = new Report(this);
    this.layers = new Layers(this);
    this.tooltip = new Tooltip(this);
    const picture = element("div.kg-main", {}, this.stage.element, this.layers.element, this.report.message);
    const side = element("div.kg-side", { tabindex: 0, role: "group", "aria-label": "Settings and results" }, this.controls.element, this.report.readouts);
    this.root = element(
      "div.kg",
      {},
      ...[this.toolbar.element, this.tour.element, element("div.kg-body", {}, picture, side)],
      ...[this.tooltip.element, this.report.spoken],
    );
    this.root.board = this;
    // Streamlit tells no one when its theme changes, but an inherited colour makes a transition.
    this.themeProbe = element("span.kg-theme-probe", { transitionend: () => this.restyle() });
    addEventListener("resize", () => this.presenting.on && this.restyle());
    this.channel = new Channel(new URL(`${base}kg-live`, location.href.replace(/^http/, "ws")), this);
  }

  get shownScene() {
    return { ...this.store.scene, ranges: this.stage.visibleWindow };
  }

  attach() {
    const { parentElement } = this.host.component;
    parentElement.append(this.themeProbe);
    (this.presenting.on ? document.body : parentElement).append(this.root);
  }

  /** Show the lesson of the page. */
  enter(card) {
    if (card.name === this.card?.name) {
      this.attach();
      return this.host.handOver();
    }
    Object.assign(this, { card, lesson: card, parts: {}, look: null });
    Object.assign(this.tour, { slides: null }).element.hidden = true;
    this.attach();
    this.stage.show([]);
    this.#chooseLook();
    this.open({ state: this.workspace.stateOf(card) });
    this.presenting.toggle(new URLSearchParams(location.search).get("present") === "1");
  }

  open(history) {
    this.generation++;
    this.edits.selected = this.hovered = this.pending = null;
    this.store.open(history);
  }

  #chooseLook() {
    const [red] = getComputedStyle(this.themeProbe).color.match(/[\d.]+/g) ?? [0];
    this.dark = red > 128;
    const own = this.theme.palettes[this.dark ? "dark" : "light"];
    const palette = { ...own, paper: pageColour() ?? own.paper };
    const zoom = this.presenting.on ? presentingZoom() : 1;
    this.look = { theme: this.theme, palette, zoom };
    for (const [name, colour] of Object.entries(palette)) this.root.style.setProperty(`--kg-${name}`, colour);
    this.root.style.setProperty("--kg-zoom", zoom);
    this.root.style.colorScheme = this.dark ? "dark" : "light";
  }

  restyle() {
    this.#chooseLook();
    this.resized();
  }

  resized() {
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
    if (this.stopped) return this.#ask();
    this.stopped = true;
    this.channel.stop();
    this.refresh();
  }

  #changed() {
    const { store, edits } = this;
    if (edits.selected >= store.scene.points.length) edits.selected = null;
    if (!store.gesture && !this.tour.active) this.workspace.keep(this.card, store.state);
    this.#ask();
    if (store.gesture && this.roundTrip < PROMPT_MS) this.waiting ??= setTimeout(() => this.#show(), PROMPT_MS);
    else this.refresh();
  }

  #ask() {
    this.stopped = false;
    this.channel.ask();
    this.lateTimer ??= setTimeout(() => {
      this.late = true;
      this.refresh();
    }, LATE_MS);
  }

  request() {
    const { verdictOnly, ...command } = this.pending ?? {};
    this.pending = null;
    this.asked = { generation: this.generation, state: this.store.state, at: performance.now(), verdictOnly };
    const quick = this.store.gesture !== null;
    return { scene: this.shownScene, quick, dark: this.dark, zoom: this.look.zoom, step: this.tour.judged, ...command };
  }

  askStreamlit(text) {
    this.host.send("request", text);
  }

  connectionChanged() {
    if (this.channel.live && this.host.sent.request) this.askStreamlit(null);
    // Behind the socket may now be another process, which knows nothing of this page.
    this.host.handOver({ again: true });
  }

  answered(parts, request) {
    const { store, stage, channel, asked } = this;
    if (asked.generation !== this.generation) return channel.ask();
    clearTimeout(this.lateTimer);
    Object.assign(this, { roundTrip: performance.now() - asked.at, lateTimer: null, late: false, lesson: parts.lesson ?? this.lesson });
    if (asked.verdictOnly) return this.#judged(parts);
    // After a refusal the controls stay, so that its cause can be put right.
    this.parts = { controls: this.parts.controls, ...parts };
    stage.show(parts.error ? [barePlane(store.scene)] : parts.panels.map((key) => parts[`panel:${key}`]));
    if (parts.verdict && request.step === this.tour.judged) this.tour.judge(parts.verdict);
    if (parts.scene) this.#take(parts.scene, request.reveal);
    // The server has fitted a window. Hold it, and have it drawn out to the panel's edges.
    const [plane] = stage.planes;
    const fitted = plane && !store.window && asked.state === store.state && !request.scene.ranges;
    if (fitted) store.state = { ...store.state, fitted: plane.panel.window };
    const reshaped = !store.gesture && String(stage.visibleWindow) !== String(request.scene.ranges);
    if (channel.wanted || (reshaped && !channel.busy)) this.#ask();
    // A prediction that needs slow work can be judged only once that work is done.
    if (this.tour.awaiting && parts.progress === null && !channel.busy && !store.gesture) this.command({ reveal: true, verdictOnly: true });
    this.#show();
    if (!channel.busy && !store.gesture) {
      this.host.handOver();
      this.report.announceResult();
    }
    this.root.dispatchEvent(new CustomEvent("kg-painted", { detail: request }));
  }

  /** A scene that the server has changed. A point that it moved lights up, and stays in view. */
  #take({ points, labels, settings, hidden }, revealed) {
    const { store, stage, edits } = this;
    const before = store.scene.points;
    const moved = [...points.keys()].filter((index) => String(points[index]) !== String(before[index]));
    if (moved.length === 1 && points.length >= before.length) [edits.selected] = moved;
    const inView = (index) => stage.planes.every(({ viewport }) => viewport.contains(viewport.toPixels(points[index])));
    const scene = { ...store.scene, points, labels, settings, ...(revealed && { hidden }) };
    if (moved.every(inView)) return store.commit({ scene });
    store.commit({ scene: { ...scene, ranges: undefined }, fitted: reaching(store.window, points) });
  }

  /** Take only the verdict from a reply, whose picture is of the step and not of the board. */
  #judged({ verdict, error }) {
    if (verdict) this.tour.judge(verdict);
    if (error) this.tour.guess = null;
    if (verdict || error || this.channel.wanted) this.#ask();
  }

  /** Show the present state at the next frame. */
  refresh() {
    this.frame ??= requestAnimationFrame(() => this.#show());
  }

  #show() {
    cancelAnimationFrame(this.frame);
    clearTimeout(this.waiting);
    this.frame = this.waiting = null;
    this.stage.paint();
    this.controls.show(this.parts.controls ?? []);
    for (const part of [this.toolbar, this.layers, this.report, this.tooltip]) part.show();
    this.root.setAttribute("aria-busy", this.channel.busy);
  }
}
