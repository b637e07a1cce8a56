/** A print figure of what is on the board: its style and names, a preview, the files and a caption. */

import { element, plainText } from "../dom.js";
import { jsonFile, saveFile } from "../files.js";
import { boundedNumber, formatNumber } from "../numbers.js";
import { CLASS_LABELS, className } from "../sets.js";
import { Dialog, labelled, line, note, oneAtATime, textBox, tickBox } from "./dialog.js";
import { checked } from "./printable.js";

const FORMATS = { pdf: "PDF", svg: "SVG", png: "PNG", tex: "TikZ", html: "HTML", gif: "GIF" };
const ANIMATED = ["pdf", "html", "gif"];
const NUMBERS = {
  width_cm: "Width, cm",
  height_cm: "Height, cm",
  font_size: "Text, pt",
  dpi: "PNG, dpi",
};
const TICKS = { grey: "Greyscale", axes: "Axes", legend: "Legend", titles: "Titles" };

/** The last style is kept, since a thesis wants all its figures alike. */
function styleFields({ limits, host, stage }) {
  const last = { ...limits.style.standard, ...host.storage.get("print-style") };
  const numbers = Object.keys(NUMBERS).map((key) => [
    key,
    textBox(last[key] ?? "", { inputmode: "decimal" }),
  ]);
  const boxes = Object.fromEntries([
    ...numbers,
    ...Object.keys(TICKS).map((key) => [key, tickBox(last[key])]),
  ]);
  boxes.height_cm.placeholder = "to suit";
  const options = [...stage.panels.values()].map(
    ({ panel }) => new Option(plainText(panel.title) || panel.key, panel.key),
  );
  const panel = element("select", {}, new Option("all", ""), ...options);
  const valueOf = (key, box) => {
    if (key in TICKS) return box.checked;
    return key === "height_cm" && !box.value.trim()
      ? null
      : boundedNumber(box.value, NUMBERS[key], limits.style[key], key === "dpi");
  };
  const read = () => {
    const style = Object.fromEntries(
      Object.entries(boxes).map(([key, box]) => [key, valueOf(key, box)]),
    );
    host.storage.set("print-style", { ...style, height_cm: null });
    return { ...style, panel: panel.value || null };
  };
  const fields = Object.entries({ ...NUMBERS, ...TICKS }).map(([key, name]) =>
    labelled(name, boxes[key]),
  );
  const choice = element("div.kg-wide", {}, labelled("Panel", panel));
  return { fields: options.length > 1 ? [choice, ...fields] : fields, read };
}

/** A slider or the camera, for an animation or a grid. */
function sweepFields({ parts, limits }) {
  const sliders = (parts.controls ?? []).filter(({ kind }) => kind === "slider");
  const turns = parts.panels?.some((key) => parts[`panel:${key}`].kind === "space")
    ? [new Option("a turn in 3D", "camera")]
    : [];
  const [values, frames, grid] = [
    textBox(""),
    textBox("", { inputmode: "numeric", placeholder: "to suit" }),
    tickBox(),
  ];
  const details = [
    labelled("From:to, or a list", values),
    labelled("Frames", frames),
    element("div.kg-wide", {}, labelled("As a grid of panels", grid)),
  ];
  const input = () => {
    const { low, high } = sliders.find(({ key }) => key === swept.value)?.scale ?? {
      low: 0,
      high: 360,
    };
    values.placeholder = `${formatNumber(low)}:${formatNumber(high)}`;
    for (const field of details) field.hidden = !swept.value;
  };
  const swept = element(
    "select",
    { input },
    new Option("nothing", ""),
    ...sliders.map(({ key, name }) => new Option(name, key)),
    ...turns,
  );
  input();
  const read = () =>
    swept.value && {
      sweep: [swept.value, values.value.trim()].filter(Boolean).join("="),
      frames: frames.value.trim()
        ? boundedNumber(frames.value, "Frames", limits.frames, true)
        : null,
      grid: grid.checked,
    };
  const fields =
    swept.length > 1 ? [element("div.kg-wide", {}, labelled("Sweep", swept)), ...details] : [];
  return { fields, read, animated: () => swept.value && !grid.checked };
}

