/** The scene as a programme to run elsewhere. */

import { element } from "../common/dom.js";
import { saveFile } from "../common/files.js";
import { line, note } from "./dialog.js";

/** @import { Dialog } from "./dialog.js" */
/** @import { Uses } from "./types.js" */

/** @param {Dialog} dialog @param {Uses<"channel" | "shownScene">} parts */
export function showCode(dialog, { channel, shownScene }) {
  const scene = shownScene();
  const code = dialog.code("Script");
  code.element.classList.add("kg-script");
  code.element.hidden = true;

  const load = async () => {
    const { pieces } = await channel.call("script", { scene });
    const coloured = new DocumentFragment();
    for (const [kind, text] of pieces)
      coloured.append(kind === "plain" ? text : element(`span.kg-${kind}`, {}, text));
    code.text.replaceChildren(coloured);
    code.element.hidden = false;
  };
  const save = async () => {
    if (code.element.hidden) await load();
    saveFile(`${scene.lesson}.py`, code.text.textContent ?? "");
  };
  dialog.attempt(load);
  dialog.show(
    line(
      dialog.button("Save the script", save),
      note("It stands alone, holds the board’s points, and prints the same answer."),
    ),
    code.element,
  );
}
