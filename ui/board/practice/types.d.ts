/** What the Practise page is told. ui/server/services/practice.py writes it. */

import type { FlatPanelData, Pair } from "../server/wire.js";

/** From teaching/worked/writing.py, which escapes all that is not maths. */
type Html = string;

export interface Kind {
  name: string;
  title: string;
  lesson: string;
}

export interface Attempt {
  rows?: number[];
  grips?: Pair[];
  equation?: string;
  numbers?: string[];
  choice?: number;
}

export type Help = "none" | "hint" | "working";

/** A student's place in one problem. */
export interface Progress {
  kind: string;
  problem: number;
  /** From 0. After the last comes the whole solution. */
  question: number;
  /** What the form holds. */
  draft: Attempt;
  /** The last attempt at this question that was right or wrong. */
  attempt: Attempt | null;
  misses: number;
  help: Help;
  /** Whether every answer so far was right at the first try, and without help. */
  flawless: boolean;
  /** When it was last worked on. */
  at: number;
}

export type Request = Pick<Progress, "kind" | "problem" | "question" | "attempt" | "help">;

export type Question = { text: Html } & (
  | { form: "rows"; hasCopies: boolean }
  | { form: "line"; example: string }
  | { form: "numbers"; blanks: [label: Html, name: string][][] }
  | { form: "choice"; options: string[] }
);

export interface Page {
  statement: Html;
  table: Html;
  hasClasses: boolean;
  /** Where the picture has them. */
  points: Pair[];
  /** Of the questions. */
  count: number;
  answered: [question: Html, key: Html][];
  picture: FlatPanelData;
  /** There is none after the last. */
  question?: Question;
  verdict?: "right" | "wrong" | "unfinished";
  reason?: Html;
  hint?: Html;
  /** With help on the support vectors of a lift: its feature space. */
  lifted?: FlatPanelData;
  working?: Html[];
  /** Once the question has been answered, or its working was asked for. */
  key?: Html;
}
