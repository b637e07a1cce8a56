/** The point sets to go back to, and the way to have everything forgotten. */

import { element } from "../dom.js";
import { ownPoints } from "../flat.js";
import { drawMark } from "../marks.js";
import { barePlane } from "../stage.js";
import { Viewport } from "../viewport.js";
import { Dialog, line, note } from "./dialog.js";

const [WIDTH, HEIGHT] = [280, 180];

function thumbnail(data, look) {
  const canvas = element("canvas", { width: WIDTH, height: HEIGHT });
  const { window, equal } = barePlane(data);
  const viewport = new Viewport({ x: 0, y: 0, width: WIDTH, height: HEIGHT }, window, equal, 1);
  for (const mark of ownPoints(data)) drawMark(canvas.getContext("2d"), mark, viewport, { ...look, zoom: 0.8 });
  return canvas;
}

export function showRecent(board) {
  const dialog = new Dialog(board, "Recent");
  const { work, card, look, store } = board;
  const tile = ({ id, at, data, notes }) => {
    const { points, axis_names = [], class_names = {} } = data;
    const choose = () => {
      dialog.close();
      if (id !== store.state.id) work.putData({ ...data, notes: notes?.[card.name] }, "own", { id });
    };
    const texts = [
      points ? `${points.length.toLocaleString("en")} point${points.length === 1 ? "" : "s"}` : "Your own data",
      [...axis_names, ...Object.values(class_names)].filter(Boolean).join(", "),
      id === store.state.id ? "on the board" : new Date(at).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" }),
    ];
    const content = [...(points ? [thumbnail(data, look)] : []), ...texts.map((text) => element("span", {}, text))];
    return element("button.kg-tile", { type: "button", click: choose }, ...content);
  };
  const tiles = work.workspace.sets(card).filter(({ data }) => data.points?.length !== 0).map(tile);

  const forget = async () => {
    await work.forget();
    dialog.close();
  };
  const confirm = () => {
    const keep = dialog.button("No, keep them", () => dialog.close());
    forgetting.replaceChildren("Forget all your point sets, settings and your lecture, for good?", dialog.button("Yes, forget them", forget), keep);
    keep.focus();
  };
  const forgetting = line(dialog.button("Forget everything", confirm), note("Your points, settings and lecture are kept in this browser. The server saves none of them: it holds what it is solving in memory, until ten minutes after you leave."));
  return dialog.show(tiles.length ? line(...tiles) : note("What you place or load will be listed here."), forgetting);
}
