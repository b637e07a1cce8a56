/** A lecture's texts, whose maths the server sets. Each is asked for once. */

/** @import { Services } from "../server/services.js" */
/** @import { Rich } from "../server/wire.js" */
/** @import { Slide } from "./slides.js" */

import { asRich, element, plainText, richText } from "../common/dom.js";
import { attempt } from "../common/refusal.js";
import { linesOf } from "./text-slide.js";

// The server takes no more in one call.
const MOST_TEXTS = 1000;
// In letters. A longer formula might not fit a phone's line.
const SHORT_FORMULA = 28;

/**
 * No line breaks inside a short formula.
 * @param {Rich} runs
 */
function withWholeFormulas(runs) {
  /** @param {Rich[number]} run */
  const isMaths = ([, font]) => font !== "text";
  const starts = runs.flatMap((run, k) => (k && isMaths(run) === isMaths(runs[k - 1]) ? [] : k));
  const pieces = starts.map((start, index) => {
    const own = runs.slice(start, starts[index + 1]);
    const piece = richText(own);
    if (isMaths(own[0]) && plainText(own).length <= SHORT_FORMULA) piece.className = "kg-unbroken";
    return piece;
  });
  return element("span", {}, ...pieces);
}

/**
 * Those of a slide that may hold maths.
 * @param {Slide} slide
 */
export function typedTexts(slide) {
  const { scene, text = "", question } = slide;
  const own = scene ? [text] : linesOf(slide).map((line) => line.text);
  return [...own, ...(question?.choices ?? []), question?.because ?? ""];
}

export class Typesetter {
  /** @type {Map<string, Rich>} */
  #set = new Map();
  /** @type {Map<string, Promise<void>>} */
  #awaited = new Map();
  #services;

  /** @param {Services} services */
  constructor(services) {
    this.#services = services;
  }

  /**
   * Empty while it is awaited. Without a server, its formulas stand as they were typed.
   * @param {string} text
   */
  node(text) {
    return withWholeFormulas(this.#set.get(text) ?? (this.#awaited.has(text) ? [] : asRich(text)));
  }

  /**
   * @param {string[]} texts
   * @returns {Promise<boolean>} Whether any had to be waited for.
   */
  async load(texts) {
    const unset = [...new Set(texts)].filter((text) => text.includes("$") && !this.#set.has(text));
    const unasked = unset.filter((text) => !this.#awaited.has(text));
    for (let start = 0; start < unasked.length; start += MOST_TEXTS) {
      const batch = unasked.slice(start, start + MOST_TEXTS);
      const asking = this.#ask(batch);
      for (const text of batch) this.#awaited.set(text, asking);
    }
    await Promise.all(unset.map((text) => this.#awaited.get(text)));
    return unset.length > 0;
  }

  /** @param {string[]} texts */
  async #ask(texts) {
    const ask = async () => {
      const { typeset } = await this.#services.call("typeset", { texts });
      for (const [text, runs] of Object.entries(typeset)) this.#set.set(text, runs);
    };
    await attempt(ask, () => {});
    for (const text of texts) this.#awaited.delete(text);
  }
}
