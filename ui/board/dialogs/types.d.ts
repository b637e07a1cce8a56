/** What the dialogs may use of the board, and what the server's services answer. */

import type { CallOptions } from "../channel.js";
import type { Rich } from "../dom.js";
import type { drawMark } from "../marks.js";
import type { State, Store } from "../store.js";
import type { Tour } from "../tour.js";
import type { Viewport } from "../viewport.js";
import type { Work } from "../work.js";
import type { Workspace } from "../workspace.js";
import type { Lecture } from "../lecture.js";
import type { Uploads } from "./uploads.js";

export type Point = number[];
type Bounds = [low: number, high: number];

/** As in a scene file. Only what a dialog reads is listed. */
export interface Scene {
  lesson: string;
  points: Point[];
  labels?: number[];
  stretch?: boolean;
  settings: Record<string, unknown>;
  axis_names?: string[];
  class_names?: Record<string, string>;
  notes?: Note[];
  words?: Wording;
  corner?: string[];
  problem?: boolean;
}
export interface Note {
  panel: string;
  at: Point;
  text: string;
  to?: Point;
}
export interface Wording {
  language?: string;
  texts?: Record<string, string>;
  symbols?: Record<string, string>;
}
export type SlidePart = "panels" | "controls" | "readouts" | "layers";
export interface Slide {
  key: string;
  order: number;
  caption: string;
  text?: string;
  scene: Scene;
  show?: Partial<Record<SlidePart, string[]>> & { message?: boolean; titles?: boolean };
  reveal?: string[];
  question?: {
    field?: string;
    tolerance?: number;
    choices?: string[];
    right?: number;
    because?: string;
  };
}
export interface Preset {
  title: string;
  size: number;
  noise: number;
  seed: number;
  adjustable: boolean;
}

/** What the board knows of every lesson. This and the next three come from ui/server/cards.py. */
export interface LessonFacts {
  name: string;
  title: string;
  data: "classification" | "regression" | "none";
  classes: number;
  maxPoints: number;
}
/** The page's own lesson, in full. */
export interface Card extends LessonFacts {
  opening: Scene;
  presets: Preset[];
  hasScript: boolean;
  dialog: { label: string; options: unknown } | null;
}
export interface Limits {
  fileBytes: number;
  uploadBytes: number;
  caption: number;
  name: number;
  text: number;
  notes: number;
  choices: number;
  wording: number;
  coordinate: Bounds;
  frames: Bounds;
  languages: Record<string, string>;
  style: Record<StyleNumber, Bounds> & { standard: PrintStyle };
}
/** What holds for the whole app. */
export interface Facts {
  theme: unknown;
  lessons: Record<string, LessonFacts>;
  limits: Limits;
}

export type StyleNumber = "width_cm" | "height_cm" | "font_size" | "dpi";
export type StyleTick = "grey" | "axes" | "legend" | "titles";
export type PrintStyle = Record<StyleNumber, number | null> & Record<StyleTick, boolean>;

/** The server's answer that is on show. */
export interface Answer {
  controls?: { kind: string; key: string; name: string; scale?: { low: number; high: number } }[];
  panels?: string[];
  table?: [name: Rich, values: (number | string | null)[]][];
  [panel: `panel:${string}`]: { kind: string };
}

export interface BoardParts {
  root: HTMLElement;
  card: Card;
  lessons: Facts["lessons"];
  limits: Limits;
  look: Parameters<typeof drawMark>[3];
  /** Of the server that opens links. */
  address: string;
  storage: Map<string, unknown>;
  channel: {
    busy: boolean;
    call<Name extends keyof Replies>(
      service: Name,
      body: object,
      options?: CallOptions,
    ): Promise<Replies[Name]>;
  };
  store: Omit<Store, "scene" | "lesson" | "state"> & {
    scene: Scene;
    lesson: LessonFacts;
    state: State;
  };
  work: Work & { workspace: Workspace; lecture: Lecture };
  tour: Tour & { kind: string | null; others: unknown; slides: unknown };
  edits: { label: number; labelled: boolean; showsClasses: boolean; remove(index: number): void };
  stage: {
    panels: Map<
      string,
      { name: string; viewport: Viewport; panel: { key: string; kind: string; title: Rich } }
    >;
    inView(point: Point): boolean;
  };
  report: { warn(text: string): void; attempt(work: () => unknown): unknown };
  presenting: { toggle(on: boolean): void };
  /** The scene now, with the ranges that are in view. */
  shownScene(): Scene;
  answer(): Answer;
}
interface DialogParts extends BoardParts {
  uploads: Uploads;
  /** Another dialog, in place of this one. */
  open(label: string): void;
}
/** Each dialog names the parts that it uses. */
export type Uses<Names extends keyof DialogParts> = Pick<DialogParts, Names>;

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
export interface Saved {
  scene?: Scene;
  slides?: Slide[];
}
export interface TableReply {
  saved?: Saved;
  refusal?: string;
  dialect?: Menu[];
  columns?: Menu[];
  classes?: (Menu<string[]> & { most: number }) | null;
  rows?: Preview;
  points?: Preview;
  outcome?: { account: string; doubtful: boolean; advice: string[]; sample: number | null };
  data?: { scene: Scene; sampleOf: number | null };
}
export interface PasteQuestion {
  text: string;
  choice: string;
  options: [value: MenuValue, title: string][];
}
export type ContentsEntry = [key: string, name: Rich, usuallyShown: boolean];
/** By the names in ui/server/services/__init__.py. */
export interface Replies {
  upload: { token: string };
  table: TableReply;
  "lesson-dialog": { scene: Scene };
  script: { pieces: [kind: string, text: string][] };
  paste: {
    rows: (number[] | null)[];
    remarks: string[];
    names: object;
    question?: PasteQuestion;
  };
  points: { file: string };
  solution: { file: string };
  preview: { file: string; latex: string; command: string };
  figure: { file: string };
  "lecture-file": { file: string };
  "guide-file": { file: string };
  pack: { query: string };
  "qr-code": { picture: string | null };
  wording: { words: Wording };
  unprintable: { faults: string[] };
  contents: Record<SlidePart, ContentsEntry[]> & {
    fields: Record<string, number>;
    texts: Record<string, string>;
    symbols: string[];
  };
}
