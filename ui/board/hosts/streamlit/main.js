/** The board in a Streamlit page. One board serves the whole visit, and moves from lesson to lesson. */

import boardStyle from "../../board.css";
import { Board } from "../../board.js";
import { element } from "../../common/dom.js";
import { attempt } from "../../common/refusal.js";
import dialogStyle from "../../dialogs/dialogs.css";
import workedStyle from "../../text/worked.css";
import presentingStyle from "../../tour/presenting.css";
import {
  addressIsOf,
  base,
  presentsInFrame,
  readAddress,
  storageSpace,
  writeAddress,
} from "./address.js";
import { Explanation } from "./explanation.js";
import { coverPage, refuseStaleAddresses, switchPage } from "./internals.js";
import { StoredMap } from "./storage.js";
import { Transport } from "./transport.js";

/** @import { AppFacts, LessonCard } from "../../server/cards.js" */
/** @import { Saved } from "../../server/services.js" */

/**
 * What Streamlit gives a component on each run of the page. ui/site/board_mount.py writes the data.
 * @typedef {object} Component
 * @property {HTMLElement} parentElement
 * @property {{facts: AppFacts, card: LessonCard, kinds: Record<string, string>}} data
 * @property {(name: string, value: unknown) => void} setStateValue
 */

/** @type {Board} */
let board;
/** @type {Component} */
let component;
/** @type {Transport} */
let transport;
/** The name of the last lecture that the server gave. @type {string | null} */
let givenLecture = null;
const explanation = new Explanation();

document.head.append(element("style", {}, boardStyle, dialogStyle, presentingStyle, workedStyle));

/**
 * A frame on a course page is there to be tried, and holds no work that its visitor must be warned for.
 * @param {string | undefined} trouble
 */
function warnOfStorage(trouble) {
  if (!presentsInFrame) board.notices.set("storage", trouble);
}

// A reload also forgets the texts that a dialog is keeping.
const storage = await StoredMap.open(storageSpace, warnOfStorage, () => location.reload());

function showPlaceInAddress() {
  const { card, work, tour, presenting } = board;
  if (!card || !addressIsOf(card.name) || tour.awaitedLesson) return;
  writeAddress({
    keepsLink: work.untouched,
    lecture: tour.kind === "lecture" && !tour.isOwnLecture ? givenLecture : null,
    present: presenting.on,
    step: tour.kind === "guide" ? tour.index : null,
    slide: tour.kind === "lecture" ? tour.index : null,
  });
}

function create() {
  board = new Board(component.parentElement, component.data.facts, {
    connect: (channel) => (transport = new Transport(base, channel)),
    storage,
    address: base.href,
    embedded: presentsInFrame,
    goTo: (lesson) => switchPage(new URL(lesson, base)),
    // A frame on someone's page has a storage space of its own, and stays on its lesson.
    practice: storageSpace
      ? undefined
      : {
          kinds: component.data.kinds,
          kindOfLecture: () => component.data.facts.readyLectures[givenLecture ?? ""]?.practice,
          open: (kind) => switchPage(new URL(`practise?kind=${kind}`, base)),
        },
  });
  const { root } = board;
  refuseStaleAddresses();
  board.glossary.listenToLinks(document);
  explanation.follow(board, transport.name);
  root.addEventListener("kg-change", () => {
    showPlaceInAddress();
    coverPage(root, board.presenting.on);
  });
  /** @param {KeyboardEvent} event */
  const pressedBeside = (event) => {
    const taken =
      event.target instanceof Element &&
      event.target.closest(board.presenting.on ? ".kg" : ".kg, [role=dialog]");
    if (root.isConnected && !taken) board.shortcuts.press(event);
  };
  addEventListener("keydown", pressedBeside, true);
  // Back may lead to the home page, which has no board to end the presentation.
  addEventListener("popstate", () => {
    if (!board.presenting.on || !board.card || addressIsOf(board.card.name)) return;
    board.tour.leave();
    board.presenting.toggle(false);
  });
  addEventListener("pageshow", ({ persisted }) => persisted && storage.load());
}

/** @param {LessonCard} card */
async function enter(card) {
  const { link, lecture: name, ...place } = readAddress(card.name);
  /** @type {Saved} */
  const opened = {};
  let trouble = "";
  if (name !== null)
    await attempt(
      async () => (opened.slides = (await board.channel.call("class-lecture", { name })).slides),
      (cause) => board.notices.set("lecture", `The lecture cannot be opened. ${cause}`),
    );
  if (link !== null)
    await attempt(
      async () => (opened.scene = (await board.channel.call("unpack", { link })).scene),
      (cause) => (trouble = cause),
    );
  const { scene, slides: lecture } = opened;
  if (card.name !== component.data.card.name) return;
  if (scene && scene.lesson !== card.name)
    return location.replace(new URL(scene.lesson + location.search, base));
  if (lecture) givenLecture = name;
  board.enter(card, { scene, lecture, ...(name !== null && !lecture ? {} : place) });
  board.notices.set("link", trouble && `${trouble} The picture below is not the link’s.`);
}

/** @param {import("./explanation.js").Page} page */
export function mountExplanation(page) {
  explanation.mount(page);
}

/** Called on every run of the page. @param {Component} next */
export default function mount(next) {
  const earlier = component;
  component = next;
  const { card } = component.data;
  if (!board) create();
  const moved = component.parentElement !== earlier?.parentElement;
  if (moved || card.name !== earlier.data.card.name) {
    board.attach(component.parentElement);
    enter(card);
  }
}
