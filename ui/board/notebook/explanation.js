/** The lesson's explanation, folded under the board. While it is open, it follows the scene. */

import { element } from "../dom.js";

export function explanationOf(board) {
  const text = element("div");
  let explained = null;
  const follow = async () => {
    const scene = JSON.stringify(board.store.scene);
    if (!details.open || scene === explained) return;
    explained = scene;
    const { html } = await board.channel.call("explain", { scene: board.shownScene });
    // The lesson's own words, as ui/server/notebook.py has set them. No user's text is among them.
    text.innerHTML = html;
    for (const link of text.querySelectorAll('a[href^="http"]')) link.target = "_blank";
  };
  const details = element(
    "details.kg-explanation",
    { toggle: follow },
    element("summary", {}, "Explanation"),
    text,
  );
  board.glossary.listenToLinks(details);
  board.root.addEventListener("kg-rest", follow);
  return details;
}
