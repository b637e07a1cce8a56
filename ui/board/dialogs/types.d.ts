/** What the dialogs may use of the board. */

import type { Answer } from "../answer.js";
import type { AppFacts, LessonCard, Limits } from "../cards.js";
import type { Channel } from "../channel.js";
import type { Edits } from "../edits.js";
import type { Lecture } from "../lecture.js";
import type { Look } from "../look.js";
import type { Presenting } from "../presenting.js";
import type { Report } from "../report.js";
import type { Stage } from "../stage.js";
import type { Store } from "../store.js";
import type { Storage } from "../stored.js";
import type { Tour } from "../tour.js";
import type { Scene } from "../wire.js";
import type { Work } from "../work.js";
import type { Workspace } from "../workspace.js";
import type { Uploads } from "./uploads.js";

export interface BoardParts {
  root: HTMLElement;
  card: LessonCard;
  lessons: AppFacts["lessons"];
  limits: Limits;
  look: Look;
  /** Of the server that opens links. */
  address: string;
  storage: Storage;
  channel: Pick<Channel, "busy" | "call">;
  store: Store;
  answer: Pick<Answer, "parts">;
  edits: Edits;
  work: Work;
  workspace: Workspace;
  lecture: Lecture;
  tour: Tour;
  presenting: Pick<Presenting, "toggle">;
  stage: Pick<Stage, "panels" | "inView">;
  report: Pick<Report, "warn" | "attempt">;
  /** The scene now, with the ranges that are in view. */
  shownScene(): Scene;
}

export interface DialogParts extends BoardParts {
  uploads: Uploads;
  /** Another dialog, in place of this one. */
  open(label: string): void;
}

/** Each dialog names the parts that it uses. */
export type Uses<Names extends keyof DialogParts> = Pick<DialogParts, Names>;
