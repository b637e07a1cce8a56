/** Answers that ui/server/recording.py solved beforehand, in place of a server. */

import { fromBase64 } from "../files.js";
import { withMarks } from "../slide.js";

export const RECORDED = "This is a recording: points cannot be dragged.";

const problemOf = ({ points, labels, settings }) => ({ points, labels, settings });
const same = (one, other) => JSON.stringify(problemOf(one)) === JSON.stringify(problemOf(other));
const valueIn = ({ settings }, key) =>
  key.split(".").reduce((inside, name) => inside?.[name], settings);
const assigned = (inside, [name, ...rest], value) => ({
  ...inside,
  [name]: rest.length ? assigned(inside[name], rest, value) : value,
});

async function unpacked(text) {
  const { pool, frames } = await new Response(
    new Blob([fromBase64(text)]).stream().pipeThrough(new DecompressionStream("gzip")),
  ).json();
  return frames.map((frame) =>
    Object.fromEntries(Object.entries(frame).map(([name, index]) => [name, pool[index]])),
  );
}

/** @implements {import("../channel.js").Transport} */
export class Replay {
  constructor(channel, answers, typeset) {
    Object.assign(this, { channel, board: channel.board, answers, typeset, open: {} });
  }

  async send(text) {
    const { id, scene, reveal } = JSON.parse(text);
    if (!scene) return;
    const recording = this.answers[this.board.tour.index];
    const { slider, stops, after } = recording;
    if (this.open.recording !== recording)
      this.open = { recording, frames: unpacked(recording.frames) };
    const frames = await this.open.frames;
    const isAfter = after && (reveal || same(scene, after));
    const frame =
      frames[
        isAfter ? stops.length : slider ? Math.max(0, stops.indexOf(valueIn(scene, slider))) : 0
      ];
    const own = (widget) => ({
      ...widget,
      stops,
      folded: false,
      none_label: stops.includes(null) ? widget.none_label : null,
    });
    const parts = {
      ...withMarks(frame, ({ layer }) => !scene.hidden.includes(layer)),
      ...{
        controls: frame.controls.filter(({ key }) => key === slider).map(own),
        remedies: [],
        scene: reveal ? after : undefined,
      },
    };
    this.channel.receive({ id, names: Object.keys(parts), changed: parts });
  }

  async call() {
    return { typeset: this.typeset };
  }

  abandon() {}

  close() {}

  /** The nearest scene that has an answer. */
  admit(scene) {
    const { store, tour, stage, report } = this.board;
    const [{ slider, stops, after }, start] = [this.answers[tour.index], tour.slide.scene];
    const inSpace = ([key]) => stage.panels.has(`space ${key}`);
    const zooms = Object.fromEntries([
      ...Object.entries(scene.zooms ?? {}).filter((zoom) => !inSpace(zoom)),
      ...Object.entries(start.zooms ?? {}).filter(inSpace),
    ]);
    const seen = { ...store.scene, hidden: scene.hidden, camera: scene.camera, zooms };
    if (same(scene, store.scene) || (after && same(scene, after)))
      return { ...seen, ...problemOf(scene) };
    const value = slider && valueIn(scene, slider);
    if (slider && value !== valueIn(store.scene, slider)) {
      const away = (stop) =>
        stop === value ? 0 : stop === null || value === null ? Infinity : Math.abs(stop - value);
      const nearest = stops.reduce((best, stop) => (away(stop) < away(best) ? stop : best));
      return {
        ...seen,
        ...problemOf(start),
        settings: assigned(start.settings, slider.split("."), nearest),
      };
    }
    report.warn(RECORDED);
    return seen;
  }
}
