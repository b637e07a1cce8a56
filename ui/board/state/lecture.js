/** The user's lecture. Each slide is stored apart, so that typing a caption rewrites no other scene. */

/** @import { Limits } from "../server/cards.js" */
/** @import { Scene } from "../server/wire.js" */
/** @import { Slide, StoredSlide } from "../tour/slides.js" */
/** @import { Storage } from "./stored.js" */
/** @import { Workspace } from "./workspace.js" */

import { jsonFile } from "../common/files.js";
import { sameJson } from "../common/json.js";
import { Refusal } from "../common/refusal.js";
import { recordsOf } from "./records.js";
import { newId } from "./sets.js";

// The most that JSON takes.
const BYTES_A_LETTER = 6;

/** @param {Slide[]} slides */
function documentOf(slides) {
  /** @param {Slide} slide */
  function written({ caption, text, show, reveal, question, scene }) {
    return { caption, text, show, reveal, question, scene };
  }
  return { version: 1, slides: slides.map(written) };
}

/** @returns {StoredSlide["key"]} */
const newKey = () => `slide:${newId()}`;

export class Lecture {
  #storage;
  #workspace;
  #limits;

  /**
   * @param {object} needs
   * @param {Storage} needs.storage
   * @param {Pick<Workspace, "putAside" | "tables">} needs.workspace
   * @param {Pick<Limits, "fileBytes" | "slides" | "slideText">} needs.limits
   */
  constructor({ storage, workspace, limits }) {
    this.#storage = storage;
    this.#workspace = workspace;
    this.#limits = limits;
  }

  get slides() {
    return recordsOf(this.#storage, "slide").sort((one, other) => one.order - other.order);
  }

  /** As in a lecture file. */
  get document() {
    return documentOf(this.slides);
  }

  /** The slides that were removed, the latest last. */
  get removed() {
    return this.#storage.get("removed-slides") ?? [];
  }

  /** The lectures that files have replaced, the latest last. */
  get earlier() {
    return this.#storage.get("earlier-lectures") ?? [];
  }

  /**
   * @param {Slide[]} slides
   * @throws {Refusal} If the file could not be opened again, with `room` more bytes.
   */
  file(slides = this.slides, room = 0) {
    const { fileBytes, slides: most } = this.#limits;
    const file = jsonFile(documentOf(slides));
    if (slides.length <= most && file.size + room <= fileBytes) return file;
    throw new Refusal(
      `A lecture holds up to ${most} slides and ${fileBytes / 2 ** 20} MB. Remove one.`,
    );
  }

  /**
   * The file to save, in which each slide has its table written out.
   * @throws {Refusal} If it could not be opened again.
   */
  async wholeFile() {
    const { fileBytes } = this.#limits;
    const slides = [];
    let size = 0;
    for (const slide of this.slides) {
      const scene = slide.scene && (await this.#workspace.tables.spelledOut(slide.scene));
      if (scene !== slide.scene) size += JSON.stringify(scene).length;
      if (size > fileBytes)
        throw new Refusal(
          `A lecture file holds up to ${fileBytes / 2 ** 20} MB, and each slide holds its whole table. ` +
            "Use fewer slides of a large table, or a sample of it. The lecture stays in this browser.",
        );
      slides.push({ ...slide, scene });
    }
    return this.file(slides);
  }

  /**
   * @param {Scene} [scene] Without one, it is a slide of text.
   * @throws {Refusal} If the lecture is full.
   */
  add(scene) {
    const { slides } = this;
    const order = (slides.at(-1)?.order ?? 0) + 1;
    const slide = { key: newKey(), order, caption: "", ...(scene ? { scene } : { text: "" }) };
    const roomForTexts = BYTES_A_LETTER * this.#limits.slideText * (slides.length + 1);
    this.file([...slides, slide], roomForTexts);
    this.#put(slide);
  }

  /**
   * As it is stored now.
   * @param {StoredSlide} slide
   */
  current(slide) {
    return this.#storage.get(slide.key) ?? slide;
  }

  /**
   * A slide that another tab has removed meanwhile comes back.
   * @param {StoredSlide} slide
   * @param {Partial<StoredSlide>} patch
   */
  change(slide, patch) {
    this.#put({ ...this.current(slide), ...patch, inFile: false });
  }

  /**
   * The scene that it had is put aside.
   * @param {StoredSlide} slide
   * @param {Scene} scene
   */
  replaceScene(slide, scene) {
    const replaced = this.current(slide).scene;
    if (replaced) this.#workspace.putAside(newId(), { scene: replaced, origin: "own" }, "lecture");
    this.change(slide, { scene });
  }

  /** @param {StoredSlide} slide */
  remove(slide) {
    this.#storage.set("removed-slides", [...this.removed, this.current(slide)]);
    this.#storage.delete(slide.key);
  }

  bringBack() {
    const { removed } = this;
    const latest = removed.at(-1);
    if (!latest) return;
    this.#put({ ...latest, inFile: false });
    this.#storage.set("removed-slides", removed.slice(0, -1));
  }

  /**
   * Take a file's slides. No other lecture is dropped for them, since its file may be gone.
   * One that only this browser has is the first to come back.
   * @param {Slide[]} slides
   */
  open(slides) {
    const { earlier, slides: present } = this;
    const onlyHere = present.some(({ inFile }) => !inFile);
    const aside = onlyHere ? [...earlier, present] : [present, ...earlier];
    const document = documentOf(slides);
    const others = aside.filter((each) => each.length > 0 && !sameJson(documentOf(each), document));
    const opened = slides.map((slide, order) => ({ ...slide, key: newKey(), order, inFile: true }));
    this.#replace(opened, others);
  }

  /** Each call goes one lecture further back, and at last round again. */
  swapWithEarlier() {
    const { earlier, slides } = this;
    const latest = earlier.at(-1);
    if (!latest) return;
    const others = [slides, ...earlier.slice(0, -1)].filter(({ length }) => length > 0);
    this.#replace(latest, others);
  }

  /** @param {StoredSlide} slide */
  #put(slide) {
    this.#storage.set(slide.key, slide);
    if (slide.scene) this.#workspace.tables.keep(slide.scene);
  }

  /**
   * @param {StoredSlide[]} slides
   * @param {StoredSlide[][]} earlier
   */
  #replace(slides, earlier) {
    this.#storage.set("earlier-lectures", earlier);
    for (const slide of this.slides) this.#storage.delete(slide.key);
    for (const slide of slides) this.#put(slide);
  }
}
