/**
 * What the board and the server send each other. Python writes it in figures/wire.py (marks, panels
 * and the theme), figures/rich_text.py, ui/server/parts.py, ui/server/protocol.py and scenes/scene.py.
 */

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json | undefined };
export type Pair = [number, number];
/** One of a scene's points: [x, y], or on a line [x]. */
export type Point = number[];
export type Triple = [number, number, number];
/** The part of the plane that a panel shows. */
export type Ranges = [left: number, right: number, bottom: number, top: number];

// Text

/** A formula as it is printed: an SVG path, its view box, and the size of its text. */
export interface Outline {
  path: string;
  box: number[];
  em: number;
}

export type Font = "text" | "italic" | "upright" | "bold" | "formula";
/** `level` is −1 in a subscript and 1 in a superscript. `term` is an entry of the glossary. */
export type Run = [
  text: string,
  font: Font,
  level: number,
  term?: string | null,
  outline?: Outline,
];
export type Rich = Run[];

// The theme

/** Colours as "#rrggbb", by name or by the label of a class. */
export type Palette = Record<string, string>;
export type Marker =
  | "circle"
  | "square"
  | "triangle"
  | "diamond"
  | "cross"
  | "ring"
  | "star"
  | "open-diamond"
  | "triangle-down"
  | "plus"
  | "hourglass"
  | "triangle-right"
  | "bowtie";

/** How one look is drawn. Sizes are in pixels, and colours are keys of a palette. */
export interface Style {
  colour: string;
  /** Higher is drawn later. */
  depth: number;
  width: number;
  dash: number[];
  /** The opacity of an area, or of a field at its strongest. */
  fill: number;
  opacity: number;
  marker: Marker;
  radius: number;
  hollow: boolean;
  /** The colour of a field's negative values. */
  negative: string;
}

export interface Theme {
  palettes: { light: Palette; dark: Palette };
  styles: Record<string, Style>;
  /** By the label of a class. */
  markers: Record<string, Marker>;
  /** How much of its strength a faint mark keeps. */
  faint: number;
  /** Of the lines of squared paper. */
  squaresOpacity: number;
}

// Marks

/** What decides a mark's colour and strokes. */
export interface Paint {
  /** A key of the theme's styles. */
  look: string;
  /** The label of the class whose colour and marker it takes. */
  of: number | null;
  faint?: boolean;
  /** A multiple of the look's line width. */
  boldness?: number;
}

interface BaseMark extends Paint {
  layer: string;
}

/**
 * One place after another. In a flat panel each is x, y in the data's units. In a 3D panel each is
 * x, y, z in shares of the box's sides, from 0 to 1.
 */
export type Coordinates = number[];

export interface PointsMark extends BaseMark {
  kind: "points";
  at: Coordinates;
  /** Which of the scene's points these are. */
  ids?: number[] | null;
  /** Multiples of the look's radius. The first stands for any that are left out. */
  sizes?: number[] | null;
  /** The board has made it from the user's points, without waiting for the server. */
  own?: boolean;
}

export interface PathMark extends BaseMark {
  kind: "path";
  /** A place of nulls breaks the line. */
  at: (number | null)[];
  arrow?: boolean;
  bothEnds?: boolean;
}

/** Separate strokes, each between two places. */
export interface SegmentsMark extends BaseMark {
  kind: "segments";
  at: Coordinates;
}

/** See-through faces in space. */
export interface Surface {
  /** For each face, three indices into the mark's places. */
  triangles: number[];
  opacity: number;
}

export interface PolygonMark extends BaseMark {
  kind: "polygon";
  at: Coordinates;
  /** In a 3D panel, if it is filled. */
  surface?: Surface;
}

export interface MeshMark extends BaseMark {
  kind: "mesh";
  at: Coordinates;
  surface?: Surface;
}

export interface FieldMark extends BaseMark {
  kind: "field";
  window: Ranges;
  shape: [rows: number, columns: number];
  /** Base64 of signed bytes from −127 to 127, the bottom row first. */
  levels: string;
  /** Whether the values sit on the nodes of a grid. Otherwise they fill its cells. */
  smooth: boolean;
}

