/** In a presentation, panels that would be too small side by side take turns. */

// In pixels, at the usual size of type. A slide's own choice of panels may be tighter.
const [WIDTH, CHOSEN_WIDTH, HEIGHT] = [210, 150, 130];
const NARROWEST = 340;

const chunks = (list, size) =>
  Array.from({ length: Math.ceil(list.length / size) }, (_, index) =>
    list.slice(index * size, (index + 1) * size),
  );

/** Columns from the left, each from the top. */
export function columnsOf(panels, isBelow) {
  const columns = [];
  for (const panel of panels) {
    if (isBelow(panel) && columns.length) columns.at(-1).push(panel);
    else columns.push([panel]);
  }
  return columns;
}

/** @returns {any[][]} */
export function pagesOf(panels, { clientWidth, clientHeight }, zoom, chosen) {
  const least = clientWidth < 2 * NARROWEST ? NARROWEST : (chosen ? CHOSEN_WIDTH : WIDTH) * zoom;
  const across = Math.max(1, Math.floor(clientWidth / least));
  const down = across > 1 ? Math.max(1, Math.floor(clientHeight / (HEIGHT * zoom))) : 1;
  const columns = columnsOf(panels, ({ below }) => below).flatMap((column) => chunks(column, down));
  const topped = ([top, ...rest]) => [top.below ? { ...top, below: false } : top, ...rest];
  return chunks(columns, across).map((page) => page.flatMap(topped));
}
