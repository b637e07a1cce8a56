/** A point set: the part of a scene that is the user's data, and goes from lesson to lesson. */

export const CLASS_LABELS = [1, -1, 2, 3, 4];

export function className(scene, label) {
  return scene.class_names?.[label] || `class ${{ 1: "+1", "-1": "−1" }[label] ?? label}`;
}

export const newId = () => `${Date.now()}${Math.random()}`;

/** A lesson without points has its data, such as counted texts, in its settings. */
export function dataOf(
  lesson,
  { points, labels, axis_names, class_names, ranges, stretch, settings },
) {
  return lesson.data === "none"
    ? { settings }
    : { points, labels, axis_names, class_names, ranges, stretch };
}

/** The scene with other data. `edited` says that they are still the same set. */
export function withData(lesson, scene, data, edited) {
  const settings = { ...scene.settings };
  for (const name of lesson.perPoint) {
    settings[name] &&= carried(settings[name], scene.points, data.points, edited);
  }
  // Among other points the "?" might be far out of sight.
  if (!edited && "query" in settings) settings.query = null;
  return {
    ...scene,
    settings,
    ...(!edited && {
      pinned: undefined,
      zooms: undefined,
      notes: undefined,
      moved_labels: undefined,
    }),
    ...data,
  };
}

/** How many of a scene's points a later one has no more, or has in another class. */
export function countLost(before, after) {
  if (before.points === after.points && before.labels === after.labels) return 0;
  const rowsOf = ({ points, labels }) =>
    points.map((point, index) => `${point} ${labels?.[index]}`);
  const kept = new Set(rowsOf(after));
  return rowsOf(before).filter((row) => !kept.has(row)).length;
}

/** Each value stays with its point. A new point has null, which leaves the choice to the lesson. */
function carried(values, from, to, edited) {
  const places = new Map();
  from.forEach((point, index) =>
    places.set(String(point), [...(places.get(String(point)) ?? []), index]),
  );
  const sources = to.map((point) => places.get(String(point))?.shift());
  // A point that stands in the row of one that is gone is that one, moved.
  const gone = new Set(edited && from.length === to.length ? [...places.values()].flat() : []);
  const kept = sources.map(
    (source, index) => values[gone.has(index) ? (source ?? index) : source] ?? null,
  );
  return kept.some((value) => value !== null) ? kept : null;
}
