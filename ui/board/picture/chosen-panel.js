/** On a phone the panels are stacked, so one that a control adds would appear out of sight. */

/** @import { Store } from "../state/store.js" */

/**
 * @param {object} needs
 * @param {HTMLElement} needs.root
 * @param {Pick<Store, "generation">} needs.store
 * @param {Element} needs.stage
 * @param {HTMLElement} needs.dock The controls, which then cover the foot of the screen.
 */
export function scrollToChosenPanels({ root, store, stage, dock }) {
  /** The stage when a control was last used. @type {{generation: number, panels: Element[]} | null} */
  let before = null;
  const remember = () => (before = { generation: store.generation, panels: [...stage.children] });
  for (const use of ["click", "input"]) dock.addEventListener(use, remember, true);
  root.addEventListener("pointerdown", () => (before = null), true);
  root.addEventListener("kg-rest", () => {
    if (before?.generation !== store.generation) return;
    const { panels } = before;
    before = null;
    const added = [...stage.children].find((panel) => !panels.includes(panel));
    if (!(added instanceof HTMLElement) || getComputedStyle(dock).position !== "sticky") return;
    added.style.scrollMarginBottom = `${dock.offsetHeight}px`;
    added.scrollIntoView({ block: "nearest" });
  });
}
