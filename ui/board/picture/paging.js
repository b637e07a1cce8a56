/** In a presentation, panels that would be too small side by side take turns. */

// The least size of a panel, in pixels at the usual size of type.
const LEAST_WIDTH = 210;
const LEAST_HEIGHT = 130;
// A slide's own choice of panels may be tighter.
const LEAST_CHOSEN_WIDTH = 150;
// A screen without room for two of this width shows one panel at a time.
const PHONE_WIDTH = 340;

/**
 * @template Item
 * @param {Item[]} list
 * @param {number} size
 */
function chunks(list, size) {
  const count = Math.ceil(list.length / size);
  return Array.from({ length: count }, (_, index) => list.slice(index * size, (index + 1) * size));
}

/**
 * Columns from the left, each from the top.
 * @template Panel
 * @param {Panel[]} panels
 * @param {(panel: Panel) => boolean} isBelow Whether it stands under the one before.
 */
export function columnsOf(panels, isBelow) {
  /** @type {Panel[][]} */
  const columns = [];
  for (const panel of panels) {
    const last = columns.at(-1);
    if (last && isBelow(panel)) last.push(panel);
    else columns.push([panel]);
  }
  return columns;
}

/**
 * @template {{below: boolean}} Panel
 * @param {Panel[]} panels
 * @param {{clientWidth: number, clientHeight: number}} room
 * @param {number} zoom How much larger than usual type is.
 * @param {boolean} chosen Whether a slide names these panels.
 * @returns {Panel[][]}
 */
export function pagesOf(panels, { clientWidth, clientHeight }, zoom, chosen) {
  const width = (chosen ? LEAST_CHOSEN_WIDTH : LEAST_WIDTH) * zoom;
  const across = clientWidth < 2 * PHONE_WIDTH ? 1 : Math.max(1, Math.floor(clientWidth / width));
  const down = across > 1 ? Math.max(1, Math.floor(clientHeight / (LEAST_HEIGHT * zoom))) : 1;
  const columns = columnsOf(panels, ({ below }) => below)
    .flatMap((column) => chunks(column, down))
    .map(([top, ...rest]) => [top.below ? { ...top, below: false } : top, ...rest]);
  return chunks(columns, across).map((page) => page.flat());
}
