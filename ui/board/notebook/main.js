/** The board in a notebook, as anywidget's front end. Its other half is kernel_geometry/api/board.py. */

import { Board } from "../board.js";
import boardStyle from "../board.css";
import dialogStyle from "../dialogs/dialogs.css";
import { element } from "../dom.js";
import presentingStyle from "../presenting.css";
import { explanationOf } from "./explanation.js";
import { Transport } from "./transport.js";
import notebookStyle from "./notebook.css";

const STILL_MS = 1000;

/** Keys and the right button belong to the board, and not to the notebook around it. */
function keepEvents(node) {
  node.dataset.lmSuppressShortcuts = true;
  for (const type of ["keydown", "keyup", "keypress", "contextmenu"])
    node.addEventListener(type, (event) => event.stopPropagation());
}

/** The picture that a saved notebook shows is hidden while the board lives, and kept up to date. */
function keepStill(board, transport, name) {
  let [timer, pictured] = [null, JSON.stringify(board.store.scene)];
  const picture = () => {
    const scene = JSON.stringify(board.store.scene);
    if (scene === pictured || board.store.gesture || !board.root.offsetWidth) return;
    pictured = scene;
    transport.tell({ still: board.stage.picture(1.5).toDataURL().split(",")[1] });
  };
  board.root.addEventListener("kg-rest", () => {
    clearTimeout(timer);
    timer = setTimeout(picture, STILL_MS);
  });
  return element("style", {}, `.${name} { display: none !important }`);
}

async function mount(model, parent, transport, signal) {
  const cardOf = (lesson) => transport.call("card", JSON.stringify({ lesson }));
  // Without a kernel this is never answered, and the picture stays.
  const { facts, card } = await cardOf(model.get("_scene").lesson);
  if (signal.aborted) return;
  const board = new Board(parent.appendChild(element("div")), facts, {
    connect: (channel) => Object.assign(transport, { channel }),
    storage: new Map(),
    address: "http://localhost:8501",
    goTo: async (lesson) => board.enter((await cardOf(lesson)).card),
  });
  // Inside the board, its styles go along when it presents, also out of a shadow tree.
  board.root.append(element("style", {}, boardStyle, dialogStyle, presentingStyle, notebookStyle));
  board.root.classList.add("kg-in-notebook");
  keepEvents(board.root);

  let [shared, taking] = [null, false];
  const take = async () => {
    if (JSON.stringify(model.get("_scene")) === shared) return;
    const scene = model.get("_scene");
    const own =
      scene.lesson === (board.card ?? card).name
        ? (board.card ?? card)
        : (await cardOf(scene.lesson)).card;
    if (scene !== model.get("_scene")) return take();
    [shared, taking] = [JSON.stringify(scene), true];
    board.tour.leave();
    if (own === board.card) board.store.replaceScene(scene, "own");
    else board.enter(own, { scene });
    taking = false;
  };
  board.root.addEventListener("kg-change", () => {
    const scene = JSON.stringify(board.store.scene);
    if (taking || scene === shared) return;
    shared = scene;
    model.set("_scene", JSON.parse(scene));
    model.save_changes();
  });
  model.on("change:_scene", take);
  await take();
  parent.append(explanationOf(board));
  const hiding = model.get("_still")
    ? document.head.appendChild(keepStill(board, transport, model.get("_still")))
    : null;
  signal.addEventListener("abort", () => {
    model.off("change:_scene", take);
    hiding?.remove();
    board.destroy();
  });
}

function render({ model, el }) {
  const [transport, removal] = [new Transport(model), new AbortController()];
  mount(model, el.appendChild(element("div.kg-notebook")), transport, removal.signal);
  return () => removal.abort();
}

export default function widget() {
  return { render };
}
