/** A slider with a typed value, named marks and, for a lesson's main one, a play button. */

/** @import { SliderWidget } from "../server/wire.js" */
/** @import { Store } from "../state/store.js" */
/** @import { Report } from "../text/report.js" */

import { button, element, holdsFocus, plainText, richText } from "../common/dom.js";
import { boundedNumber, formatNumber } from "../common/numbers.js";
import { clamp } from "../common/vectors.js";
import { toThreeDigits, Track } from "./track.js";

const SWEEP_MS = 6000;
// A slider of whole numbers rests so long on each, unless its sweep would then take too long.
const STEP_MS = 500;
const LONGEST_SWEEP_MS = 30_000;
// Played from beyond this share of its length, a slider starts again at its low end.
const NEAR_THE_END = 0.98;
// The width of the browser's thumb, as in board.css.
const THUMB_PIXELS = 16;

export class Slider {
  /**
   * When the sweep began, while the slider plays.
   * @type {number | null}
   */
  #playingSince = null;
  /**
   * The number to go back to when the tick for "none" is taken off.
   * @type {number | null}
   */
  #lastNumber = null;
  /** What the box held when it was last written or read. Any other text is being typed. */
  #settledText = "";
  /**
   * The step under the mouse, once `#followMouse` has heard of it since the press.
   * @type {number | null}
   */
  #mouseStep = null;
  #marks = element("div.kg-slider-marks");
  #widget;
  #scale;
  #store;
  #report;
  #range;
  #typed;
  #none;
  #play;

