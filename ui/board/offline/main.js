/** The board in a file of its own, which ui/server/lecture_files.py writes. */

import { Board } from "../board.js";
import boardStyle from "../board.css";
import dialogStyle from "../dialogs/dialogs.css";
import { element } from "../dom.js";
import presentingStyle from "../presenting.css";
import { RECORDED, Replay } from "./replay.js";

export default function start() {
  const { facts, card, slides, answers, typeset } = JSON.parse(
    document.getElementById("slides").textContent,
  );
  // A browser that is too old would get no further than an empty board.
  if (!("popover" in document.body && "DecompressionStream" in window))
    throw new Error("The browser is too old.");
  document.body.replaceChildren(element("style", {}, boardStyle, dialogStyle, presentingStyle));
  const board = new Board(document.body, facts, {
    connect: (channel) => new Replay(channel, answers, typeset),
    admit: (scene) => board.channel.transport.admit(scene),
    storage: new Map(),
  });
  const { root, tour, toolbar } = board;
  toolbar.element.replaceChildren(element("span.kg-note", {}, RECORDED), toolbar.penTools);
  const addressed = () => Number(location.hash.slice(1)) - 1;
  board.enter(card, {
    present: true,
    lecture: slides,
    [slides ? "slide" : "step"]: answers[addressed()] ? addressed() : 0,
  });
  root.addEventListener(
    "kg-change",
    () => location.hash !== `#${tour.index + 1}` && location.replace(`#${tour.index + 1}`),
  );
  addEventListener("hashchange", () => addressed() !== tour.index && tour.go(addressed()));
  addEventListener(
    "keydown",
    (event) => !event.target.closest(".kg") && board.shortcuts.press(event),
  );
}
