/** The user's lecture. Each slide is stored apart, so that typing a caption rewrites no other scene. */

import { jsonFile } from "./files.js";
import { Refusal } from "./refusal.js";
import { newId } from "./sets.js";

/** @typedef {{key: string, order: number, caption: string, scene: any}} Slide */

export class Lecture {
  /** @param {Map<string, any>} storage */
  constructor(storage, limits) {
    /** `before` is what stood before the last slide was removed, or all were replaced. */
    Object.assign(this, { storage, limits, before: null });
  }

  /** @returns {Slide[]} */
  get slides() {
    const slides = [...this.storage].filter(([key]) => key.startsWith("slide:"));
    return slides.map(([, slide]) => slide).sort((a, b) => a.order - b.order);
  }

  /** @throws {Refusal} If the file could not be opened again, with `room` more bytes. */
  file(slides = this.slides, room = 0) {
    const { fileBytes, slides: most } = this.limits;
    const file = jsonFile({ version: 1, slides: slides.map(({ caption, scene }) => ({ caption, scene })) });
    if (slides.length <= most && file.size + room <= fileBytes) return file;
    throw new Refusal(`A lecture holds up to ${most} scenes and ${fileBytes / 2 ** 20} MB. Remove one.`);
  }

  add(scene) {
    const { slides } = this;
    // JSON takes up to 6 bytes for a letter, and every caption may still be written.
    this.file([...slides, { caption: "", scene }], 6 * this.limits.caption * (slides.length + 1));
    this.before = null;
    this.change(`slide:${newId()}`, { order: (slides.at(-1)?.order ?? 0) + 1, caption: "", scene });
  }

  change(key, patch) {
    this.storage.set(key, { ...this.storage.get(key), ...patch, key });
  }

  swap(first, second) {
    this.change(first.key, { order: second.order });
    this.change(second.key, { order: first.order });
  }

  remove(key) {
    this.before = this.slides;
    this.storage.delete(key);
  }

  replace(slides) {
    const { slides: before } = this;
    for (const { key } of before) this.storage.delete(key);
    slides.forEach(({ caption, scene }, order) => this.change(`slide:${newId()}`, { order, caption, scene }));
    this.before = before.length ? before : null;
  }

  /** Captions typed since are kept. */
  undo() {
    this.replace(this.before.map((slide) => this.storage.get(slide.key) ?? slide));
    this.before = null;
  }
}