export interface LabelMark extends BaseMark {
  kind: "label";
  at: Coordinates;
  text: Rich;
  centred: boolean;
  /** The side of its place on which the user has put it. */
  placed: [right: number, up: number] | null;
  /** By which the user moves it. It is empty if the label cannot be moved. */
  key: string;
  /** Its room in a chart, in the data's units. Turned, it reads upwards. */
  fit?: { length: number; height: number; align: number; turned: boolean };
}

/** A grip that writes its place to a setting. */
export interface HandleMark extends BaseMark {
  kind: "handle";
  at: Coordinates;
  /** As for points. Only a legend's sample has it. */
  sizes?: number[];
  setting: string;
  /** It writes its height to this index of the setting's list. */
  entry: number | null;
  /** Other settings that a move writes. */
  also?: Settings;
  /** It writes only its x. */
  sideways: boolean;
  /** It writes the value of the nearest of these. */
  stops?: [x: number, y: number, value: number][];
}

export type PlacedMark =
  PointsMark | PathMark | SegmentsMark | PolygonMark | MeshMark | LabelMark | HandleMark;
export type Mark = PlacedMark | FieldMark;

// Panels

export type Tick = [at: number, text: Rich];

/** Read-outs that stand in the picture. */
export interface Corner {
  lines: Rich[];
  right: boolean;
  top: boolean;
}

/** What a panel shows only while one of some points is pointed at. */
export interface HoverMarks extends Pick<Mark, "layer" | "look"> {
  ids: number[];
  /** A line of text, in which # stands for the number of the point. */
  caption: string;
  marks: Mark[];
}

interface BasePanelData {
  key: string;
  title: Rich;
  /** The width of its column against the others. */
  weight: number;
  /** Whether it stands under the previous panel, not beside it. */
  below: boolean;
  decimal: string;
  corner?: Corner;
}

/** An area of a chart that a click or a key chooses. */
export interface Target {
  area: Ranges;
  name: string;
  setting: string;
  value: Json;
  /** Other settings that choosing it writes. */
  also: Settings;
}

export interface FlatPanelData extends BasePanelData {
  kind: "flat";
  targets?: Target[];
  /** In drawing order. */
  marks: Mark[];
  /** The values of the settings that grips write entries of. */
  lists: Record<string, number[]>;
  /** Whether the board adds the user's points to the marks. */
  ownPoints: boolean;
  window: Ranges;
  /** What to keep in sight as the settings change. */
  inSight: Ranges | null;
  axisNames: [Rich, Rich];
  /** Whether this is the plane of the scene's points. */
  editable: boolean;
  equal: boolean;
  distorted: boolean;
  axes: boolean;
  log: [boolean, boolean];
  /** Where an axis has null, the board chooses its ticks. */
  ticks: [Tick[] | null, Tick[] | null];
  /** On squared paper, the step between lines across and up. Null leaves them at the ticks. */
  squares?: [number, number | null];
  /** For the upper right corner, on what the picture would otherwise hide. */
  remarks?: string[];
  onHover?: HoverMarks[];
  /** The settings that a click sets to its x and y. */
  picks: [string | null, string | null];
  /** Along each axis, places with their values. A pick takes the nearest, if there are any. */
  stops?: [Pair[], Pair[]];
}

export interface SpaceFrame {
  /** In the data's units. */
  box: [low: Triple, high: Triple];
  /** The drawn lengths of the box's sides, the longest being 1. */
  aspect: Triple;
  distorted: boolean;
}

export interface SpacePanelData extends BasePanelData {
  kind: "space";
  /** In drawing order, and cut to the box. */
  marks: PlacedMark[];
  note: string;
  frame: SpaceFrame;
  /** The direction of the eye from the box's centre, unless the scene has a camera. */
  eye: Triple;
  axisNames: [Rich, Rich, Rich];
  /** At shares of the box's sides. */
  ticks: [Tick[], Tick[], Tick[]];
}

