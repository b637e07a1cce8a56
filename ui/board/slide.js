/** What a slide leaves of an answer. teaching/export/slides.py does the same for a handout. */

const ALWAYS_SHOWN = ["note", "guide", "own-note"];

const layersIn = (parts, keys) =>
  new Set(keys.flatMap((key) => parts[`panel:${key}`].marks).map(({ layer }) => layer));

/** @param {(mark: any) => boolean} isShown */
export function withMarks(parts, isShown) {
  const thinned = (panel) => ({ ...panel, marks: panel.marks.filter(isShown) });
  return {
    ...parts,
    ...Object.fromEntries(
      parts.panels.map((key) => [`panel:${key}`, thinned(parts[`panel:${key}`])]),
    ),
  };
}

/** A layer that the slide names is on, whatever its scene says. */
export function stagedScene({ scene, show, reveal = [] }) {
  const named = [...(show?.layers ?? []), ...reveal];
  return { ...scene, hidden: scene.hidden.filter((layer) => !named.includes(layer)) };
}

/** @param {number} revealed How many of the slide's layers have been. */
export function staged(whole, slide = {}, revealed = 0) {
  if (!whole.panels) return whole;
  const parts = chosenParts(whole, slide, revealed);
  // Any read-out may give the number away, and a slide has no ticks for those in a corner.
  return slide.question?.field ? withoutCorners(parts) : parts;
}

function withoutCorners(parts) {
  const panels = parts.panels.map((key) => [
    `panel:${key}`,
    { ...parts[`panel:${key}`], corner: undefined },
  ]);
  return { ...parts, ...Object.fromEntries(panels) };
}

function chosenParts(whole, { show, reveal = [] }, revealed) {
  if (!show && !reveal.length) return whole;
  const { panels, controls, readouts, layers, titles = true, message = true } = show ?? {};
  const listed = whole.layers.map(({ layer }) => layer);
  const isShown = ({ layer, look }) => {
    if (reveal.includes(layer)) return reveal.indexOf(layer) < revealed;
    if (look === "points" || ALWAYS_SHOWN.includes(layer)) return true;
    // Of what no legend lists, the arrow of the width would give the rest away, and a waiting "?" is clutter.
    return layers
      ? layers.includes(layer)
      : listed.includes(layer) || (revealed === reveal.length && layer !== "query");
  };
  const parts = { ...withMarks(whole, isShown), chosenPanels: Boolean(panels), silent: !message };
  const chosen = whole.panels.filter((key) => panels?.includes(key) ?? true);
  parts.panels = chosen.length ? chosen : whole.panels.slice(0, 1);
  const [here, anywhere] = [layersIn(whole, parts.panels), layersIn(whole, whole.panels)];
  parts.layers = whole.layers.filter(
    (mark) => isShown(mark) && (here.has(mark.layer) || !anywhere.has(mark.layer)),
  );
  if (!titles) for (const key of parts.panels) parts[`panel:${key}`].title = [];
  if (controls)
    Object.assign(parts, {
      chosenControls: true,
      controls: whole.controls
        .filter(({ key }) => controls.includes(key))
        .map((widget) => ({ ...widget, folded: false })),
    });
  if (readouts)
    Object.assign(parts, {
      readouts: whole.readouts.filter((_, index) => readouts.includes(whole.readoutKeys[index])),
      prominent: Infinity,
      certificate: [],
    });
  if (readouts?.length === 0) parts.table = [];
  parts.bare = controls?.length === 0 && readouts?.length === 0 && !whole.problem.length;
  return parts;
}
