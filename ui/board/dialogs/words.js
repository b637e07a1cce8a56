/** The user's own words in the picture: notes and arrows, a language, texts, symbols, and read-outs in a corner. */

import { element, richText } from "../dom.js";
import { jsonFile, saveFile } from "../files.js";
import { Refusal } from "../refusal.js";
import { Dialog, group, labelled, line, note, textBox, tickBox } from "./dialog.js";
import { checked } from "./printable.js";

function noteFields(board, dialog) {
  const { store, stage, limits } = board;
  const notes = () => store.scene.notes ?? [];
  const [list, flat] = [
    element("div.kg-list"),
    [...stage.panels.values()].filter(({ panel }) => panel.kind === "flat"),
  ];
  const where = element("select", {}, ...flat.map((each, index) => new Option(each.name, index)));
  const row = ({ text, to }, index) => {
    const input = () =>
      store.amend({ notes: notes().with(index, { ...notes()[index], text: box.value }) });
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
  const add = (pointing) => () => {
    if (notes().length >= limits.notes)
      throw new Refusal(`A scene holds up to ${limits.notes} notes and arrows.`);
    const { viewport, panel } = flat[where.value];
    const { x, y, width, height } = viewport.box;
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
    list.lastChild.querySelector("input").select();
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

export function showWords(board) {
  const dialog = new Dialog(board, "Words and notes", true);
  const { store, limits, channel } = board;
  const words = () => store.scene.words ?? {};
  const reword = (patch) => store.reword({ words: { ...words(), ...patch } });
  const choices = element("div.kg-list");

  /** A box that keeps an entry of one of the wording's tables while it differs from the usual. */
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
  const inCorner = ([key, name]) => {
    const others = () => (store.scene.corner ?? []).filter((each) => each !== key);
    const box = tickBox(store.scene.corner?.includes(key));
    box.addEventListener("change", () =>
      store.reword({ corner: box.checked ? [...others(), key] : others() }),
    );
    return labelled(richText(name), box);
  };
  const fill = async () => {
    const asked = (fill.asked = {});
    const { texts, symbols, readouts } = await channel.call("contents", {
      scene: board.shownScene,
    });
    if (asked !== fill.asked) return;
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
  const named = ([code, name]) =>
    new Option(code === "en" ? name : `${name} (model-translated)`, code);
  const language = element("select", { change }, ...Object.entries(limits.languages).map(named));
  const open = async (file) => {
    const { words: opened } = await channel.call("wording", file);
    store.replaceWording(opened);
    await fill();
  };
  const save = dialog.button("Save the wording", () =>
    saveFile("words.json", jsonFile({ version: 1, ...words() })),
  );
  dialog.attempt(fill);
  return dialog.show(
    ...noteFields(board, dialog),
    labelled("Language", language),
    choices,
    line(save, dialog.picker("Open a wording", open)),
  );
}
