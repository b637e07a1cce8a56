/** The box for a slide's caption, or for all its text, and under it what a slide makes of that. */

import { element } from "../common/dom.js";
import { textLines, textPage } from "../tour/text-slide.js";
import { oneAtATime, textBox } from "./dialog.js";
import { checked } from "./printable.js";

/** @import { Slide, StoredSlide } from "../tour/slides.js" */
/** @import { Typesetter } from "../tour/typesetter.js" */
/** @import { Dialog } from "./dialog.js" */
/** @import { Uses } from "./types.js" */

const EXAMPLE = [
  "The first line is the heading",
  "A formula on a line of its own is displayed:",
  "$\\frac{2}{\\|w\\|}$",
  "---",
  "- Three dashes wait for a key, and one begins a list.",
].join("\n");

// `caption` is plain text, so one that is written on must keep its dollar signs.
/** @param {Slide} slide */
const typedText = ({ text, caption }) => text ?? caption.replaceAll("$", "\\$");

/**
 * @param {Dialog} dialog
 * @param {Uses<"lecture" | "limits"> & {typesetter: Typesetter}} parts
 * @param {StoredSlide} slide
 */
export function slideText(dialog, { lecture, limits, typesetter }, slide) {
  let known = typedText(slide);
  const box = slide.scene
    ? textBox(known, { maxlength: limits.caption })
    : element("textarea", { maxlength: limits.slideText, rows: 6, placeholder: EXAMPLE }, known);
  // Its height is fixed, so that a late formula moves no button away under the pointer.
  const preview = element("div.kg-typeset", { role: "group", "aria-label": "Preview" });
  preview.classList.toggle("kg-whole-slide", !slide.scene);
  const show = oneAtATime(async () => {
    const { value } = box;
    const lines = textLines(value);
    await typesetter.load(slide.scene ? [value] : lines.map(({ text }) => text));
    preview.replaceChildren(
      slide.scene ? typesetter.node(value) : textPage(lines, (text) => typesetter.node(text)),
    );
  });
  box.addEventListener("input", () => {
    const { value } = box;
    const isPlain = slide.scene && !/\$.*\$|\\\$/.test(value);
    lecture.change(
      slide,
      isPlain ? { caption: value, text: undefined } : { caption: "", text: value },
    );
    known = typedText(lecture.current(slide));
    show();
  });
  // Another tab may have changed it meanwhile.
  box.addEventListener("focus", () => {
    const stored = typedText(lecture.current(slide));
    if (stored === known) return;
    box.value = known = stored;
    show();
  });
  show();
  return { box: checked(dialog, box), preview };
}