export type PanelData = FlatPanelData | SpacePanelData;

// Controls

interface BaseWidget {
  key: string;
  label: Rich;
  /** The label as plain text. */
  name: string;
  /** Whether it waits under "More settings". */
  folded: boolean;
  changed: boolean;
}

export interface SliderWidget extends BaseWidget {
  kind: "slider";
  path: string[];
  value: number | null;
  scale: { low: number; high: number; marks: Tick[]; steps: number | null; values?: number[] };
  /** What may be typed, which can be more than the slider reaches. */
  bounds: Pair;
  log: boolean;
  whole: boolean;
  playable: boolean;
  /** The name of a tick box that sets the value to null. */
  none_label: string | null;
  /** The number that the lesson uses while the value is null. */
  chosen: number | null;
  /** In a recording, the only values that have an answer. */
  stops?: (number | null)[];
}

export interface MenuOption {
  label: string;
  value: Json;
  /** Take the value that the user left in another lesson. */
  borrowed: [lesson: string, setting: string] | null;
}

export interface MenuWidget extends BaseWidget {
  kind: "menu";
  path: string[];
  options: MenuOption[];
  /** Each option is a button. */
  spread: boolean;
  /** It goes under its label when an option is too long to stand beside it. */
  wide: boolean;
  chosen: number;
}

export interface TickBoxWidget extends BaseWidget {
  kind: "tickbox";
  path: string[];
  value: boolean;
}

export interface TextBoxWidget extends BaseWidget {
  kind: "textbox";
  path: string[];
  value: string;
  placeholder: string;
  /** The value as it was understood. */
  reading: Rich;
  /** Why the value does not fit the scene, if it does not. */
  fault: string;
}

export interface ButtonWidget extends BaseWidget {
  kind: "button";
  action: string;
}

export interface OfferWidget extends BaseWidget {
  kind: "offer";
  /** What a click takes. */
  settings: Settings;
}

export type Widget =
  SliderWidget | MenuWidget | TickBoxWidget | TextBoxWidget | ButtonWidget | OfferWidget;

/** The verdict on the user's own answer. */
export interface FeedbackData {
  headline: string;
  text: Rich;
  right: boolean;
  /** Each of its quantities, with a text for each point. */
  table: [name: Rich, texts: string[]][];
  /** The points that break a condition. */
  faulty: number[];
}

// The scene, as in a scene file

export type Settings = Record<string, Json>;

/** The user's zoom of a side panel, for each of its axes. */
export interface Zoom {
  factors: number[];
  /** Of the centre, in shares of the panel's own ranges. */
  shift: number[];
}

/** The user's text at a place of a flat panel, an arrow from there, or both. */
export interface Note {
  panel: string;
  at: Pair;
  text: string;
  to?: Pair;
}

export interface Wording {
  language?: string;
  decimal?: "." | ",";
  symbols?: Record<string, string>;
  texts?: Record<string, string>;
}

export interface TableRows<Row = ArrayLike<number>> {
  points: Row[];
  labels?: number[];
  row_names?: string[];
}

export interface TableData extends TableRows {
  feature_names?: string[];
  test?: TableRows;
}

/** What a solution depends on. */
export interface Problem {
  /** The name of an example or of a packed table, in place of the points and their labels. */
  table?: string;
  points: Point[];
  /** Regression has none. */
  labels?: number[];
  settings: Settings;
}

export interface Scene extends Problem {
  version: number;
  lesson: string;
  /** Layers. */
  hidden: string[];
  /** This and the next two are for a table that is written out. */
  feature_names?: string[];
  row_names?: string[];
  test?: TableRows<Point>;
  /** How many coordinates a point has. Without it, two. */
  dimension?: number;
  axis_names?: [string, string];
  class_names?: Record<string, string>;
  ranges?: Ranges;
  stretch?: boolean;
  camera?: Triple;
  /** By the panel's key. */
  zooms?: Record<string, Zoom>;
  pinned?: Problem;
  words?: Wording;
  notes?: Note[];
  /** How far each is from what it names, in the data's units. */
  moved_labels?: Record<string, number[]>;
  /** The keys of the read-outs that stand in the picture. */
  corner?: string[];
  /** Whether the lesson's problem stands beside the picture. */
  problem?: boolean;
  paper?: Paper;
}