/** The names belong to the scene, and go there as they are typed. */
function nameFields(dialog) {
  const { store, limits, edits } = dialog.board;
  const { axis_names = ["", ""], class_names = {}, labels = [] } = store.scene;
  const input = () => {
    const [x, y, ...rest] = boxes.map(({ value }) => value.trim());
    const named = Object.entries({
      ...class_names,
      ...Object.fromEntries(classes.map((label, index) => [label, rest[index]])),
    });
    store.name({
      axis_names: x || y ? [x, y] : undefined,
      class_names: Object.fromEntries(named.filter(([, name]) => name)),
    });
  };
  const classes = CLASS_LABELS.filter((label) => edits.showsClasses && labels.includes(label));
  const boxes = [...axis_names, ...classes.map((label) => class_names[label] ?? "")].map((name) =>
    checked(dialog, textBox(name, { maxlength: limits.name, input }), "name"),
  );
  const titles = [
    "Axis across",
    "Axis up",
    ...classes.map((label) => className({}, label).replace("c", "C")),
  ];
  return boxes.map((box, index) => labelled(titles[index], box));
}

export function showFigure(board) {
  const dialog = new Dialog(board, "Figure");
  const { name, data } = board.lesson;
  const style = styleFields(board);
  const sweep = sweepFields(board);
  const [crop, asTikz] = [tickBox(), tickBox()];
  // The board's shape is the browser's, and it usually shows more of the plane than the points.
  const scene = () => ({ ...board.shownScene, ...(crop.checked && { ranges: undefined }) });
  const figure = (kind) => ({ scene: scene(), style: { ...style.read(), ...sweep.read() }, kind });

  const picture = element("img", { alt: "Preview" });
  const [latex, command] = [dialog.code("LaTeX lines"), dialog.code("Command")];
  // The command makes the kind of file that was just saved.
  let saved = null;
  const showCommand = (text) => {
    const resolution = ["png", "gif"].includes(saved) ? ` --dpi ${style.read().dpi}` : "";
    command.text.textContent = saved
      ? text.replace(/( -o \S+\.)\w+( --dpi \d+)?/, `$1${saved}${resolution}`)
      : text;
  };
  const preview = oneAtATime(async () => {
    picture.classList.add("kg-late");
    await dialog.attemptUnasked(async () => {
      const made = await board.channel.call(
        "preview",
        figure(asTikz.checked && !sweep.animated() ? "tex" : "pdf"),
      );
      picture.src = `data:image/png;base64,${made.file}`;
      picture.classList.remove("kg-late");
      latex.text.textContent = made.latex;
      showCommand(made.command);
    });
  });
  const download = (kind) => () => {
    saved = kind;
    showCommand(command.text.textContent);
    return dialog.export(`${name}.${kind}`, "figure", figure(kind));
  };

  const forPoints =
    data === "none"
      ? []
      : [...nameFields(dialog), element("div.kg-wide", {}, labelled("Crop to the points", crop))];
  const buttons = Object.entries(FORMATS).map(([kind, label]) =>
    dialog.button(label, download(kind), { name: kind }),
  );
  const files = line(
    ...buttons,
    dialog.button("Words and notes", () => board.dialogs.open("Words and notes")),
  );
  const offer = () =>
    buttons.forEach(
      (each) =>
        (each.hidden = sweep.animated() ? !ANIMATED.includes(each.name) : each.name === "gif"),
    );
  dialog.body.addEventListener("input", offer);
  offer();
  dialog.body.addEventListener("input", () => {
    saved = null;
    preview();
  });
  preview();
  return dialog.show(
    element(
      "div.kg-columns",
      {},
      element("div.kg-fields", {}, ...style.fields, ...forPoints, ...sweep.fields),
      element("div", {}, files, element("div.kg-preview", {}, picture)),
    ),
    line(note("For your document, with a suggested caption:"), labelled("As TikZ", asTikz)),
    latex.element,
    line(
      dialog.button("Scene file", () => saveFile(`${name}.json`, jsonFile(scene()))),
      note("From it, this command makes the same figure again:"),
    ),
    command.element,
  );
}