  /**
   * @param {SliderWidget} widget
   * @param {{store: Store, report: Pick<Report, "attempt">}} needs
   */
  constructor(widget, { store, report }) {
    const { name, label, playable, whole, bounds, none_label: noneLabel } = widget;
    this.#widget = widget;
    this.#scale = widget.scale;
    this.#store = store;
    this.#report = report;
    this.#range = element("input", {
      type: "range",
      min: 0,
      "aria-label": name,
      pointerdown: () => this.#hold(),
      pointerup: () => this.#release(),
      pointercancel: () => store.cancel(),
      change: () => this.#release(),
      input: () => this.#takeSlid(),
      pointerrawupdate: (event) => this.#followMouse(/** @type {PointerEvent} */ (event)),
    });
    this.#typed = element("input.kg-typed", {
      type: "text",
      // A phone's keypad for decimals has no minus.
      inputmode: bounds[0] < 0 ? "text" : "decimal",
      "aria-label": `${name}, typed`,
      change: () => this.#takeTyped(),
      blur: () => this.update(this.#widget),
    });
    this.#typed.addEventListener("focus", () => this.#typed.select());
    this.#none = element("input", { type: "checkbox", change: () => this.#takeTick() });
    this.#play = button("▶", `Play ${name}`, () => this.#togglePlaying());

    /** @type {HTMLElement[]} */
    const head = [element("span.kg-slider-name", {}, richText(label))];
    if (noneLabel) head.push(element("label.kg-tick", {}, this.#none, noneLabel));
    if (playable && whole) {
      head.push(button("‹", `Previous ${name}`, () => this.#step(-1)));
      head.push(button("›", `Next ${name}`, () => this.#step(1)));
    }
    if (playable) head.push(this.#play);
    const row = element("div.kg-row", {}, ...head, this.#typed);
    this.element = element("div.kg-slider", {}, row, this.#range, this.#marks);
    this.#showMarks();
  }

  /** Its path, with dots. */
  get setting() {
    return this.#widget.path.join(".");
  }

  get #track() {
    return new Track({ ...this.#widget, scale: this.#scale });
  }

  get #value() {
    const value = this.#store.setting(this.#widget.path);
    return typeof value === "number" ? this.#track.nearestStep(value) : null;
  }

  get #playing() {
    return this.#playingSince !== null;
  }

  /** @param {SliderWidget} widget */
  update(widget) {
    this.#widget = widget;
    const range = this.#range;
    // The ends hold still under the user's finger.
    const held = this.#store.gesture === "setting" && (this.#playing || range.matches(":active"));
    if (widget.scale !== this.#scale && !held) {
      this.#scale = widget.scale;
      this.#showMarks();
    }
    const track = this.#track;
    const value = this.#value;
    const shown = value ?? (widget.chosen && toThreeDigits(widget.chosen));
    this.#lastNumber = shown ?? this.#lastNumber ?? track.valueAt(0.5);
    const share = shown === null ? 1 : track.shareOf(shown);
    // Either, set again, has the page laid out anew.
    const step = Math.round(share * track.steps);
    if (range.max !== String(track.steps)) range.max = String(track.steps);
    if (range.valueAsNumber !== step) range.valueAsNumber = step;
    const spoken = value === null ? widget.none_label : formatNumber(value);
    range.setAttribute("aria-valuetext", String(spoken));
    range.classList.toggle("kg-unset", value === null);
    this.#none.checked = value === null;

    if (holdsFocus(this.#typed) && this.#typed.value !== this.#settledText) return;
    this.#settledText = shown === null ? "–" : formatNumber(shown, widget.whole ? 10 : 4);
    this.#typed.value = this.#settledText;
  }

  /**
   * Take a value from a click on a chart.
   * @param {number} value
   */
  pick(value) {
    const { whole, bounds } = this.#widget;
    this.#set(clamp(whole ? Math.round(value) : toThreeDigits(value), ...bounds));
  }

  /** @param {number | null} wanted */
  #set(wanted) {
    const value = this.#track.nearestStep(wanted);
    if (value !== this.#value) this.#store.set(this.#widget.path, value);
  }

  #hold() {
    this.#mouseStep = null;
    this.#pause();
    this.#store.begin("setting");
  }

  #release() {
    if (!this.#playing) this.#store.end();
  }

  /**
   * Where a browser has this event, it comes at once, and "input" only with the next frame.
   * @param {PointerEvent} event
   */
  #followMouse({ pointerType, buttons, clientX }) {
    const range = this.#range;
    if (pointerType !== "mouse" || buttons !== 1 || !range.matches(":active")) return;
    const { left, width } = range.getBoundingClientRect();
    const share = (clientX - left - THUMB_PIXELS / 2) / (width - THUMB_PIXELS);
    const before = this.#mouseStep ?? range.valueAsNumber;
    this.#mouseStep = Math.round(clamp(share, 0, 1) * this.#track.steps);
    if (this.#mouseStep !== before) this.#takeStep(this.#mouseStep);
  }

  #takeSlid() {
    const followsMouse = this.#mouseStep !== null && this.#range.matches(":active");
    if (!followsMouse) this.#takeStep(this.#range.valueAsNumber);
  }

  /** @param {number} step */
  #takeStep(step) {
    const track = this.#track;
    this.#set(track.valueAt(step / track.steps));
  }

  #takeTick() {
    this.#set(this.#none.checked ? null : this.#lastNumber);
  }

  #takeTyped() {
    const { bounds, whole, name } = this.#widget;
    this.#settledText = this.#typed.value;
    this.#report.attempt(() => {
      this.#set(boundedNumber(this.#settledText, name, bounds, whole));
      this.update(this.#widget);
    });
  }

  /** @param {number} by */
  #step(by) {
    this.#pause();
    this.#set(this.#track.neighbour(this.#value ?? 0, by));
  }

  #showMarks() {
    const { marks, low, high } = this.#scale;
    const buttons = marks
      .filter(([value]) => value >= low && value <= high)
      .map(([value, name]) => {
        const title = `Go to ${plainText(name)} = ${formatNumber(value)}`;
        const mark = button(richText(name), title, () => this.#set(value));
        mark.style.setProperty("--share", String(this.#track.shareOf(value)));
        return mark;
      });
    this.#marks.replaceChildren(...buttons);
  }

  #togglePlaying() {
    if (this.#playing) this.#pause();
    else this.#sweep();
  }

  #sweep() {
    const store = this.#store;
    store.end();
    store.begin("setting");
    const value = this.#value;
    const reached = value === null ? 0 : this.#track.shareOf(value);
    const from = reached > NEAR_THE_END ? 0 : reached;
    const duration = this.#widget.whole
      ? Math.min(LONGEST_SWEEP_MS, STEP_MS * this.#track.steps)
      : SWEEP_MS;
    const started = performance.now();
    this.#playingSince = started;
    this.#play.textContent = "❚❚";
    const frame = () => {
      if (this.#playingSince !== started) return;
      if (store.gesture !== "setting" || !this.element.isConnected) {
        this.#pause();
        return;
      }
      const share = from + (performance.now() - started) / duration;
      this.#set(this.#track.valueAt(share));
      if (share >= 1) this.#pause();
      else requestAnimationFrame(frame);
    };
    frame();
  }

  #pause() {
    if (!this.#playing) return;
    this.#playingSince = null;
    this.#play.textContent = "▶";
    if (this.#store.gesture === "setting") this.#store.end();
  }
}
