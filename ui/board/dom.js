/** Small helpers for building elements. Text only ever becomes text nodes. */

/** @typedef {[text: string, font: "text" | "italic" | "upright" | "bold", level: number, term?: string][]} Rich */

/**
 * @param {string} name A tag, with classes after dots: "div.kg-side".
 * @param {Record<string, any>} [attributes] Functions become listeners: {click: …}.
 * @param {...(Node | string)} children
 * @returns {any}
 */
export function element(name, attributes = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(key, value);
    else node.setAttribute(key, value);
  }
  node.append(...children);
  return node;
}

/** A popover lies in the top layer, where no box of the host's can shift or cut it. */
export const float = (node, shown) => node.isConnected && node.togglePopover(Boolean(shown));

/** What has the focus, also where the node stands in a shadow tree. */
export const focusedNear = (node) => node.getRootNode().activeElement;

/** A button whose tooltip is also its accessible name. */
export function button(content, title, click) {
  return element("button", { type: "button", title, "aria-label": title, click }, content);
}

/** @param {Rich} runs */
export function richText(runs) {
  const whole = element("span");
  runs.forEach(([text, font, level, term], index) => {
    if (term && term !== runs[index - 1]?.[3]) whole.append(element("span.kg-term", { tabindex: 0, "data-term": term }));
    (term ? whole.lastChild : whole).append(font === "text" ? text : element(`${["sub", "span", "sup"][level + 1]}.kg-${font}`, {}, text));
  });
  return whole;
}

/** @param {Rich} runs */
export const plainText = (runs) => runs.map(([text]) => text).join("");

/** @returns {Rich} */
export const asRich = (text) => [[text, "text", 0]];
