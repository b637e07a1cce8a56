/** The board in a Streamlit page. One board serves the whole visit, and moves from lesson to lesson. */

import boardStyle from "../board.css";
import { Board } from "../board.js";
import { provideClipboard } from "../clipboard.js";
import dialogStyle from "../dialogs/dialogs.css";
import { element } from "../dom.js";
import presentingStyle from "../presenting.css";
import { attempt } from "../refusal.js";
import {
  addressIsOf,
  base,
  goTo,
  presentsInFrame,
  readAddress,
  refuseStaleAddresses,
  storageSpace,
  writeAddress,
} from "./address.js";
import { Line } from "./line.js";
import { StoredMap } from "./storage.js";

// Each copy of the scene reruns the page, so a run of small changes sends one.
const EXPLAIN_MS = 300;

let [board, component, explained, timer, obeyed] = [];

document.head.append(element("style", {}, boardStyle, dialogStyle, presentingStyle));
provideClipboard();

/** A frame on a course page is there to be tried, and holds no work that its visitor must be warned for. */
function warnOfStorage(trouble) {
  if (!presentsInFrame) board.notices.set("storage", trouble);
}

// A reload also ends the page's session, in which a dialog may be remembering a file.
const storage = await StoredMap.open(storageSpace, warnOfStorage, () => location.reload());

/** The page gets a copy of the scene for its explanation. Nothing of it ever comes back. */
function explain() {
  clearTimeout(timer);
  const { store, card, presenting, root } = board;
  const text = JSON.stringify(store.scene);
  if (
    text === explained ||
    store.gesture ||
    presenting.on ||
    store.scene.lesson !== card.name ||
    !root.isConnected
  )
    return;
  // After Back, a rerun would call the page that was left back again.
  if (!addressIsOf(card.name)) return;
  explained = text;
  component.setStateValue(
    "shown",
    JSON.parse(JSON.stringify({ scene: board.shownScene, board: board.channel.line.name })),
  );
}

/** Streamlit drops what it is told while it is reconnecting, so that is waited out. */
function whenConnected(tell, tries = 150) {
  const away = document.querySelector(
    "[data-test-connection-state]:not([data-test-connection-state=CONNECTED])",
  );
  if (!away) tell();
  else if (tries) setTimeout(() => whenConnected(tell, tries - 1), 200);
}

function create() {
  board = new Board(component.parentElement, component.data.facts, {
    connect: (channel) => new Line(base, channel),
    storage,
    address: base.href,
    embedded: presentsInFrame,
    goTo: (lesson) => whenConnected(() => goTo(lesson)),
    openDialog(label, scene) {
      explain();
      whenConnected(() =>
        component.setTriggerValue("dialog", JSON.parse(JSON.stringify({ label, scene }))),
      );
    },
  });
  const { root } = board;
  refuseStaleAddresses();
  board.glossary.listenToLinks(document);
  root.addEventListener("kg-rest", () => {
    clearTimeout(timer);
    timer = setTimeout(explain, EXPLAIN_MS);
  });
  root.addEventListener("kg-change", () => {
    writeAddress(board);
    // Streamlit's own dialog on a lost connection, unseen under a presentation, must not block it.
    root.toggleAttribute("data-react-aria-top-layer", board.presenting.on);
    document.getElementById("root").inert = board.presenting.on;
  });
  const pressedBeside = (event) => {
    const taken = event.target.closest(board.presenting.on ? ".kg" : ".kg, [role=dialog]");
    if (root.isConnected && !taken) board.shortcuts.press(event);
  };
  addEventListener("keydown", pressedBeside, true);
  // Back may lead to the home page, which has no board to end the presentation.
  addEventListener("popstate", () => {
    if (!board.presenting.on || addressIsOf(board.card.name)) return;
    board.tour.leave();
    board.presenting.toggle(false);
  });
  addEventListener("pageshow", ({ persisted }) => persisted && storage.load());
}

async function enter(card) {
  const { link, ofClass, ...place } = readAddress(card.name);
  let [scene, lecture, trouble] = [];
  if (ofClass)
    await attempt(
      async () => ({ slides: lecture } = await board.channel.call("class-lecture", {})),
      (cause) => board.notices.set("lecture", `The lecture cannot be opened. ${cause}`),
    );
  if (link !== null)
    await attempt(
      async () => ({ scene } = await board.channel.call("unpack", { link })),
      (cause) => (trouble = cause),
    );
  if (card.name !== component.data.card.name) return;
  if (scene && scene.lesson !== card.name)
    return location.replace(new URL(scene.lesson + location.search, base));
  board.enter(card, { scene, lecture, ...(ofClass && !lecture ? {} : place) });
  board.notices.set("link", trouble && `${trouble} The picture below is not the link’s.`);
}

/** Called on every run of the page. */
export default function mount(next) {
  const earlier = component;
  component = next;
  const { card, command } = component.data;
  if (!board) create();
  const moved = component.parentElement !== earlier?.parentElement;
  if (moved || card.name !== earlier.data.card.name) {
    explained = null;
    board.attach(component.parentElement);
    return void enter(card);
  }
  if (!command || command.id === obeyed) return;
  obeyed = command.id;
  if (command.saved) board.work.putSaved(command.saved);
  else if (command.origin === "sample")
    board.report.attempt(() =>
      board.work.putSampleOf(command.data, { sampleOf: command.sampleOf }),
    );
  else board.work.putData(command.data, command.origin, { sampleOf: command.sampleOf });
}
