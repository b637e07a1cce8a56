/**
 * What the picture reads of the rest of the board, and what it may ask of it.
 * Each of its modules picks from these the few members that it uses.
 */

import type { HandleMark, Mark, Pair, Ranges, Scene } from "./wire.js";

export type Gesture = "point" | "setting" | "view";

export interface SceneStore {
  readonly scene: Scene;
  /** The user's ranges, or else the fitted ones. */
  readonly window: Ranges | null;
  /** What is being held. */
  readonly gesture: Gesture | null;
  /** @returns Whether this gesture still goes on. */
  begin(gesture: Gesture): () => boolean;
  end(): void;
  annotate(patch: Pick<Scene, "notes" | "moved_labels">): void;
  look(patch: Pick<Scene, "camera" | "zooms">): void;
  describe(patch: Pick<Scene, "ranges">): void;
  fit(): void;
}

/** A handle, with the values of the list that it writes an entry of. */
export interface Grip extends HandleMark {
  list?: number[];
}

export interface PointEdits {
  /** The class of the next point. */
  readonly label: number;
  readonly snap: boolean;
  readonly showsClasses: boolean;
  readonly selected: number | null;
  /** The point that the pointer is dragging. */
  carried: number | null;
  nextLabel(label: number): number;
  select(index: number | null): void;
  /** @returns False if the lesson has no room for it. */
  add(place: Pair, label: number): boolean;
  move(index: number, place: Pair): void;
  moveGrips(moves: [Grip, Pair][]): void;
  remove(index: number | null): void;
  relabel(index: number | null): void;
}

export type MarkTest = (mark: Mark) => boolean;

/** The open term of the glossary. */
export interface OpenTerm {
  readonly layers: string[];
  /** Whether the term names a mark. Null if it names none in the picture. */
  readonly lights: MarkTest | null;
}

/** Light up a point in every panel, and show its numbers beside the pointer. */
export type Hover = (id: number | null, pointer?: MouseEvent) => void;
