/** The user's own scenes with captions: collect, order, save, present. */

import { element } from "../dom.js";
import { saveFile } from "../files.js";
import { Refusal } from "../refusal.js";
import { Dialog, labelled, line, note, textBox } from "./dialog.js";

export function showLecture(board) {
  const dialog = new Dialog(board, "Lecture");
  const { lecture } = board.work;
  const list = element("div.kg-list");
  const removed = [];

  /** Make a change, and leave the focus on what matches `selector` in a slide's row. */
  const edit = (change, row, selector) => () => {
    change();
    fill();
    const next = list.children[Math.min(row(), list.children.length - 1)];
    (next.querySelector(`${selector}:enabled`) ?? next.querySelector("input") ?? adding).focus();
  };
  const swap = (first, second) => {
    lecture.change(first, { order: second.order });
    lecture.change(second, { order: first.order });
  };
  const slideRow = (slide, index, slides) => {
    const caption = textBox(slide.caption, { maxlength: board.limits.caption, input: () => lecture.change(slide, { caption: caption.value }) });
    const mover = (label, to) => {
      const move = edit(() => swap(slide, slides[to]), () => to, `[name=${label}]`);
      return Object.assign(dialog.button(label, move, { name: label }), { disabled: !slides[to] });
    };
    const remove = dialog.button("Remove", edit(() => removed.push(lecture.remove(slide)), () => index, "[name=Remove]"), { name: "Remove" });
    const title = `${index + 1}. ${board.lessons[slide.scene.lesson].title}: caption`;
    return line(labelled(title, caption), mover("Earlier", index - 1), mover("Later", index + 1), remove);
  };
  const fill = () => {
    const rows = lecture.slides.map(slideRow);
    list.replaceChildren(...(rows.length ? rows : [note("Collect scenes from any lesson, each with a caption, and step through them.")]));
    present.disabled = save.disabled = !rows.length;
    undo.hidden = !removed.length;
    earlier.hidden = !lecture.earlier.length;
  };
  const add = () => {
    const { maxPoints } = board.lesson;
    if (board.store.scene.points.length > maxPoints) throw new Refusal(`This lesson shows up to ${maxPoints.toLocaleString("en")} points. Keep a sample first.`);
    lecture.add(board.shownScene);
  };

  const adding = dialog.button("Add the scene on the board", edit(add, () => Infinity, "input"), { class: "kg-inviting", autofocus: "" });
  const present = dialog.button("Present the lecture", () => {
    dialog.close();
    board.presenting.toggle(true);
    board.tour.lecture();
  });
  const save = dialog.button("Save the lecture file", () => saveFile("lecture.json", lecture.file()));
  const undo = dialog.button("Bring back what was removed", edit(() => lecture.put(removed.pop()), () => 0, "input"));
  const earlier = dialog.button("Switch to the lecture before", edit(() => lecture.swapWithEarlier(), () => 0, "input"));
  fill();
  return dialog.show(line(adding, present, save, dialog.opener("Open a lecture file"), earlier, undo), list);
}
