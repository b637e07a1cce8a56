/** A slider with a typed value, named marks and, for a lesson's main one, a play button. */

import { button, element, focusedNear, plainText, richText } from "./dom.js";
import { boundedNumber, formatNumber } from "./numbers.js";

const STEPS = 200;
const SWEEP_MS = 6000;

export class Slider {
  constructor(board, widget) {
    Object.assign(this, { board, store: board.store, widget, playing: false });
    const { name, label, playable, whole, none_label: noneLabel } = widget;
    const hold = () => {
      this.#pause();
      this.store.begin("setting");
    };
    const release = () => !this.playing && this.store.end();
    this.range = element("input", {
      ...{ type: "range", min: 0, "aria-label": name },
      ...{
        pointerdown: hold,
        pointerup: release,
        pointercancel: () => this.store.cancel(),
        change: release,
      },
      input: () => this.#set(this.#valueAt(this.range.valueAsNumber / this.steps)),
    });
    this.typed = element("input.kg-typed", {
      // A phone's keypad for decimals has no minus.
      ...{
        type: "text",
        inputmode: widget.bounds[0] < 0 ? "text" : "decimal",
        "aria-label": `${name}, typed`,
      },
      change: () => this.#takeTyped(),
      focus: () => this.typed.select(),
      blur: () => this.update(this.widget),
    });
    this.marks = element("div.kg-slider-marks");
    this.play = button("▶", `Play ${name}`, () => (this.playing ? this.#pause() : this.#sweep()));
    const steppers = [-1, 1].map((by) =>
      button(by < 0 ? "‹" : "›", `${by < 0 ? "Previous" : "Next"} ${name}`, () => this.#step(by)),
    );
    this.none = element("input", {
      type: "checkbox",
      change: () => this.#set(this.none.checked ? null : this.last),
    });
    this.label = element("span.kg-slider-name", {}, richText(label));
    const head = [this.label];
    if (noneLabel) head.push(element("label.kg-tick", {}, this.none, noneLabel));
    if (playable) head.push(...(whole ? steppers : []), this.play);
    this.element = element(
      "div.kg-slider",
      {},
      element("div.kg-row", {}, ...head, this.typed),
      this.range,
      this.marks,
    );
  }

  get value() {
    return this.#nearestStep(this.store.setting(this.widget.path) ?? null);
  }

  get steps() {
    const { whole, log, stops } = this.widget;
    if (stops) return stops.length - 1;
    return (
      this.scale.steps ?? (whole && !log ? Math.max(1, this.scale.high - this.scale.low) : STEPS)
    );
  }

  update(widget) {
    this.widget = widget;
    // The ends hold still under the user's finger.
    const held =
      this.store.gesture === "setting" && (this.playing || this.range.matches(":active"));
    if (widget.scale !== this.scale && !(held && this.scale)) {
      this.scale = widget.scale;
      this.#showMarks();
    }
    const { value } = this;
    this.last = value ?? this.last ?? this.#valueAt(0.5);
    this.range.max = this.steps;
    this.range.value = value === null ? this.steps : Math.round(this.#shareOf(value) * this.steps);
    this.range.setAttribute(
      "aria-valuetext",
      value === null ? widget.none_label : formatNumber(value),
    );
    this.none.checked = value === null;
    this.range.classList.toggle("kg-unset", value === null);
    const typing = focusedNear(this.typed) === this.typed && this.typed.value !== this.shown;
    if (!typing)
      this.typed.value = this.shown =
        value === null ? "–" : formatNumber(value, widget.whole ? 10 : 4);
  }

  /** A recording's slider has `stops`, which stand evenly along it. */
  #shareOf(value) {
    if (this.widget.stops)
      return (
        Math.max(
          0,
          this.widget.stops.findLastIndex((stop) => stop !== null && stop <= value),
        ) / this.steps
      );
    const warp = this.widget.log ? Math.log : Number;
    const { low, high } = this.scale;
    return Math.min(1, Math.max(0, (warp(value) - warp(low)) / (warp(high) - warp(low)))) || 0;
  }

  #valueAt(share) {
    if (this.widget.stops) return this.widget.stops[Math.round(Math.min(1, share) * this.steps)];
    const { low, high } = this.scale;
    if (share <= 0 || share >= 1) return share <= 0 ? low : high;
    const value = this.widget.log ? low * (high / low) ** share : low + (high - low) * share;
    return this.widget.whole
      ? Math.round(value)
      : Math.min(high, Math.max(low, Number(value.toPrecision(3))));
  }

  /** A scale with `steps` has no values between them. */
  #nearestStep(value) {
    if (value === null || !this.scale?.steps || this.widget.stops) return value;
    return this.#valueAt(Math.round(this.#shareOf(value) * this.steps) / this.steps);
  }

  #set(wanted) {
    const value = this.#nearestStep(wanted);
    if (value !== this.value) this.store.set(this.widget.path, value);
  }

  /** Take a value from a click on a chart. */
  pick(value) {
    const [low, high] = this.widget.bounds;
    const rounded = this.widget.whole ? Math.round(value) : Number(value.toPrecision(3));
    this.#set(Math.min(high, Math.max(low, rounded)));
  }

  #step(by) {
    this.#pause();
    if (this.widget.stops)
      return this.#set(this.#valueAt(Math.max(0, this.#shareOf(this.value) + by / this.steps)));
    this.#set(
      Math.min(
        this.scale.high,
        Math.max(this.scale.low, Math.min(this.value, this.scale.high) + by),
      ),
    );
  }

  #takeTyped() {
    const { bounds, whole, name } = this.widget;
    this.shown = this.typed.value;
    this.board.report.attempt(() => {
      this.#set(boundedNumber(this.shown, name, bounds, whole));
      this.update(this.widget);
    });
  }

  #showMarks() {
    const { marks, low, high } = this.scale;
    const shown = marks.filter(([value]) => value >= low && value <= high);
    this.marks.replaceChildren(
      ...shown.map(([value, name]) => {
        const mark = button(
          richText(name),
          `Go to ${plainText(name)} = ${formatNumber(value)}`,
          () => this.#set(value),
        );
        mark.style.setProperty("--share", this.#shareOf(value));
        return mark;
      }),
    );
  }

  #sweep() {
    this.store.end();
    this.store.begin("setting");
    const from =
      this.value === null || this.#shareOf(this.value) > 0.98 ? 0 : this.#shareOf(this.value);
    const duration = this.widget.whole ? Math.min(5 * SWEEP_MS, 500 * this.steps) : SWEEP_MS;
    const started = (this.playing = performance.now());
    this.play.textContent = "❚❚";
    const frame = () => {
      if (this.playing !== started) return;
      if (this.store.gesture !== "setting" || !this.element.isConnected) return this.#pause();
      const share = from + (performance.now() - started) / duration;
      this.#set(this.#valueAt(share));
      if (share >= 1) this.#pause();
      else requestAnimationFrame(frame);
    };
    frame();
  }

  #pause() {
    if (!this.playing) return;
    this.playing = false;
    this.play.textContent = "▶";
    if (this.store.gesture === "setting") this.store.end();
  }
}
