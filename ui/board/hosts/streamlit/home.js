/** The home page's cards: which guides this browser has finished, and pictures that suit its theme. */

import { element } from "../../common/dom.js";
import { isDark } from "../../drawing/look.js";
import { finishedKey } from "../../state/records.js";
import { storageSpace } from "./address.js";
import { StoredMap } from "./storage.js";

const ignore = () => {};
const storage = await StoredMap.open(storageSpace, ignore, ignore);

/**
 * The cards are Streamlit's elements, so they are only styled, through what page.css reads.
 * @param {{parentElement: HTMLElement, data: {lessons: string[]}}} component
 */
export default async function mount({ parentElement, data }) {
  await storage.load();
  const finished = data.lessons.filter((name) => storage.get(finishedKey(name)));
  const ticks = finished.map((name) => `.st-key-card-${name} { --tick: "✓ finished"; }`);
  const style = element("style");
  const restyle = () =>
    (style.textContent = [...ticks, isDark(probe) ? ".st-key-home { --dark: 1; }" : ""].join("\n"));
  /** @type {HTMLElement} */
  const probe = element("span", {
    style: "position: absolute; transition: color 1ms",
    transitionend: restyle,
  });
  parentElement.replaceChildren(probe, style);
  restyle();
}
