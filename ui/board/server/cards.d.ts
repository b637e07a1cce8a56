/** What a board is told before it asks anything. ui/server/cards.py writes it. */

import type { GuideStep } from "../tour/slides.js";
import type { Json, Pair, Rich, Scene, Settings, Theme } from "./wire.js";

/** The *facts*: what holds for the whole app. A board gets them once, when it is made. */
export interface AppFacts {
  theme: Theme;
  /** By name. */
  lessons: Record<string, LessonFacts>;
  /** By name. Each ends on an exercise of the kind `practice`. */
  readyLectures: Record<string, { title: string; practice: string }>;
  limits: Limits;
}

/** The little that a board knows of every lesson. It is enough to show a scene of that lesson. */
export interface LessonFacts {
  name: string;
  title: string;
  data: "classification" | "regression" | "table" | "none";
  /** How many it takes at most. */
  classes: number;
  /** How many coordinates its points may have. With 1 they lie on a line. */
  dimensions: number[];
  /** Whether it draws all points alike. Their labels are still kept. */
  hidesClasses: boolean;
  maxPoints: number;
  /** The settings that hold a value for each point. */
  perPoint: string[];
  /** The settings that speak of one table. With another they are standard, unless they are lasting. */
  perTable: { name: string; standard: Json; lasting: string[] }[];
  /** Whether it can show its optimisation problem beside the picture. */
  hasProblem: boolean;
  /** The layers that it opens without. */
  extras: string[];
  /** The opening values of the settings that other lessons' menus may borrow. */
  lends: Settings;
  /** The tables that its scenes can name without a file. */
  examples: Record<string, TableFacts | undefined>;
}

export interface TableFacts {
  /** Of an example. */
  title?: string;
  rows: number;
  features: number;
  testRows?: number;
  /** Of its classes. */
  labels: number[];
}

/** A *card*: one lesson in full, with its words, opening scene and guide. A board enters one at a time. */
export interface LessonCard extends LessonFacts {
  question: Rich;
  hint: Rich;
  /** What is said at the end of the guide. */
  remember: Rich[];
  /** The lesson that follows in the course. */
  next: { name: string; title: string } | null;
  glossary: Record<string, Term>;
  opening: Scene;
  steps: GuideStep[];
  presets: Preset[];
  hasScript: boolean;
  /** Whether it exports scores and predictions. */
  hasReports: boolean;
  /** Empty in a lesson without exercises. */
  exerciseKinds: { name: string; title: string }[];
  /** A dialog of the lesson's own, in the Data menu. */
  dialog: { label: string; options: unknown } | null;
}

/** An entry of the glossary. */
export interface Term {
  name: Rich;
  says: Rich;
  /** Their marks light up while the term is open. */
  layers: string[];
}

export interface Preset {
  title: string;
  size: number;
  noise: number;
  seed: number;
  adjustable: boolean;
  /** Of a real table. */
  example?: { size: string; story: string; source: string };
}

/** A number is the most that is allowed, and a pair is the least and the most. */
export interface Limits {
  fileBytes: number;
  uploadBytes: number;
  /** A larger body goes in pieces. */
  pieceBytes: number;
  /** How long a board waits for an answer. */
  waitSeconds: number;
  slides: number;
  caption: number;
  /** Of a slide that has no scene. */
  slideText: number;
  name: number;
  text: number;
  notes: number;
  choices: number;
  wording: number;
  /** By how much a side panel may be magnified or shrunk. */
  zoom: number;
  coordinate: Pair;
  frames: Pair;
  variants: Pair;
  seed: Pair;
  languages: Record<string, string>;
  style: Record<StyleNumber, Pair> & { standard: PrintStyle };
}

export type StyleNumber = "width_cm" | "height_cm" | "font_size" | "dpi";
export type StyleTick = "grey" | "axes" | "legend" | "titles";
export type PrintStyle = Record<StyleNumber, number | null> & Record<StyleTick, boolean>;
