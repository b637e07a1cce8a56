/** The board's colours and size of type, which follow the page that it stands in. */

/** The board's type, in pixels. */
const TYPE = 14;

/** Type of 24 px on a screen of 1280 × 720, and in proportion on any other. */
const presentingZoom = () =>
  Math.ceil(
    50 * Math.max(1, Math.min(3, (24 / TYPE) * Math.min(innerWidth / 1280, innerHeight / 720))),
  ) / 50;

/** The page's background, so that the board does not lie on it as a patch of another shade. */
function backgroundOf(node) {
  if (!node) return null;
  const channels = getComputedStyle(node)
    .backgroundColor.match(/^rgb\((\d+), (\d+), (\d+)\)$/)
    ?.slice(1);
  if (!channels) return backgroundOf(node.parentElement ?? node.getRootNode().host);
  return `#${channels.map((level) => Number(level).toString(16).padStart(2, "0")).join("")}`;
}

/** @param {Element} probe An element that inherits the page's colours. */
export function isDark(probe) {
  const [red] = getComputedStyle(probe).color.match(/[\d.]+/g) ?? [0];
  return red > 128;
}

/** @returns {import("./marks.js").Look} */
export function lookOf(probe, theme, presenting) {
  const dark = isDark(probe);
  const own = theme.palettes[dark ? "dark" : "light"];
  const zoom = presenting ? presentingZoom() : 1;
  return {
    theme,
    dark,
    palette: { ...own, paper: backgroundOf(probe) ?? own.paper },
    zoom,
    least: presenting ? TYPE * zoom : 0,
  };
}

export function wear({ style }, { palette, zoom, dark }) {
  for (const [name, value] of Object.entries({ ...palette, zoom }))
    style.setProperty(`--kg-${name}`, value);
  style.colorScheme = dark ? "dark" : "light";
}
