/** All that a board keeps in its host's storage. Records from earlier versions must still open. */

import type { Progress } from "../practice/types.js";
import type { Preset, PrintStyle, TableFacts } from "../server/cards.js";
import type { Scene } from "../server/wire.js";
import type { StoredSlide, TourKind } from "../tour/slides.js";
import type { SetData } from "./sets.js";
import type { Origin, State } from "./store.js";

/** A point set of the user's. */
export interface StoredSet {
  id: string;
  /** Which lessons can show it: a kind of data, or the name of a lesson that has no points. */
  kind: string;
  data: SetData;
  origin: Origin;
  sampleOf?: number | null;
  /** When its points were last chosen or changed. */
  at: number;
  /** By the lesson's name, since they speak of that lesson's picture. */
  notes?: Record<string, Scene["notes"]>;
  moved?: Record<string, Scene["moved_labels"]>;
  /** Undo has taken it off the board, so no lesson opens on it. */
  undone?: boolean;
}

/** A whole scene that was put aside. */
export interface StoredScene {
  id: string;
  scene: Scene;
  origin: Origin;
  sampleOf?: number | null;
  source: "replaced" | TourKind;
  /** The key of the step or slide that it was made on. */
  step?: string;
  at: number;
}

/** A packed table. As a Blob, it is read from the disk only when it is needed. */
export interface StoredTable extends TableFacts {
  content: Blob;
}

/** A lesson as it was left. Early records have no `setup` and no `adjusted`. */
export type StoredLesson = Omit<State, "setup" | "adjusted"> & Partial<State>;

export interface Records {
  [id: `set:${string}`]: StoredSet;
  [id: `scene:${string}`]: StoredScene;
  [name: `table:${string}`]: StoredTable;
  [name: `lesson:${string}`]: StoredLesson;
  [id: `slide:${string}`]: StoredSlide;
  "removed-slides": StoredSlide[];
  "earlier-lectures": StoredSlide[][];
  /** Whether a lesson's fold is open. */
  [lessonAndName: `fold:${string}`]: boolean;
  /** Whether a lesson's guide has been followed to its end. */
  [lesson: `finished:${string}`]: boolean;
  [lesson: `preset:${string}`]: Preset;
  [kindAndProblem: `practice:${string}`]: Progress;
  [kind: `mastered:${string}`]: boolean;
  "print-style": PrintStyle;
}

/** The host's Map, with the type that each key holds. */
export interface Storage extends Iterable<[string, unknown]> {
  get<Key extends keyof Records>(key: Key): Records[Key] | undefined;
  set<Key extends keyof Records>(key: Key, record: Records[Key]): unknown;
  has(key: keyof Records): boolean;
  delete(key: keyof Records): unknown;
  clear(): void | Promise<void>;
}
