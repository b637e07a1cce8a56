/** A point set: the part of a scene that is the user's data, and goes from lesson to lesson. */

export const CLASS_LABELS = [1, -1, 2, 3, 4];

export function className(scene, label) {
  return scene.class_names?.[label] || `class ${{ 1: "+1", "-1": "−1" }[label] ?? label}`;
}

export const newId = () => `${Date.now()}${Math.random()}`;

/** A lesson without points has its data, such as counted texts, in its settings. */
export function dataOf(lesson, { points, labels, axis_names, class_names, ranges, stretch, settings }) {
  return lesson.data === "none" ? { settings } : { points, labels, axis_names, class_names, ranges, stretch };
}

/** The scene with other data. `edited` says that they are still the same set. */
export function withData(lesson, scene, data, edited) {
  const settings = { ...scene.settings };
  const inPlace = edited && data.points?.length === scene.points.length;
  for (const name of lesson.perPoint) {
    if (settings[name] && !inPlace) settings[name] = carried(settings[name], scene.points, data.points);
  }
  return { ...scene, settings, pinned: edited ? scene.pinned : undefined, ...data };
}

/** Each value stays with its point. A new point has null, which leaves the choice to the lesson. */
function carried(values, from, to) {
  const places = new Map();
  from.forEach((point, index) => places.set(String(point), [...(places.get(String(point)) ?? []), values[index]]));
  const kept = to.map((point) => places.get(String(point))?.shift() ?? null);
  return kept.some((value) => value !== null) ? kept : null;
}
