/** A guide's steps, as teaching/steps.py has them, and a lecture's slides, as scenes/lecture.py has. */

import type { Rich, Scene } from "../server/wire.js";

export type SlidePart = "panels" | "controls" | "readouts" | "layers";

/** Either choices, or a `field` of the solution whose number is to be typed. */
export interface Question {
  choices?: string[];
  /** Of the choices, counted from 1. */
  right?: number;
  field?: string;
  /** As a share of the number. */
  tolerance?: number;
  because?: string;
}

/** What a slide shows of its scene, and what it asks. */
export interface Staging {
  /** Of a part that is left out here, all is shown. */
  show?: Partial<Record<SlidePart, string[]>> & { message?: boolean; titles?: boolean };
  /** Layers that come into sight one at a time. */
  reveal?: string[];
  question?: Question;
}

/** As in a lecture file. */
export interface Slide extends Staging {
  /** Plain text. */
  caption: string;
  /** Text with maths, in place of the caption. Without a scene, it is the whole slide. */
  text?: string;
  scene?: Scene;
}

/** A slide of the user's own lecture. */
export interface StoredSlide extends Slide {
  key: `slide:${string}`;
  order: number;
  /** Whether it is still as it came from a file. */
  inFile?: boolean;
}

export interface GuideStep {
  text: Rich;
  scene: Scene;
  /** The keys of the controls that it asks for. */
  uses: string[];
  /** The settings that stay as the student left them in the step before. */
  keeps: string[];
  task: "do" | "predict" | null;
  /** Of a prediction. */
  choices: Rich[];
}

/** A guide's step or a lecture's slide. A tour treats them alike. */
export interface TourSlide extends Staging, Partial<Omit<GuideStep, "text">> {
  text?: Rich | string;
  caption?: string;
  key?: string;
}

export type TourKind = "guide" | "lecture";
