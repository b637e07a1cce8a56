/** The lesson's title and hint, and the buttons that open its dialogs. */

import { showFigure } from "./dialogs/figure.js";
import { showLecture } from "./dialogs/lecture.js";
import { showPresets } from "./dialogs/presets.js";
import { showRecent } from "./dialogs/recent.js";
import { showSharing } from "./dialogs/sharing.js";
import { showTable } from "./dialogs/table.js";
import { element, richText } from "./dom.js";

const DIALOGS = {
  ...{ Presets: showPresets, Table: showTable, Recent: showRecent },
  ...{ Figure: showFigure, "Save and share": showSharing, Lecture: showLecture },
};

export class Header {
  constructor(board) {
    this.board = board;
    this.element = element("div.kg-header");
  }

  /** The card's own `dialogs` are the host's to show. */
  enter({ title, hint, data, dialogs }) {
    this.#close();
    const points = data === "none" ? dialogs.data : ["Presets", ...dialogs.data, "Table"];
    const labels = [...points, "Recent", "Figure", ...dialogs.export, "Save and share", "Lecture"];
    const buttons = labels.map((label) => element("button", { type: "button", "aria-haspopup": "dialog", click: () => this.open(label) }, label));
    this.element.replaceChildren(element("h1", {}, title), element("div.kg-tools", {}, ...buttons), element("p", {}, richText(hint)));
  }

  open(label) {
    const { board } = this;
    this.#close();
    // A slider that is still playing would change the scene under the dialog.
    board.store.end();
    if (DIALOGS[label]) this.dialog = DIALOGS[label](board);
    else board.host.openDialog(label, board.shownScene);
  }

  #close() {
    this.dialog?.close();
  }
}
