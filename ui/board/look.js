/** The board's colours and size of type, which follow the page that it stands in. */

/** Large type that grows with the screen, so that a small projector keeps room for the pictures. */
const presentingZoom = () => Math.round(20 * Math.max(1, Math.min(3, 0.45 + innerWidth / 1366, innerHeight / 520))) / 20;

/** The page's background, so that the board does not lie on it as a patch of another shade. */
function backgroundOf(node) {
  if (!node) return null;
  const channels = getComputedStyle(node).backgroundColor.match(/^rgb\((\d+), (\d+), (\d+)\)$/)?.slice(1);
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
  return { theme, dark, palette: { ...own, paper: backgroundOf(probe) ?? own.paper }, zoom: presenting ? presentingZoom() : 1 };
}

export function wear({ style }, { palette, zoom, dark }) {
  for (const [name, value] of Object.entries({ ...palette, zoom })) style.setProperty(`--kg-${name}`, value);
  style.colorScheme = dark ? "dark" : "light";
}
