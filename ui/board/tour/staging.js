/** What a slide leaves of an answer. teaching/export/slides.py does the same for a handout. */

/** @import { Mark, PanelData, Parts, Scene, ViewParts } from "../server/wire.js" */
/** @import { Staging } from "./slides.js" */

/**
 * @typedef {object} SlideChoices
 * @property {boolean} [chosenPanels] The slide names its panels.
 * @property {boolean} [chosenControls] It names its controls.
 * @property {boolean} [silent] It has no message.
 * @property {boolean} [bare] It has nothing beside the picture.
 */
/** @typedef {Parts & SlideChoices} StagedParts */
/** @typedef {StagedParts & ViewParts} View The parts of an answer that is no error. */
/** @typedef {(mark: Pick<Mark, "layer" | "look">) => boolean} ShownTest */

const ALWAYS_SHOWN = ["note", "guide", "own-note"];

/**
 * @param {Parts} parts
 * @returns {parts is View}
 */
export const isView = (parts) => parts.panels !== undefined;

/** @param {View} view */
export const panelsOf = (view) => view.panels.map((key) => view[`panel:${key}`]);

/** @param {View} view */
const layersIn = (view) =>
  new Set(panelsOf(view).flatMap(({ marks }) => marks.map(({ layer }) => layer)));

/**
 * @param {View} view
 * @param {<Panel extends PanelData>(panel: Panel) => Panel} change
 */
function withPanels(view, change) {
  const changed = { ...view };
  for (const key of view.panels) changed[`panel:${key}`] = change(view[`panel:${key}`]);
  return changed;
}

/**
 * @param {View} view
 * @param {ShownTest} isShown
 */
export function withMarks(view, isShown) {
  return withPanels(view, (panel) => ({
    ...panel,
    marks: panel.marks.filter(isShown),
    ...("onHover" in panel && { onHover: panel.onHover?.filter(isShown) }),
  }));
}

/**
 * A slide's scene. A layer that the slide names is on, whatever the scene says.
 * @param {Staging & {scene: Scene}} slide
 * @returns {Scene}
 */
export function stagedScene({ scene, show, reveal = [] }) {
  const named = [...(show?.layers ?? []), ...reveal];
  return { ...scene, hidden: scene.hidden.filter((layer) => !named.includes(layer)) };
}

/**
 * @param {Parts} whole
 * @param {Staging} slide
 * @param {number} revealed How many of the slide's layers have come into sight.
 * @returns {StagedParts}
 */
export function staged(whole, slide = {}, revealed = 0) {
  if (!isView(whole)) return whole;
  const view = slide.show || slide.reveal?.length ? chosenParts(whole, slide, revealed) : whole;
  if (!slide.question?.field) return view;
  // Any read-out may give the number away, and a slide has no ticks for those in a corner.
  return withPanels(view, (panel) => ({ ...panel, corner: undefined }));
}

/**
 * @param {View} whole
 * @param {Staging} slide
 * @param {number} revealed
 * @returns {ShownTest}
 */
function shownTest(whole, { show, reveal = [] }, revealed) {
  const inLegend = whole.layers.map(({ layer }) => layer);
  return ({ layer, look }) => {
    if (reveal.includes(layer)) return reveal.indexOf(layer) < revealed;
    if (look === "points" || ALWAYS_SHOWN.includes(layer)) return true;
    if (show?.layers) return show.layers.includes(layer);
    if (inLegend.includes(layer)) return true;
    // The arrow of the width would give the rest away, and a waiting "?" is clutter.
    return revealed === reveal.length && layer !== "query";
  };
}

/**
 * @param {View} whole
 * @param {Staging} slide
 * @param {number} revealed
 */
function chosenParts(whole, slide, revealed) {
  const { panels, controls, readouts, titles = true, message = true } = slide.show ?? {};
  const isShown = shownTest(whole, slide, revealed);
  const chosen = whole.panels.filter((key) => panels?.includes(key) ?? true);
  const onSlide = { ...whole, panels: chosen.length ? chosen : whole.panels.slice(0, 1) };

  let view = withMarks(onSlide, isShown);
  if (!titles) view = withPanels(view, (panel) => ({ ...panel, title: [] }));
  const [here, anywhere] = [layersIn(onSlide), layersIn(whole)];
  view.layers = whole.layers
    .filter(isShown)
    .filter(({ layer }) => here.has(layer) || !anywhere.has(layer));
  if (controls) {
    view.chosenControls = true;
    view.controls = whole.controls
      .filter(({ key }) => controls.includes(key))
      .map((widget) => ({ ...widget, folded: false }));
  }
  if (readouts) {
    view.readouts = whole.readouts.filter((_, at) => readouts.includes(whole.readoutKeys[at]));
    view.prominent = Infinity;
    view.certificate = [];
    if (!readouts.length) view.table = [];
  }
  view.chosenPanels = Boolean(panels);
  view.silent = !message;
  view.bare = controls?.length === 0 && readouts?.length === 0 && !whole.problem.length;
  return view;
}
