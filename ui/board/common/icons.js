/** The toolbar's icons, each one stroke on a square of 16. */

const SVG = "http://www.w3.org/2000/svg";
const STROKES = {
  undo: "M5.5 2.5 2.5 5.5 5.5 8.5M2.5 5.5H10a4 4 0 0 1 0 8H6",
  redo: "M10.5 2.5 13.5 5.5 10.5 8.5M13.5 5.5H6a4 4 0 0 0 0 8H10",
  present: "M2 6V2H6M10 2H14V6M14 10V14H10M6 14H2V10",
};

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
export function svgElement(tag, attributes = {}) {
  const node = document.createElementNS(SVG, tag);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  return node;
}

/** @param {keyof typeof STROKES} name */
export function icon(name) {
  const picture = svgElement("svg", { viewBox: "0 0 16 16" });
  picture.append(svgElement("path", { d: STROKES[name] }));
  return picture;
}
