/** The lesson's explanation, folded under the board. While it is open, it follows the scene. */

/** @import { Board } from "../../board.js" */

import { element } from "../../common/dom.js";

/** @param {Pick<Board, "root" | "store" | "stage" | "channel" | "glossary">} parts */
export function newExplanation({ root, store, stage, channel, glossary }) {
  const summary = element("summary", {}, "Explanation");
  const text = element("div");
  const details = element("details.kg-explanation", {}, summary, text);
  let explained = "";

  async function follow() {
    const scene = JSON.stringify(store.scene);
    if (!details.open || scene === explained) return;
    explained = scene;
    const { html } = await channel.call("explain", { scene: stage.shownScene });
    // The lesson's own words, as ui/server/notebook.py has set them. No user's text is among them.
    text.innerHTML = html;
    for (const link of text.querySelectorAll('a[href^="http"]'))
      link.setAttribute("target", "_blank");
  }

  details.addEventListener("toggle", follow);
  root.addEventListener("kg-rest", follow);
  glossary.listenToLinks(details);
  return details;
}
