/** What the server's services answer, beside the stream of answers to scenes. */

import type { Names } from "../state/store.js";
import type { Slide, SlidePart } from "../tour/slides.js";
import type { Channel } from "./channel.js";
import type { Rich, Scene, Settings, Wording } from "./wire.js";

export type Services = Pick<Channel, "call">;

export type MenuValue = string | number;
export interface Menu<Value = MenuValue | null> {
  key: string;
  label: string;
  options: [value: MenuValue, title: string][];
  /** What the server has used. */
  value: Value;
}
export interface Preview {
  names: string[];
  rows: [line: number, cells: string[]][];
}
/** What a scene file or a lecture file holds. */
export interface Saved {
  scene?: Scene;
  slides?: Slide[];
}
export interface Account {
  account: string;
  doubtful: boolean;
}
export interface TableReply {
  saved?: Saved;
  refusal?: string;
  dialect?: Menu[];
  columns?: Menu[];
  classes?: (Menu<string[]> & { most: number; rest: string | null }) | null;
  features?: Menu<number[]> & { most: number };
  takesTestFile?: boolean;
  testDialect?: Menu[];
  rows?: Preview;
  points?: Preview;
  /** `excess` names the limit that calls for the sample. */
  outcome?: Account & { advice: string[]; sample?: number | null; excess?: string };
  testOutcome?: Account;
  /** Of the lesson that takes the whole table. */
  offer?: { label: string; account: string };
  data?: { scene: Scene; sampleOf: number | null; settings?: Settings };
}
export interface PasteQuestion {
  text: string;
  choice: string;
  options: [value: MenuValue, title: string][];
}
export type ContentsEntry = [key: string, name: Rich, usuallyShown: boolean];
export type AskedField = [field: string, words: string, value: number];

/** By the names in ui/server/services/__init__.py. */
export interface Replies {
  open: Saved;
  unpack: { scene: Scene };
  preset: { scene: Scene };
  standardise: { scene: Scene };
  sample: { scene: Scene };
  reset: { scene: Scene };
  typeset: { typeset: Record<string, Rich> };
  "class-lecture": { slides: Slide[] };
  /** Only in a notebook. */
  explain: { html: string };
  upload: { token: string };
  "example-table": { file: string };
  table: TableReply;
  "lesson-dialog": { scene: Scene };
  script: { pieces: [kind: string, text: string][] };
  paste: {
    rows: (number[] | null)[];
    remarks: string[];
    names: Names;
    question?: PasteQuestion;
  };
  points: { file: string };
  solution: { file: string };
  preview: { file: string; latex: string; command: string };
  figure: { file: string };
  "lecture-file": { file: string };
  "guide-file": { file: string };
  "exercise-file": { file: string; remark: string };
  /** `file` is its figure, and `points` are the rows of a table. */
  "exercise-preview": { file: string; statement: Rich; points: Rich[][]; questions: Rich[] };
  pack: { query: string };
  "qr-code": { picture: string | null };
  wording: { words: Wording };
  unprintable: { faults: string[] };
  contents: Record<SlidePart, ContentsEntry[]> & {
    fields: AskedField[];
    texts: Record<string, string>;
    symbols: string[];
  };
}
