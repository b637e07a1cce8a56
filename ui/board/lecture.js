/** The user's lecture. Each slide is stored apart, so that typing a caption rewrites no other scene. */

import { jsonFile } from "./files.js";
import { Refusal } from "./refusal.js";
import { newId } from "./sets.js";

/** @typedef {import("./dialogs/types.js").Slide & {inFile?: boolean}} Slide */

const written = ({ caption, text, show, reveal, question, scene }) => ({
  caption,
  text,
  show,
  reveal,
  question,
  scene,
});

export class Lecture {
  /** @param {Map<string, any>} storage @param {(slide: Slide) => void} putAside Keeps a slide's scene when it gets another. */
  constructor(storage, limits, putAside) {
    Object.assign(this, { storage, limits, putAside });
  }

  /** @returns {Slide[]} */
  get slides() {
    const slides = [...this.storage].filter(([key]) => key.startsWith("slide:"));
    return slides.map(([, slide]) => slide).sort((a, b) => a.order - b.order);
  }

  get document() {
    return { version: 1, slides: this.slides.map(written) };
  }

  /** @throws {Refusal} If the file could not be opened again, with `room` more bytes. */
  file(slides = this.slides, room = 0) {
    const { fileBytes, slides: most } = this.limits;
    const file = jsonFile({ version: 1, slides: slides.map(written) });
    if (slides.length <= most && file.size + room <= fileBytes) return file;
    throw new Refusal(
      `A lecture holds up to ${most} scenes and ${fileBytes / 2 ** 20} MB. Remove one.`,
    );
  }

  add(scene) {
    const { slides } = this;
    // JSON takes up to 6 bytes for a letter, and every caption may still be written.
    this.file([...slides, { caption: "", scene }], 6 * this.limits.caption * (slides.length + 1));
    this.put({
      key: `slide:${newId()}`,
      order: (slides.at(-1)?.order ?? 0) + 1,
      caption: "",
      scene,
    });
  }

  /** @param {Slide} slide */
  put(slide) {
    this.storage.set(slide.key, slide);
  }

  /** As it is stored now. */
  current(slide) {
    return this.storage.get(slide.key) ?? slide;
  }

  /** A slide that another tab has removed meanwhile comes back. */
  change(slide, patch) {
    this.put({ ...this.current(slide), ...patch, inFile: false });
  }

  replaceScene(slide, scene) {
    this.putAside(this.current(slide));
    this.change(slide, { scene });
  }

  /** The latest last. @returns {Slide[]} */
  get removed() {
    return this.storage.get("removed-slides") ?? [];
  }

  remove(slide) {
    this.storage.set("removed-slides", [...this.removed, this.current(slide)]);
    this.storage.delete(slide.key);
  }

  bringBack() {
    const { removed } = this;
    if (!removed.length) return;
    this.put({ ...removed.at(-1), inFile: false });
    this.storage.set("removed-slides", removed.slice(0, -1));
  }

  /** The lectures that files have replaced, the latest last. @returns {Slide[][]} */
  get earlier() {
    return this.storage.get("earlier-lectures") ?? [];
  }

  /** A lecture that only this browser has is never dropped for one that is in a file. */
  open(slides) {
    const { earlier, slides: present } = this;
    const keeps = present.length && (!earlier.length || present.some(({ inFile }) => !inFile));
    this.#show(
      slides.map((slide, order) => ({ ...slide, key: `slide:${newId()}`, order, inFile: true })),
      keeps ? [...earlier, present] : earlier,
    );
  }

  /** Each press goes one further back, and at last round again. */
  swapWithEarlier() {
    const { earlier, slides } = this;
    this.#show(
      earlier.at(-1),
      [slides, ...earlier.slice(0, -1)].filter(({ length }) => length),
    );
  }

  #show(slides, aside) {
    this.storage.set("earlier-lectures", aside);
    for (const slide of this.slides) this.storage.delete(slide.key);
    for (const slide of slides) this.put(slide);
  }
}
