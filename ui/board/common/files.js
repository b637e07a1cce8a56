/** Files that the browser saves. */

import { element } from "./dom.js";

const KEPT_MS = 60_000;

/** @param {string} name @param {BlobPart} content */
export function saveFile(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

/** @param {string} text */
export const fromBase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

/** One key a line, so that a scene can be read, edited and compared. @param {object} document */
export function jsonFile(document) {
  const entries = Object.entries(document).filter(([, value]) => value !== undefined);
  return new Blob([
    `{\n${entries.map(([key, value]) => `  "${key}": ${JSON.stringify(value)}`).join(",\n")}\n}\n`,
  ]);
}
