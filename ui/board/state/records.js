/** Finding records in the host's storage. */

/** @import { Records, Storage } from "./stored.js" */

/**
 * All the records of one kind.
 * @template {"set" | "scene" | "slide" | "practice"} Kind
 * @param {Storage} storage
 * @param {Kind} kind
 */
export function recordsOf(storage, kind) {
  const entries = [...storage].filter(([key]) => key.startsWith(`${kind}:`));
  return /** @type {Records[`${Kind}:${string}`][]} */ (entries.map(([, record]) => record));
}

/**
 * Where the storage notes that a lesson's guide has been followed to its end.
 * @param {string} lesson
 * @returns {`finished:${string}`}
 */
export const finishedKey = (lesson) => `finished:${lesson}`;
