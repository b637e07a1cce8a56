/** Small helpers for building elements. Text only ever becomes text nodes. */

/** @typedef {import("./wire.js").Outline} Outline */
/** @typedef {import("./wire.js").Rich} Rich */

/** @typedef {{[Type in keyof HTMLElementEventMap]?: (event: HTMLElementEventMap[Type]) => unknown} & Record<string, unknown>} Attributes */

/** The maths font looks smaller than the text's. */
export const MATHS_SCALE = 1.15;

/**
 * @param {string} name A tag, with classes after dots: "div.kg-side".
 * @param {Attributes} [attributes] Functions become listeners: {click: …}.
 * @param {...(Node | string)} children
 * @returns {any}
 */
export function element(name, attributes = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (typeof value === "function")
      node.addEventListener(key, /** @type {EventListener} */ (value));
    else node.setAttribute(key, String(value));
  }
  node.append(...children);
  return node;
}

/**
 * A popover lies in the top layer, where no box of the host's can shift or cut it.
 * @param {HTMLElement} node
 * @param {unknown} shown
 */
export const float = (node, shown) => node.isConnected && node.togglePopover(Boolean(shown));

/** What has the focus, also where the node stands in a shadow tree. @param {Node} node */
export const focusedNear = (node) =>
  /** @type {HTMLElement | null} */ (/** @type {Document} */ (node.getRootNode()).activeElement);

/**
 * A button whose tooltip is also its accessible name.
 * @param {Node | string} content
 * @param {string} title
 * @param {(event: PointerEvent) => unknown} click
 */
export function button(content, title, click) {
  return element("button", { type: "button", title, "aria-label": title, click }, content);
}

/** @param {string} text The same on one line. @param {Outline} outline */
function formula(text, { path, box, em }) {
  const [picture, title, shape] = ["svg", "title", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  const [, top, width, height] = box.map((length) => (MATHS_SCALE * length) / em);
  const style = `width: ${width}em; height: ${height}em; vertical-align: ${-top - height}em; overflow: visible; fill: currentcolor`;
  for (const [name, value] of Object.entries({ viewBox: box.join(" "), role: "img", style }))
    picture.setAttribute(name, value);
  shape.setAttribute("d", path);
  title.textContent = text;
  picture.append(title, shape);
  return picture;
}

/** @param {Rich} runs */
export function richText(runs) {
  const whole = element("span");
  runs.forEach(([text, font, level, term, outline], index) => {
    if (outline) {
      whole.append(formula(text, outline));
      return;
    }
    if (term && term !== runs[index - 1]?.[3])
      whole.append(element("span.kg-term", { tabindex: 0, "data-term": term }));
    (term ? whole.lastChild : whole).append(
      font === "text" ? text : element(`${["sub", "span", "sup"][level + 1]}.kg-${font}`, {}, text),
    );
  });
  return whole;
}

/** @param {Rich} runs */
export const plainText = (runs) => runs.map(([text]) => text).join("");

/** @param {string} text @returns {Rich} */
export const asRich = (text) => [[text, "text", 0]];
