/** The board's colours and size of type, which follow the page that it stands in. */

/** @import { Paint, Palette, Theme } from "../server/wire.js" */

import { clamp } from "../common/vectors.js";

/**
 * @typedef {object} Look
 * @property {Theme} theme
 * @property {Palette} palette
 * @property {number} zoom How much larger than usual type is.
 * @property {number} least The smallest type, in pixels.
 * @property {boolean} dark
 */

/** The board's type, in pixels. */
const TYPE = 14;

/** Type of 24 px on a screen of 1280 × 720, and in proportion on any other. */
function presentingZoom() {
  const screenScale = Math.min(innerWidth / 1280, innerHeight / 720);
  return Math.ceil(50 * clamp((24 / TYPE) * screenScale, 1, 3)) / 50;
}

/**
 * The page's background, so that the board does not lie on it as a patch of another shade.
 * @param {Element} node
 * @returns {string | null}
 */
function backgroundOf(node) {
  const opaque = getComputedStyle(node).backgroundColor.match(/^rgb\((\d+), (\d+), (\d+)\)$/);
  if (opaque) {
    const channels = opaque.slice(1).map((level) => Number(level).toString(16).padStart(2, "0"));
    return `#${channels.join("")}`;
  }
  if (node.parentElement) return backgroundOf(node.parentElement);
  const root = node.getRootNode();
  return root instanceof ShadowRoot ? backgroundOf(root.host) : null;
}

/** @param {Element} probe An element that inherits the page's colours. */
export function isDark(probe) {
  const red = getComputedStyle(probe).color.match(/[\d.]+/)?.[0];
  return Number(red) > 128;
}

/**
 * @param {Element} probe An element that inherits the page's colours.
 * @param {Theme} theme
 * @returns {Look}
 */
export function lookOf(probe, theme, presenting = false) {
  const dark = isDark(probe);
  const palette = theme.palettes[dark ? "dark" : "light"];
  const zoom = presenting ? presentingZoom() : 1;
  return {
    theme,
    dark,
    palette: { ...palette, paper: backgroundOf(probe) ?? palette.paper },
    zoom,
    least: presenting ? TYPE * zoom : 0,
  };
}

/**
 * Give the style sheet a look's colours and zoom.
 * @param {HTMLElement} root
 * @param {Look} look
 */
export function wear({ style }, { palette, zoom, dark }) {
  for (const [name, value] of Object.entries({ ...palette, zoom }))
    style.setProperty(`--kg-${name}`, String(value));
  style.colorScheme = dark ? "dark" : "light";
}

/**
 * Marks grow less than type does, or the points of a presentation would cover each other.
 * @param {Look} look
 */
export const markZoom = ({ zoom }) => Math.min(zoom, 0.45 + 0.55 * zoom);

/** @type {(mark: Paint, look: Look) => string} */
export const colourOf = (mark, { theme, palette }) =>
  palette[mark.of ?? theme.styles[mark.look].colour];

/** @type {(mark: Paint, look: Look) => number} */
export const opacityOf = (mark, { theme }) =>
  theme.styles[mark.look].opacity * (mark.faint ? theme.faint : 1);

/** @type {(mark: Paint, look: Look) => number} */
export const lineWidthOf = (mark, look) =>
  (look.theme.styles[mark.look].width || 1) * (mark.boldness ?? 1) * markZoom(look);
