/** The board in a file of its own, which ui/server/lecture_files.py writes. */

/** @import { AppFacts, LessonCard } from "../../server/cards.js" */
/** @import { Rich, Scene } from "../../server/wire.js" */
/** @import { Slide } from "../../tour/slides.js" */
/** @import { Recording } from "./replay.js" */

import boardStyle from "../../board.css";
import { Board } from "../../board.js";
import { closestTo, element } from "../../common/dom.js";
import dialogStyle from "../../dialogs/dialogs.css";
import workedStyle from "../../text/worked.css";
import presentingStyle from "../../tour/presenting.css";
import { nearestRecorded, Replay } from "./replay.js";

/**
 * @typedef {object} PageData
 * @property {AppFacts} facts
 * @property {LessonCard} card Of the first scene's lesson.
 * @property {Slide[] | null} slides Without them, the page shows the card's guide.
 * @property {(Recording | null)[]} answers For each slide or step. A slide of text has none.
 * @property {Record<string, Rich>} typeset
 * @property {Record<string, string>} tables The small ones, packed, in base64, by name.
 */

const RECORDED = "This is a recording: points cannot be dragged.";

/** The slide that the address names, counted from 0. */
const addressedIndex = () => Number(location.hash.slice(1)) - 1;

function start() {
  /** @type {PageData} */
  const { facts, card, slides, answers, typeset, tables } = JSON.parse(
    document.getElementById("slides")?.textContent ?? "",
  );
  // A browser that is too old would get no further than an empty board.
  if (!("popover" in document.body && "DecompressionStream" in window))
    throw new Error("The browser is too old.");
  document.body.replaceChildren(
    element("style", {}, boardStyle, dialogStyle, presentingStyle, workedStyle),
  );

  /** @type {Board} */
  const board = new Board(document.body, facts, {
    connect: (channel) => new Replay(channel, () => answers[board.tour.index], { typeset, tables }),
    admit,
    storage: new Map(),
  });
  const { root, store, stage, tour, report, toolbar, shortcuts } = board;

  /** @param {Scene} wanted */
  function admit(wanted) {
    const [recording, start] = [answers[tour.index], tour.slide?.scene];
    if (!recording || !start) return wanted;
    const { scene, refused } = nearestRecorded(wanted, {
      recording,
      start,
      shown: store.scene,
      isInSpace: (panel) => stage.panels.has(`space ${panel}`),
    });
    if (refused) report.warn(RECORDED);
    return scene;
  }

  toolbar.keepOnlyPen(RECORDED);
  const first = addressedIndex() in answers ? addressedIndex() : 0;
  const place = slides ? { lecture: slides, slide: first } : { step: first };
  board.enter(card, { present: true, ...place });

  root.addEventListener("kg-change", () => {
    const hash = `#${tour.index + 1}`;
    if (location.hash !== hash) location.replace(hash);
  });
  addEventListener("hashchange", () => {
    if (addressedIndex() !== tour.index) tour.go(addressedIndex());
  });
  addEventListener("keydown", (event) => {
    if (!closestTo(event, ".kg")) shortcuts.press(event);
  });
}

start();
