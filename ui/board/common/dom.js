/** Small helpers for building elements. Text only ever becomes text nodes, except in `typeset`. */

/** @typedef {import("../server/wire.js").Outline} Outline */
/** @typedef {import("../server/wire.js").Rich} Rich */

/** @typedef {{[Type in keyof HTMLElementEventMap]?: (event: HTMLElementEventMap[Type]) => unknown} & Record<string, unknown>} Attributes */

/**
 * @template {string} Name
 * @typedef {Name extends `${infer Tag}.${string}` ? Tag : Name} TagOf
 */
/**
 * @template {string} Name
 * @typedef {TagOf<Name> extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[TagOf<Name>] : HTMLElement} ElementNamed
 */

/** The maths font looks smaller than the text's. */
export const MATHS_SCALE = 1.15;

/**
 * @template {string} Name
 * @param {Name} name A tag, with classes after dots: "div.kg-side".
 * @param {Attributes} [attributes] Functions become listeners: {click: …}.
 * @param {...(Node | string)} children
 * @returns {ElementNamed<Name>}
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
  return /** @type {ElementNamed<Name>} */ (node);
}

/**
 * @param {string} name
 * @param {string} html From teaching/worked/writing.py, which escapes all that is not maths.
 */
export const typeset = (name, html) => Object.assign(element(name), { innerHTML: html });

/**
 * Setting `hidden` again would have the browser work out the board's styles anew.
 * @param {Element} node
 * @param {unknown} hidden
 */
export function setHidden(node, hidden) {
  node.toggleAttribute("hidden", Boolean(hidden));
}

/**
 * Give an element these children, but keep those of its own that differ only in their text.
 * A changed number then costs the browser little, and a term keeps the focus.
 * @param {Element} parent
 * @param {Node[]} children
 */
export function updateChildren(parent, children) {
  const present = [...parent.childNodes];
  if (present.length !== children.length) {
    parent.replaceChildren(...children);
    return;
  }
  present.forEach((node, index) => {
    const wanted = children[index];
    if (node.isEqualNode(wanted)) return;
    if (node instanceof Text && wanted instanceof Text) node.data = wanted.data;
    else if (node instanceof Element && node.cloneNode().isEqualNode(wanted.cloneNode()))
      updateChildren(node, [...wanted.childNodes]);
    else node.replaceWith(wanted);
  });
}

/**
 * A popover lies in the top layer, where no box of the host's can shift or cut it.
 * @param {HTMLElement} node
 * @param {boolean} shown
 */
export function float(node, shown) {
  if (node.isConnected) node.togglePopover(shown);
}

/** What has the focus, also where the node stands in a shadow tree. @param {Node} node */
export const focusedNear = (node) =>
  /** @type {HTMLElement | null} */ (/** @type {Document} */ (node.getRootNode()).activeElement);

/**
 * What has the focus, if that is the node or lies in it.
 * @param {Node} node
 */
export function focusedWithin(node) {
  const focused = focusedNear(node);
  return node.contains(focused) ? focused : null;
}

/** @param {Node} node */
export const holdsFocus = (node) => focusedWithin(node) !== null;

/**
 * An event's target, or the nearest element around it, that matches a selector.
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export function closestTo({ target }, selector) {
  return target instanceof Element ? target.closest(selector) : null;
}

/**
 * @param {Node | string} content
 * @param {() => unknown} click
 */
export const plainButton = (content, click) =>
  element("button", { type: "button", click }, content);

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

/** The digits after a root sign. Without a bar over them, √10/2 could be read as √5. */
export const RADICAND = /(?<=√)(\d+)(?![.,]?\d)/g;

/** @param {string} text */
export const withRootBars = (text) =>
  text
    .split(RADICAND)
    .map((part, index) => (index % 2 ? element("span.kg-radicand", {}, part) : part));

/** @param {Rich} runs */
export function richText(runs) {
  const whole = element("span");
  let holder = whole;
  runs.forEach(([text, font, level, term, outline], index) => {
    if (outline) {
      whole.append(formula(text, outline));
      return;
    }
    // The runs of one term stand together in an element of their own.
    if (!term) holder = whole;
    else if (term !== runs[index - 1]?.[3])
      holder = whole.appendChild(element("span.kg-term", { tabindex: 0, "data-term": term }));
    const tag = ["sub", "span", "sup"][level + 1];
    const parts = withRootBars(text);
    if (font === "text") holder.append(...parts);
    else holder.append(element(`${tag}.kg-${font}`, {}, ...parts));
  });
  return whole;
}

/** @param {Rich} runs */
export const plainText = (runs) => runs.map(([text]) => text).join("");

/** @param {string} text @returns {Rich} */
export const asRich = (text) => [[text, "text", 0]];
