/** What one slide of a lecture shows, reveals and asks. */

import { element, richText } from "../common/dom.js";
import { formatNumber } from "../common/numbers.js";
import { group, labelled, line, menu, note, textBox, tickBox } from "./dialog.js";
import { checked } from "./printable.js";

/** @import { Limits } from "../server/cards.js" */
/** @import { AskedField, ContentsEntry } from "../server/services.js" */
/** @import { Slide, SlidePart } from "../tour/slides.js" */
/** @import { Dialog } from "./dialog.js" */
/** @import { Uses } from "./types.js" */

/** @type {[SlidePart, string][]} */
const PARTS = [
  ["panels", "Panels"],
  ["controls", "Controls"],
  ["readouts", "Read-outs"],
  ["layers", "Layers"],
];
const BARE = { controls: [], readouts: [], layers: [], titles: false, message: false };

/**
 * @param {Node | string} name
 * @param {boolean | undefined} on
 * @param {(on: boolean) => void} change
 */
const ticked = (name, on, change) => {
  const box = tickBox(on);
  box.addEventListener("change", () => change(box.checked));
  return labelled(name, box);
};

/**
 * @param {Dialog} dialog
 * @param {Limits} limits
 * @param {AskedField[]} fields The numbers that can be asked for.
 * @param {() => Slide} now
 * @param {(patch: Partial<Slide>) => void} change
 * @param {() => void} conceal Takes the numbers off the slide.
 */
function questionFields(dialog, limits, fields, now, change, conceal) {
  const asked = now().question ?? {};
  /** @param {string | undefined} value */
  const box = (value, limit = limits.caption) =>
    checked(dialog, textBox(value ?? "", { maxlength: limit }));
  const kind = element(
    "select",
    {},
    new Option("none", ""),
    new Option("choices", "choices"),
    ...fields.map(
      ([field, words, value]) =>
        new Option(`a number: ${words} (${formatNumber(value)})`, `.${field}`),
    ),
  );
  // Update may have given the slide a scene whose solution has no such number.
  if (asked.field && !fields.some(([field]) => field === asked.field))
    kind.append(
      new Option(`a number: “${asked.field}”, which this scene does not have`, `.${asked.field}`),
    );
  if (asked.field) kind.value = `.${asked.field}`;
  else if (asked.choices) kind.value = "choices";
  const choices = Array.from({ length: limits.choices }, (_, index) => box(asked.choices?.[index]));
  const right = menu(choices.map((_, index) => [index, `choice ${index + 1}`]));
  right.selectedIndex = (asked.right ?? 1) - 1;
  const because = box(asked.because);
  const [forChoices, forBoth] = [
    line(
      ...choices.map((each, index) => labelled(`Choice ${index + 1}`, each)),
      labelled("Right", right),
    ),
    labelled("Said after the answer", because),
  ];
  const unfinished = note("The slide asks nothing until the right choice has a text.");
  const arrange = () => {
    [forChoices.hidden, forBoth.hidden] = [kind.value !== "choices", !kind.value];
    unfinished.hidden = forChoices.hidden || Boolean(choices[right.selectedIndex].value.trim());
  };
  /** @param {Event} event */
  const input = ({ target }) => {
    arrange();
    if (target === kind && kind.value.startsWith(".") && !now().show?.readouts) conceal();
    const filled = choices.filter(({ value }) => value.trim());
    const chosen = {
      choices: filled.map(({ value }) => value),
      right: filled.indexOf(choices[right.selectedIndex]) + 1,
    };
    const own =
      kind.value === "choices"
        ? chosen
        : { field: kind.value.slice(1), tolerance: asked.tolerance };
    change({
      question: kind.value && unfinished.hidden ? { ...own, because: because.value } : undefined,
    });
  };
  arrange();
  return element(
    "div.kg-list",
    { input },
    labelled(`Question, which the ${now().scene ? "caption" : "text"} asks`, kind),
    forChoices,
    unfinished,
    forBoth,
  );
}

/**
 * @param {Dialog} dialog
 * @param {Uses<"channel" | "limits">} parts
 * @param {() => Slide} now
 * @param {(patch: Partial<Slide>) => void} change
 */
export async function slideFields(dialog, { channel, limits }, now, change) {
  const given = now().scene;
  if (!given) return [questionFields(dialog, limits, [], now, change, () => {})];
  const contents = await channel.call("contents", { scene: given });
  /** @param {boolean} problem */
  const withProblem = (problem) => ({ ...(now().scene ?? given), problem });
  /** @param {Slide["show"]} patch */
  const showing = (patch) => change({ show: { ...now().show, ...patch } });
  /** @param {SlidePart} part */
  const shown = (part) =>
    now().show?.[part] ?? contents[part].filter(([, , usual]) => usual).map(([key]) => key);
  /** @param {string[]} list @param {string} key @param {boolean} on */
  const toggled = (list, key, on) => [...list.filter((each) => each !== key), ...(on ? [key] : [])];

  /** @param {SlidePart} part */
  const partTicks = (part) =>
    contents[part].map(([key, name]) =>
      ticked(richText(name), shown(part).includes(key), (on) => {
        const keys = toggled(shown(part), key, on);
        if (keys.length || part !== "panels") showing({ [part]: keys });
        else fill();
      }),
    );
  /** @param {ContentsEntry} layer */
  const revealTick = ([key, name]) => {
    const place = element("b", { "data-layer": key });
    return ticked(element("span", {}, richText(name), place), now().reveal?.includes(key), (on) => {
      change({ reveal: toggled(now().reveal ?? [], key, on) });
      number();
    });
  };
  const number = () => {
    for (const place of choices.querySelectorAll("[data-layer]")) {
      const index = now().reveal?.indexOf(place.getAttribute("data-layer") ?? "") ?? -1;
      place.textContent = index >= 0 ? ` (${index + 1})` : "";
    }
  };
  const choices = element("div.kg-list");
  const fill = () => {
    const { show = {}, scene } = now();
    const others = [
      ticked("the message", show.message ?? true, (message) => showing({ message })),
      ticked("the panels’ titles", show.titles ?? true, (titles) => showing({ titles })),
      ticked("the problem", scene?.problem, (problem) => change({ scene: withProblem(problem) })),
    ];
    choices.replaceChildren(
      ...PARTS.filter(([part]) => contents[part].length > (part === "panels" ? 1 : 0)).map(
        ([part, name]) => group(name, ...partTicks(part)),
      ),
      group("Also", ...others),
      group(
        "Revealed, one key press each, in the order ticked",
        ...contents.layers.map(revealTick),
      ),
    );
    number();
  };
  /** @param {string} label @param {() => Partial<Slide>} patch */
  const starting = (label, patch) =>
    dialog.button(label, () => {
      change(patch());
      fill();
    });
  fill();
  const bare = () => ({
    show: {
      ...BARE,
      panels: [contents.panels.find(([key]) => key === "plane") ?? contents.panels[0]].map(
        ([key]) => key,
      ),
    },
    scene: withProblem(false),
  });
  const onlyPoints = starting("Only the points", bare);
  const conceal = () => {
    // What the lecturer has already chosen for the slide stays.
    change(now().show ? { show: { ...BARE, ...now().show }, scene: bare().scene } : bare());
    fill();
  };
  return [
    line(
      onlyPoints,
      starting("All as in the lesson", () => ({ show: undefined, reveal: undefined })),
    ),
    choices,
    questionFields(dialog, limits, contents.fields, now, change, conceal),
  ];
}
