/** The user's own words in the picture: notes and arrows, a language, texts, symbols, and read-outs in a corner. */

import { element, richText } from "../common/dom.js";
import { jsonFile, saveFile } from "../common/files.js";
import { Refusal } from "../common/refusal.js";
import { FlatPanel } from "../picture/flat.js";
import { group, labelled, line, menu, note, textBox, tickBox } from "./dialog.js";
import { languageMenu } from "./language-menu.js";
import { checked } from "./printable.js";

/** @import { ContentsEntry } from "../server/services.js" */
/** @import { Note, Wording } from "../server/wire.js" */
/** @import { Dialog } from "./dialog.js" */
/** @import { Uses } from "./types.js" */

/** @param {Dialog} dialog @param {Uses<"limits" | "stage" | "store">} parts */
function noteFields(dialog, { limits, stage, store }) {
  const notes = () => store.scene.notes ?? [];
  const list = element("div.kg-list");
  const flat = [...stage.panels.values()].filter((panel) => panel instanceof FlatPanel);
  const where = menu(flat.map(({ name }, index) => [index, name]));
  /** @param {Note} note @param {number} index */
  const row = ({ text, to }, index) => {
    const input = () =>
      store.amend({ notes: notes().with(index, { ...notes()[index], text: box.value }) });
    /** @type {HTMLInputElement} */
    const box = checked(dialog, textBox(text, { maxlength: limits.text, input }));
    const remove = () => {
      store.annotate({ notes: notes().toSpliced(index, 1) });
      fill();
      adders[0].focus();
    };
    return line(
      labelled(`${to ? "Arrow" : "Note"} ${index + 1}`, box),
      dialog.button("Remove", remove),
    );
  };
  const fill = () => list.replaceChildren(...notes().map(row));
  /** @param {boolean} pointing Whether it is an arrow. */
  const add = (pointing) => () => {
    if (notes().length >= limits.notes)
      throw new Refusal(`A scene holds up to ${limits.notes} notes and arrows.`);
    const { viewport, panel } = flat[where.selectedIndex];
    const { x, y, width, height } = viewport.box;
    /** @param {number} across @param {number} down */
    const place = (across, down) =>
      viewport.place([x + across * width, y + (down + 0.07 * (notes().length % 8)) * height]);
    store.annotate({
      notes: [
        ...notes(),
        {
          panel: panel.key,
          at: place(0.3, 0.15),
          text: pointing ? "" : "note",
          ...(pointing && { to: place(0.45, 0.3) }),
        },
      ],
    });
    fill();
    list.lastElementChild?.querySelector("input")?.select();
  };
  const adders = [
    dialog.button("Add a note", add(false)),
    dialog.button("Add an arrow", add(true)),
  ];
  const back = dialog.button("Put the labels back", () =>
    store.annotate({ moved_labels: undefined }),
  );
  fill();
  const adding = flat.length
    ? [...(flat.length > 1 ? [labelled("In the panel", where)] : []), line(...adders)]
    : [];
  return [
    ...adding,
    list,
    note("In the picture, drag a note, either end of an arrow, or any label."),
    line(back),
  ];
}

/**
 * @param {Dialog} dialog
 * @param {Uses<"channel" | "limits" | "shownScene" | "stage" | "store">} parts
 */
export function showWords(dialog, { channel, limits, shownScene, stage, store }) {
  const words = () => store.scene.words ?? {};
  /** @param {Wording} patch */
  const reword = (patch) => store.reword({ words: { ...words(), ...patch } });
  const choices = element("div.kg-list");

  /**
   * A box that keeps an entry of one of the wording's tables while it differs from the usual.
   * @param {"texts" | "symbols"} table
   * @param {string} old
   * @param {string} usual
   * @param {string} name
   */
  const entry = (table, old, usual, name) => {
    const input = () => {
      const others = Object.entries(words()[table] ?? {}).filter(([key]) => key !== old);
      const entries = box.value === usual ? others : [...others, [old, box.value]];
      if (entries.length <= limits.wording) reword({ [table]: Object.fromEntries(entries) });
    };
    const box = textBox(words()[table]?.[old] ?? usual, {
      maxlength: table === "texts" ? limits.text : limits.name,
      "aria-label": name,
      title: name,
      input,
    });
    return checked(dialog, box, table === "texts" ? "text" : "symbol");
  };
  /** @param {ContentsEntry} readout */
  const inCorner = ([key, name]) => {
    const others = () => (store.scene.corner ?? []).filter((each) => each !== key);
    const box = tickBox(store.scene.corner?.includes(key));
    box.addEventListener("change", () =>
      store.reword({ corner: box.checked ? [...others(), key] : others() }),
    );
    return labelled(richText(name), box);
  };
  let latest = 0;
  const fill = async () => {
    const asked = ++latest;
    const { texts, symbols, readouts } = await channel.call("contents", {
      scene: shownScene(),
    });
    if (asked !== latest) return;
    language.value = words().language ?? "en";
    choices.replaceChildren(
      note(
        "Write over a text, or empty it to remove it. # stands for its number. Maths goes between dollar signs, as in $\\xi_i$.",
      ),
      ...Object.entries(texts).map(([old, usual]) =>
        entry("texts", old, usual, `In place of ${old}`),
      ),
      group(
        "Symbols",
        ...symbols.map((old) => labelled(old, entry("symbols", old, old, `Symbol for ${old}`))),
      ),
      group("Read-outs in a corner", ...readouts.map(inCorner)),
    );
  };
  const change = () => {
    reword({ language: language.value });
    dialog.attempt(fill);
  };
  const language = languageMenu(limits, { change });
  /** @param {File} file */
  const open = async (file) => {
    const { words: opened } = await channel.call("wording", file);
    store.replaceWording(opened);
    await fill();
  };
  const save = dialog.button("Save the wording", () =>
    saveFile("words.json", jsonFile({ version: 1, ...words() })),
  );
  dialog.attempt(fill);
  dialog.show(
    ...noteFields(dialog, { limits, stage, store }),
    labelled("Language", language),
    choices,
    line(save, dialog.picker("Open a wording", open)),
  );
}
