/** A lecturer's exercises: new problems or variants of the board's, the first of them, and the files. */

import { element, richText } from "../common/dom.js";
import { boundedNumber } from "../common/numbers.js";
import { labelled, line, menu, note, oneAtATime, textBox, tickBox } from "./dialog.js";
import { languageMenu } from "./language-menu.js";

/** @import { Replies } from "../server/services.js" */
/** @import { Rich } from "../server/wire.js" */
/** @import { Dialog } from "./dialog.js" */
/** @import { Uses } from "./types.js" */

const FORMATS = { pdf: "PDF to print", tex: "LaTeX to edit", xml: "Moodle XML", json: "JSON" };
const USUAL_COUNT = 10;

/** @param {Replies["exercise-preview"]} variant */
function variantNodes({ file, statement, points: [header, ...rows], questions }) {
  /** @param {"th" | "td"} tag @param {Rich[]} cells */
  const row = (tag, [name, ...cells]) =>
    element(
      "tr",
      {},
      element(tag === "th" ? "td" : "th", {}, richText(name)),
      ...cells.map((cell) => element(tag, {}, richText(cell))),
    );
  const table = element("table", {}, row("th", header), ...rows.map((cells) => row("td", cells)));
  return [
    element(
      "div.kg-list",
      {},
      element("p", {}, richText(statement)),
      element(
        "div.kg-variant-points",
        { tabindex: 0, role: "group", "aria-label": "Points" },
        table,
      ),
      element("ol", {}, ...questions.map((text) => element("li", {}, richText(text)))),
    ),
    element("img", { alt: "Its points on squared paper", src: `data:image/png;base64,${file}` }),
  ];
}

/** @param {Dialog} dialog @param {Uses<"card" | "channel" | "limits" | "store">} parts */
export function showExercises(dialog, { card, channel, limits, store }) {
  const { scene } = store;
  const source = menu([
    ...card.exerciseKinds.map(
      ({ name, title }) => /** @type {[string, string]} */ ([name, `New problems: ${title}`]),
    ),
    ["", "Variants of the points on the board"],
  ]);
  const count = textBox(USUAL_COUNT, { inputmode: "numeric" });
  const seed = textBox(1, { inputmode: "numeric" });
  const language = languageMenu(limits);
  const ownLanguage = scene.words?.language ?? "en";
  language.value = ownLanguage;
  const solutions = tickBox();
  /** All that the first variant depends on. */
  const problems = () => ({
    ...(source.value ? { kind: source.value } : { scene }),
    seed: boundedNumber(seed.value, "The seed", limits.seed, true),
    words: { ...scene.words, ...(language.value !== ownLanguage && { language: language.value }) },
  });

  const variant = element("div.kg-variant");
  const firstVariant = element("section.kg-list", { hidden: "" }, note("Variant 1"), variant);
  const preview = oneAtATime(async () => {
    variant.classList.add("kg-late");
    const isMade = await dialog.attemptUnasked(async () => {
      const { signal } = dialog.closed;
      const made = await channel.call("exercise-preview", problems(), { signal });
      variant.replaceChildren(...variantNodes(made));
    });
    variant.classList.remove("kg-late");
    firstVariant.hidden = !isMade;
  });

  const shortfall = element("p.kg-fault.kg-remark", { role: "status" });
  /** @param {string} ending */
  const download = (ending) => async () => {
    shortfall.textContent = "";
    const name = source.value ? `${source.value}-exercises` : `${scene.lesson}-variants`;
    const remark = await dialog.export(`${name}.${ending}`, "exercise-file", {
      ...problems(),
      count: boundedNumber(count.value, "The number of variants", limits.variants, true),
      solutions: solutions.checked,
      ending,
    });
    shortfall.textContent = remark ?? "";
  };

  for (const field of [source, seed, language]) field.addEventListener("input", preview);
  dialog.body.addEventListener("input", () => (shortfall.textContent = ""));
  preview();
  dialog.element.classList.add("kg-tall", "kg-exercises");
  dialog.footer.append(
    shortfall,
    line(
      ...Object.entries(FORMATS).map(([ending, label]) => dialog.button(label, download(ending))),
    ),
  );
  dialog.show(
    element(
      "div.kg-exercise-fields",
      {},
      labelled("Problems", source),
      labelled("Variants", count),
      labelled("Seed", seed),
      labelled("Language", language),
    ),
    labelled("Add the key and the worked solutions to PDF and LaTeX", solutions),
    note("The same seed gives the same variants. Moodle XML and JSON always hold the answers."),
    firstVariant,
  );
}
