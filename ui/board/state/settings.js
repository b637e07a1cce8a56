/** Reading and writing a setting by its path, such as ["kernel", "gamma"]. */

/** @import { Json, Settings } from "../server/wire.js" */

/**
 * @param {Json | undefined} value
 * @returns {value is Settings}
 */
const holdsSettings = (value) => typeof value === "object" && value !== null;

/**
 * @param {Settings} settings
 * @param {string[]} path
 */
export function settingAt(settings, path) {
  /** @type {Json | undefined} */
  let value = settings;
  for (const key of path) value = holdsSettings(value) ? value[key] : undefined;
  return value;
}

/**
 * A copy of the settings with one of them changed.
 * @param {Settings} settings
 * @param {string[]} path
 * @param {Json} value
 * @returns {Settings | null} Null if the path leads nowhere.
 */
export function withSetting(settings, path, value) {
  const copy = structuredClone(settings);
  const holder = settingAt(copy, path.slice(0, -1));
  if (!holdsSettings(holder)) return null;
  holder[path[path.length - 1]] = value;
  return copy;
}
