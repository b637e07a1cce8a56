/** The Practise page. It holds the student's place, and asks the server what to show there. */

/** @import { Theme } from "../server/wire.js" */
/** @import { Storage } from "../state/stored.js" */
/** @import { Attempt, Kind, Page, Progress, Request } from "./types.js" */

import { element, plainButton } from "../common/dom.js";
import { sameJson } from "../common/json.js";
import { attempt, Refusal } from "../common/refusal.js";
import { Appearance } from "../picture/appearance.js";
import { Notices } from "../text/notices.js";
import { atNextQuestion, KeptProgress, withHelp, withMiss } from "./progress.js";
import { Sheet } from "./sheet.js";

/**
 * @typedef {object} Host
 * @property {(request: Request) => Promise<Page | {error: string}>} ask
 * @property {Map<string, unknown>} storage
 * @property {(lesson: string) => void} goTo
 * @property {(progress: Progress, chosen: boolean) => void} opened With `chosen`, on this page.
 */

/** The problems that the page picks have short numbers, which can be read out. */
const PICKED_UP_TO = 9999;
const MOST_PICKS = 5;
const MASTERY =
  "A kind is mastered when you answer all its questions at the first try, without help.";

const anyProblem = () => 1 + Math.floor(Math.random() * PICKED_UP_TO);
/** @param {Page} page */
const pointsOf = (page) => page.points.map(String).sort();

export class Practice {
  // The element leads back to its page, for tests and for the browser's console.
  root = Object.assign(element("div.kg.kg-practice"), { practice: this });
  notices = new Notices();
  /** @type {{page: Page, progress: Progress} | null} */
  shown = null;
  /** Each action waits for the one before it. */
  #queue = Promise.resolve();
  #waiting = 0;
  #menu = element("select", { "aria-label": "Kind of problem" });
  #number = element("span.kg-how");
  #lesson = element("a", {}, "Go to the lesson");
  #mastered = element("ul");
  #kinds;
  #host;
  #kept;

