/** The user's own slides: collect, order, save, present. */

import { element } from "../common/dom.js";
import { saveFile } from "../common/files.js";
import { Refusal } from "../common/refusal.js";
import { typedTexts, Typesetter } from "../tour/typesetter.js";
import { labelled, line, note } from "./dialog.js";
import { readyLecturesLine } from "./ready-lectures.js";
import { slideText } from "./slide-text.js";
import { slideFields } from "./slide.js";

/** @import { StoredSlide } from "../tour/slides.js" */
/** @import { Dialog } from "./dialog.js" */
/** @import { Uses } from "./types.js" */

const FILES = { html: "Web page", pdf: "Handout" };
const TEXT_BOX = ":is(input, textarea)";

/**
 * @param {Dialog} dialog
 * @param {Uses<"card" | "channel" | "lecture" | "lessons" | "limits" | "presenting" | "readyLectures" | "shownScene" | "store" | "tour" | "work">} parts
 */
export function showLecture(
  dialog,
  {
    card,
    channel,
    lecture,
    lessons,
    limits,
    presenting,
    readyLectures,
    shownScene,
    store,
    tour,
    work,
  },
) {
  const list = element("div.kg-list");
  const typesetter = new Typesetter(channel);
  const isOnShow = () => tour.kind === "lecture" && tour.isOwnLecture;
  // A lecture that is on show takes up what was changed here.
  dialog.closed.signal.addEventListener("abort", () => {
    if (isOnShow() && JSON.stringify(lecture.slides) !== JSON.stringify(tour.slides))
      tour.followLecture();
  });

  /**
   * Make a change, and leave the focus on what matches `selector` in a slide's row.
   * @param {() => void} change
   * @param {() => number} row
   * @param {string} selector
   */
  const edit = (change, row, selector) => () => {
    change();
    fill();
    const next = list.children[Math.min(row(), list.children.length - 1)];
    /** @type {HTMLElement | null} */
    const target = next.querySelector(`${selector}:enabled`) ?? next.querySelector(TEXT_BOX);
    (target ?? adding).focus();
  };
  /** @param {StoredSlide} first @param {StoredSlide} second */
  const swap = (first, second) => {
    lecture.change(first, { order: second.order });
    lecture.change(second, { order: first.order });
  };
  /** @param {StoredSlide} slide @param {number} index @param {StoredSlide[]} slides */
  const slideRow = (slide, index, slides) => {
    const { box, preview } = slideText(dialog, { lecture, limits, typesetter }, slide);
    const fields = element("div.kg-list");
    const toggle = () =>
      more.open &&
      dialog.attempt(async () =>
        fields.replaceChildren(
          ...(await slideFields(
            dialog,
            { channel, limits },
            () => lecture.current(slide),
            (patch) => lecture.change(slide, patch),
          )),
        ),
      );
    const more = element(
      "details",
      { toggle },
      element("summary", {}, slide.scene ? "What it shows and asks" : "What it asks"),
      fields,
    );
    /** @param {string} label @param {number} to */
    const mover = (label, to) => {
      const move = edit(
        () => swap(slide, slides[to]),
        () => to,
        `[name=${label}]`,
      );
      return Object.assign(dialog.button(label, move, { name: label }), { disabled: !slides[to] });
    };
    const remove = dialog.button(
      "Remove",
      edit(
        () => lecture.remove(slide),
        () => index,
        "[name=Remove]",
      ),
      { name: "Remove" },
    );
    const take = () => {
      const scene = boardScene();
      lecture.file(slides.with(index, { ...slide, scene }));
      lecture.replaceScene(slide, scene);
    };
    const update = dialog.button(
      "Update",
      edit(take, () => index, "[name=Update]"),
      { name: "Update", title: "Give this slide the scene that is on the board" },
    );
    // Only the slide on show: for any other, it would be a way to lose its scene.
    update.hidden = !(slide.scene && isOnShow() && tour.slide?.key === slide.key);
    const { state } = store;
    const pending = note("The board has changes that this slide does not. Update takes them.");
    pending.hidden =
      update.hidden ||
      !(state.adjusted || state.origin !== "preset") ||
      slide.scene !== tour.slide?.scene;
    const title = slide.scene ? `${lessons[slide.scene.lesson].title}: caption` : "Text and maths";
    return element(
      "div",
      {},
      line(
        labelled(`${index + 1}. ${title}`, box),
        update,
        mover("Earlier", index - 1),
        mover("Later", index + 1),
        remove,
      ),
      preview,
      pending,
      more,
    );
  };
  const fill = () => {
    // In one call, which each row's preview then waits for.
    typesetter.load(lecture.slides.flatMap(typedTexts));
    const rows = lecture.slides.map(slideRow);
    list.replaceChildren(
      ...(rows.length
        ? rows
        : [
            note(
              "Collect scenes from any lesson, each with a caption, put slides of text between them, and step through them. Maths goes between dollar signs, as in $\\xi_i$.",
            ),
          ]),
    );
    for (const each of [present, save, ...files]) each.disabled = !rows.length;
    undo.hidden = !lecture.removed.length;
    earlier.hidden = !lecture.earlier.length;
  };
  const boardScene = () => {
    const { maxPoints } = store.lesson;
    if (store.scene.points.length > maxPoints)
      throw new Refusal(
        `This lesson shows up to ${maxPoints.toLocaleString("en")} points. Keep a sample first.`,
      );
    return shownScene();
  };

  const adding = dialog.button(
    "Add the scene on the board",
    edit(
      () => lecture.add(boardScene()),
      () => Infinity,
      TEXT_BOX,
    ),
    { class: "kg-inviting", autofocus: "" },
  );
  adding.disabled = tour.isOnText;
  const addingText = dialog.button(
    "Add a text slide",
    edit(
      () => lecture.add(),
      () => Infinity,
      TEXT_BOX,
    ),
  );
  const present = dialog.button("Present the lecture", () => {
    dialog.close();
    presenting.toggle(true);
    tour.lecture();
  });
  const save = dialog.button("Save the lecture file", async () =>
    saveFile("lecture.json", await lecture.wholeFile()),
  );
  const files = Object.entries(FILES).map(([kind, label]) =>
    dialog.button(label, () =>
      dialog.export(`lecture.${kind}`, "lecture-file", { lecture: lecture.document, kind }),
    ),
  );
  const guides = Object.entries(FILES).map(([kind, label]) =>
    dialog.button(label, () =>
      dialog.export(`${card.name}-guide.${kind}`, "guide-file", { scene: card.opening, kind }),
    ),
  );
  for (const each of guides) each.ariaLabel = `The guide: ${each.textContent}`;
  const undo = dialog.button(
    "Bring back what was removed",
    edit(
      () => lecture.bringBack(),
      () => 0,
      TEXT_BOX,
    ),
  );
  const earlier = dialog.button(
    "Switch to the lecture before",
    edit(
      () => lecture.swapWithEarlier(),
      () => 0,
      TEXT_BOX,
    ),
  );
  fill();
  dialog.show(
    line(
      adding,
      addingText,
      present,
      save,
      dialog.opener("Open a lecture file", work),
      earlier,
      undo,
    ),
    readyLecturesLine(dialog, { channel, readyLectures, work }),
    line(note("Without a server:"), ...files, note("This lesson’s guide:"), ...guides),
    list,
  );
  if (isOnShow()) {
    const row = list.children[lecture.slides.findIndex(({ key }) => key === tour.slide?.key)];
    // The focus goes to the row and not to its text box, for which a phone would open its keyboard.
    if (row instanceof HTMLElement) {
      row.tabIndex = -1;
      row.focus({ preventScroll: true });
      row.scrollIntoView({ block: "center" });
    }
  }
}
