/** Says under a text box what of its text cannot be set. */

import { element } from "../common/dom.js";
import { attempt } from "../common/refusal.js";
import { oneAtATime } from "./dialog.js";

/**
 * @template {HTMLInputElement | HTMLTextAreaElement} Box
 * @param {import("./dialog.js").Dialog} dialog
 * @param {Box} box
 * @param {"name" | "text" | "symbol"} kind A name is plain, a text may hold maths, and a symbol is maths.
 * @returns {Box} The box.
 */
export function checked(dialog, box, kind = "text") {
  const remark = element("p.kg-fault", { role: "status" });
  const check = oneAtATime(async () => {
    /** @type {string[]} */
    let faults = [];
    // Plain ASCII can always be set. Without a server nothing is known, and nothing is said.
    if (/[^ -~]|[$\\^_{}]/.test(box.value)) {
      const ask = async () =>
        ({ faults } = await dialog.channel.call("unprintable", { texts: [box.value], kind }));
      await attempt(ask, () => {});
    }
    remark.textContent = faults.join(" ");
    box.setAttribute("aria-invalid", String(faults.length > 0));
    remark.remove();
    if (!faults.length) return;
    (box.closest(".kg-line") ?? box.closest("label") ?? box).after(remark);
    // The box may be the last thing in sight of a long dialog.
    if (box.matches(":focus")) remark.scrollIntoView({ block: "nearest" });
  });
  box.addEventListener("input", check);
  return box;
}