  /**
   * @param {Element} parent
   * @param {{theme: Theme, kinds: Kind[]}} facts
   * @param {Host} host
   */
  constructor(parent, { theme, kinds }, host) {
    const { root } = this;
    this.#kinds = kinds;
    this.#host = host;
    this.#kept = new KeptProgress(/** @type {Storage} */ (host.storage));
    this.appearance = new Appearance({ root, theme, pageChanged: () => this.#restyle() });
    const another = () => this.#run(() => this.#openAnother());
    this.sheet = new Sheet({
      look: () => this.appearance.look,
      changed: (draft) => this.#keepDraft(draft),
      check: (tried) => this.#atQuestion((progress) => this.#check(progress, tried)),
      help: (help) => this.#atQuestion((progress) => this.#go(withHelp(progress, help))),
      next: () => this.#atQuestion((progress) => this.#go(atNextQuestion(progress))),
      another,
    });
    this.#menu.append(...kinds.map(({ name, title }) => new Option(title, name)));
    this.#menu.addEventListener("change", () => this.open(this.#menu.value, undefined, true));
    this.#lesson.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      host.goTo(this.#kind.lesson);
    });
    const tools = [this.#menu, plainButton("Another problem", another), this.#number, this.#lesson];
    root.append(
      element("div.kg-practice-header", {}, element("h1", {}, "Practise"), ...tools),
      this.notices.element,
      this.sheet.element,
      element(
        "section.kg-mastery",
        { "aria-label": "What you have mastered" },
        element("p.kg-how", {}, MASTERY),
        this.#mastered,
      ),
    );
    this.attach(parent);
  }

  /** @param {Element} parent */
  attach(parent) {
    parent.replaceChildren(this.appearance.probe, this.root);
    this.#restyle();
  }

  /**
   * What is not named is what was last worked on, or else the first kind and a new problem.
   * @param {string} [named]
   * @param {number} [problem]
   */
  open(named, problem, chosen = false) {
    this.#run(async () => {
      const kind = named ?? this.#kept.latest()?.kind ?? this.#kinds[0].name;
      const progress = this.#kept.of(
        kind,
        problem ?? this.#kept.latest(kind)?.problem ?? anyProblem(),
      );
      this.#show(await this.#ask(progress), progress);
      this.#host.opened(progress, chosen);
    });
  }

  get #kind() {
    return this.#kinds[this.#menu.selectedIndex];
  }

  #restyle() {
    this.appearance.update(false);
    this.sheet.paint();
  }

  /** @param {() => Promise<void>} action */
  #run(action) {
    this.root.ariaBusy = String(++this.#waiting > 0);
    const turn = async () => {
      this.notices.set("server");
      await attempt(action, (cause) => {
        this.notices.set("server", cause);
        this.notices.element.scrollIntoView({ block: "nearest" });
      });
    };
    const ended = () => {
      this.root.ariaBusy = String(--this.#waiting > 0);
      if (!this.#waiting) this.#showKinds();
    };
    this.#queue = this.#queue.then(turn).catch(reportError).then(ended);
  }

  /**
   * An action that was meant for a question is dropped if that has gone by its turn.
   * @param {(progress: Progress) => Promise<void>} action
   */
  #atQuestion(action) {
    const stateOf = () => {
      const { kind, problem, question } = this.shown?.progress ?? {};
      return [kind, problem, question, Boolean(this.shown?.page.key)];
    };
    const meant = stateOf();
    this.#run(async () => {
      if (this.shown && sameJson(meant, stateOf())) await action(this.shown.progress);
    });
  }

  /** @param {Progress} progress */
  async #ask({ kind, problem, question, attempt, help }) {
    const page = await this.#host.ask({ kind, problem, question, attempt, help });
    if ("error" in page) throw new Refusal(page.error);
    return page;
  }

  /** @param {Progress} progress */
  async #go(progress) {
    this.#show(await this.#ask(progress), progress);
  }

  /**
   * @param {Progress} before
   * @param {Attempt} tried
   */
  async #check(before, tried) {
    const judged = { ...before, attempt: tried };
    const page = await this.#ask(judged);
    if (page.verdict !== "wrong") return this.#show(page, page.key ? judged : before);
    const after = withMiss(before, tried);
    this.#show(page, after);
    if (after.help !== before.help) await this.#go(after);
  }

  /** Two numbers may give the same points, so it looks before it shows. */
  async #openAnother() {
    for (let pick = 1; pick <= MOST_PICKS; pick++) {
      const progress = this.#kept.of(this.#kind.name, anyProblem());
      const page = await this.#ask(progress);
      const isKnown =
        progress.at || (this.shown && sameJson(pointsOf(page), pointsOf(this.shown.page)));
      if (isKnown && pick < MOST_PICKS) continue;
      this.#show(page, progress);
      this.#host.opened(progress, true);
      return;
    }
  }

  /** @param {Attempt} draft */
  #keepDraft(draft) {
    if (!this.shown) return;
    this.shown.progress = { ...this.shown.progress, draft };
    this.#kept.keep(this.shown.progress);
  }

  /**
   * @param {Page} page
   * @param {Progress} asked
   */
  #show(page, asked) {
    const last = this.shown?.progress;
    const place = /** @type {const} */ (["kind", "problem", "question"]);
    // The student may have typed on while the server answered.
    const draft = last && place.every((key) => last[key] === asked[key]) ? last.draft : asked.draft;
    const progress = { ...asked, draft };
    this.shown = { page, progress };
    this.#kept.keep(progress);
    const answered = progress.question + Number(Boolean(page.key));
    if (progress.flawless && answered === page.count) this.#kept.master(progress.kind);
    this.#number.textContent = `Problem ${progress.problem}`;
    this.sheet.show(page, progress);
  }

  #showKinds() {
    if (this.shown) this.#menu.value = this.shown.progress.kind;
    this.#lesson.href = this.#kind.lesson;
    const items = this.#kinds.map(({ name, title }, index) => {
      const isMastered = this.#kept.isMastered(name);
      const text = isMastered ? `${title} ✓` : title;
      this.#menu.options[index].text = text;
      return element(isMastered ? "li.kg-is-right" : "li", {}, text);
    });
    this.#mastered.replaceChildren(...items);
  }
}
