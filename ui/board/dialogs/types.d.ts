/** What the dialogs may use of the board. */

import type { Look } from "../drawing/look.js";
import type { Stage } from "../picture/stage.js";
import type { Answer } from "../server/answer.js";
import type { AppFacts, LessonCard, Limits } from "../server/cards.js";
import type { Channel } from "../server/channel.js";
import type { Scene } from "../server/wire.js";
import type { Edits } from "../state/edits.js";
import type { Lecture } from "../state/lecture.js";
import type { Store } from "../state/store.js";
import type { Storage } from "../state/stored.js";
import type { Work } from "../state/work.js";
import type { Workspace } from "../state/workspace.js";
import type { Report } from "../text/report.js";
import type { Presenting } from "../tour/presenting.js";
import type { Tour } from "../tour/tour.js";
import type { Uploads } from "./uploads.js";

export interface BoardParts {
  root: HTMLElement;
  card: LessonCard;
  lessons: AppFacts["lessons"];
  readyLectures: AppFacts["readyLectures"];
  limits: Limits;
  look: Look;
  /** Of the server that opens links. */
  address: string;
  /** Whether the host can go to another lesson. */
  canGoTo: boolean;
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
