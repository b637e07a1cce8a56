/** The list of the dialogs, and opening one by its label. */

import { showCode } from "./code.js";
import { Dialog } from "./dialog.js";
import { showExercises } from "./exercises.js";
import { showFigure } from "./figure.js";
import { showLecture } from "./lecture.js";
import { showPresets } from "./presets.js";
import { showRecent } from "./recent.js";
import { showScores } from "./scores.js";
import { showSharing } from "./sharing.js";
import { showTable } from "./table.js";
import { showTexts } from "./texts.js";
import { Uploads } from "./uploads.js";
import { showWords } from "./words.js";
import { showYourData } from "./your-data.js";

/** @import { BoardParts, DialogParts } from "./types.js" */

/** @type {Record<string, (dialog: Dialog, parts: DialogParts) => void>} */
const DIALOGS = {
  Presets: showPresets,
  "Your data": showYourData,
  "Your own texts": showTexts,
  Table: showTable,
  Recent: showRecent,
  "Words and notes": showWords,
  Figure: showFigure,
  "Show the code": showCode,
  "Scores and predictions": showScores,
  "Save and share": showSharing,
  Lecture: showLecture,
  Exercises: showExercises,
};
/** These leave the picture in view and in reach. */
const LIGHT = ["Presets", "Words and notes"];

export class Dialogs {
  /** @type {Dialog | null} */
  #shown = null;
  #partsNow;

  /** @param {() => BoardParts} partsNow */
  constructor(partsNow) {
    this.#partsNow = partsNow;
  }

  /** @param {string} label */
  open(label) {
    const parts = this.#partsNow();
    this.close();
    // A slider that is still playing would change the scene under the dialog.
    parts.store.end();
    this.#shown = new Dialog(parts, label, LIGHT.includes(label));
    DIALOGS[label](this.#shown, {
      ...parts,
      uploads: new Uploads(parts),
      open: (other) => this.open(other),
    });
  }

  close() {
    this.#shown?.close();
  }
}