/** What makes a picture look like the figure of an exercise. */
export interface Paper {
  squared?: boolean;
  numbered?: boolean;
  coordinates?: boolean;
  /** False leaves it out. */
  solution?: boolean;
}

// Requests and replies

export interface Request {
  id?: number;
  scene?: Scene;
  /** A gesture is still going on. */
  quick?: boolean;
  /** Of this frame of it, only the planes are wanted. */
  brief?: boolean;
  /** By the panel's key, the frames to hold still while a point is dragged. */
  held?: Record<string, SpaceFrame>;
  /** The guided step whose task is to be judged. */
  step?: number | null;
  /** Make that task's change, or show its solution. */
  reveal?: boolean;
  /** Take back the edits of the points that the task does not allow. */
  restore?: boolean;
  action?: string;
  /** The path of a text that was just typed. The reply is only an `error`, which may be empty. */
  typed?: string[];
  /** Only break off the slow work that an earlier request began. */
  stop?: boolean;
}

export type Status = "solved" | "overlap" | "empty" | "flat" | "incomplete" | "repaired" | "failed";
export type Readout = [name: Rich, value: Rich];
/** An entry for each of the scene's points. */
export type Column = [name: Rich, values: (number | string | null)[]];

/** An entry of the legend, with the look of a mark that stands for its layer. */
export interface Layer extends BaseMark {
  kind: Mark["kind"];
  title: Rich;
}

/** The parts of the answer to a scene. */
export interface ViewParts {
  status: Status;
  alarming: boolean;
  message: Rich;
  hint: Rich;
  /** Settings that the board takes into its scene. They give this same picture. */
  settled: Settings;
  remedies: string[];
  feedback: FeedbackData | null;
  /** From 0 to 1 while a later view is still to come. */
  progress: number | null;
  readouts: Readout[];
  readoutKeys: string[];
  /** So many of the first read-outs are in sight. */
  prominent: number;
  certificate: Readout[];
  /** The numbers that a slide's question can ask for. */
  fields: Record<string, number>;
  problem: [lead: Rich, terms: [text: Rich, colour: string][]][];
  /** Null while it is closed. */
  worked: WorkedPart | null;
  controls: Widget[];
  layers: Layer[];
  table: Column[];
  /** Their keys, in order. */
  panels: string[];
  [panel: `panel:${string}`]: PanelData;
}

/** That a guided step's task is done. */
export interface Verdict {
  because: Rich;
  /** Whether the reason changes with the board. */
  follows: boolean;
  /** The right choice of a prediction. */
  outcome?: number;
}

/** The parts of a reply. One with an `error` has no others. */
export interface Parts extends Partial<ViewParts> {
  error?: string;
  /** It answers a brief request, and has no side panels, controls or legend. */
  partial?: true;
  /** The packed tables that the server must be sent before it can answer. It comes alone. */
  missingTables?: string[];
  /** The scene as an action or a task has changed it. */
  scene?: Scene;
  /** Why an action could not be done. */
  refusal?: string;
  /** What was done to the points that the task does not allow. It is empty if nothing was. */
  strayEdit?: string;
  verdict?: Verdict;
}

/** It leaves out the parts that are the same as in the reply before. */
export interface Reply {
  id: number | null;
  names: (keyof Parts)[];
  changed: Parts;
  /** How long the server had the request. Only a way that takes several at once says so. */
  tookMs?: number;
}

/** The worked solution, from ui/server/worked_part.py. */
export interface WorkedPart {
  /** Each as HTML. */
  steps: string[];
  latex?: string;
  /** As HTML: why there are no steps. */
  reason?: string;
  /** A scene that has some. */
  example?: Scene;
  /** Nothing was worked out, since a gesture is going on. */
  waiting?: boolean;
}
