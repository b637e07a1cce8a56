/** Opening a dialog by its label: one of the board's, or one that the card leaves to the host. */

import { showFigure } from "./figure.js";
import { showLecture } from "./lecture.js";
import { showPresets } from "./presets.js";
import { showRecent } from "./recent.js";
import { showSharing } from "./sharing.js";
import { showTable } from "./table.js";
import { showWords } from "./words.js";

const OWN = {
  ...{ Presets: showPresets, Table: showTable, Recent: showRecent },
  ...{
    Figure: showFigure,
    "Save and share": showSharing,
    Lecture: showLecture,
    "Words and notes": showWords,
  },
};

export class Dialogs {
  constructor(board) {
    this.board = board;
  }

  open(label) {
    const { board } = this;
    this.close();
    // A slider that is still playing would change the scene under the dialog.
    board.store.end();
    if (OWN[label]) return void (this.dialog = OWN[label](board));
    // The host's page lies under a presentation.
    board.presenting.toggle(false);
    board.host.openDialog(label, board.shownScene);
  }

  close() {
    this.dialog?.close();
  }
}
