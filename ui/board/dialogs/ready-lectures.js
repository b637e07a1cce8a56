/** The Lecture dialog's row of ready lectures. Each opens as a lecture file does. */

import { line, note } from "./dialog.js";

/** @import { Dialog } from "./dialog.js" */
/** @import { Uses } from "./types.js" */

/**
 * @param {Dialog} dialog
 * @param {Uses<"channel" | "readyLectures" | "work">} parts
 */
export function readyLecturesLine(dialog, { channel, readyLectures, work }) {
  const buttons = Object.entries(readyLectures).map(([name, { title }]) =>
    dialog.button(title, async () => work.putSaved(await channel.call("class-lecture", { name }))),
  );
  return line(note("Edit a copy of a ready lecture:"), ...buttons);
}
