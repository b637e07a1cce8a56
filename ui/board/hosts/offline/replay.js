/** Answers that ui/server/recording.py solved beforehand, in place of a server. */

/** @import { Channel, Transport } from "../../server/channel.js" */
/** @import { Parts, Problem, Request, Rich, Scene, Widget } from "../../server/wire.js" */
/** @import { View } from "../../tour/staging.js" */

import { fromBase64 } from "../../common/files.js";
import { sameJson } from "../../common/json.js";
import { settingAt, withSetting } from "../../state/settings.js";
import { withMarks } from "../../tour/staging.js";

/**
 * The answers to one slide.
 * @typedef {object} Recording
 * @property {string | null} slider The path, with dots, of the one setting that can be changed.
 * @property {(number | null)[]} stops Its values that have an answer.
 * @property {Scene | null} after The scene once a guided step's task is done.
 * @property {string} frames An answer for each stop and then one for `after`, gzipped, in base64.
 */

/**
 * @param {Problem} scene
 * @returns {Problem}
 */
const problemOf = ({ points, labels, settings }) => ({ points, labels, settings });

/** @type {(one: Problem, other: Problem) => boolean} */
const sameProblem = (one, other) => sameJson(problemOf(one), problemOf(other));

/**
 * @param {Scene} scene
 * @param {string} slider
 */
function valueIn({ settings }, slider) {
  const value = settingAt(settings, slider.split("."));
  return typeof value === "number" ? value : null;
}

/**
 * Parts that several frames share are written once, in a pool.
 * @param {string} packed
 * @returns {Promise<View[]>}
 */
async function unpackedFrames(packed) {
  const text = new Blob([fromBase64(packed)]).stream().pipeThrough(new DecompressionStream("gzip"));
  /** @type {{pool: Parts[keyof Parts][], frames: Record<string, number>[]}} */
  const { pool, frames } = await new Response(text).json();
  return frames.map((frame) => {
    const entries = Object.entries(frame).map(([name, at]) => [name, pool[at]]);
    return /** @type {View} */ (Object.fromEntries(entries));
  });
}

/**
 * @param {Recording} recording
 * @param {Scene} scene
 * @param {boolean} reveal
 */
function frameIndex({ slider, stops, after }, scene, reveal) {
  if (after && (reveal || sameProblem(scene, after))) return stops.length;
  return slider ? Math.max(0, stops.indexOf(valueIn(scene, slider))) : 0;
}

/**
 * Of a lesson's controls, a recording keeps one slider, which moves from stop to stop.
 * @param {Widget[]} controls
 * @param {Recording} recording
 * @returns {Widget[]}
 */
function recordedControls(controls, { slider, stops }) {
  const widget = controls.find(({ key }) => key === slider);
  if (widget?.kind !== "slider") return [];
  const noneLabel = stops.includes(null) ? widget.none_label : null;
  return [{ ...widget, stops, folded: false, none_label: noneLabel }];
}

/** @implements {Transport} */
export class Replay {
  /** @type {{recording: Recording, frames: Promise<View[]>} | null} */
  #unpacked = null;
  #channel;
  #recording;
  #written;

  /**
   * @param {Pick<Channel, "receive">} channel
   * @param {() => Recording | null} recording Of the slide on show, if it has a scene.
   * @param {object} written
   * @param {Record<string, Rich>} written.typeset The slides' texts, as the server has set them.
   * @param {Record<string, string | undefined>} written.tables
   */
  constructor(channel, recording, written) {
    this.#channel = channel;
    this.#recording = recording;
    this.#written = written;
  }

  /** @param {string} text */
  async send(text) {
    /** @type {Request} */
    const { id, scene, reveal = false } = JSON.parse(text);
    if (!scene) return;
    const recording = this.#recording();
    const parts = await (recording ? this.#recorded(recording, scene, reveal) : {});
    const names = /** @type {(keyof Parts)[]} */ (Object.keys(parts));
    this.#channel.receive({ id: id ?? null, names, changed: parts });
  }

  /**
   * @param {Recording} recording
   * @param {Scene} scene
   * @param {boolean} reveal
   * @returns {Promise<Parts>}
   */
  async #recorded(recording, scene, reveal) {
    if (this.#unpacked?.recording !== recording)
      this.#unpacked = { recording, frames: unpackedFrames(recording.frames) };
    const frames = await this.#unpacked.frames;
    const frame = frames[frameIndex(recording, scene, reveal)];
    return {
      ...withMarks(frame, ({ layer }) => !scene.hidden.includes(layer)),
      controls: recordedControls(frame.controls, recording),
      remedies: [],
      scene: reveal && recording.after ? recording.after : undefined,
    };
  }

  /**
   * @param {string} service
   * @param {string | Blob} body
   * @returns {Promise<object>}
   */
  async call(service, body) {
    const { typeset, tables } = this.#written;
    if (service === "typeset") return { typeset };
    const file = service === "example-table" && tables[JSON.parse(String(body)).name];
    return file ? { file } : { error: "A recording does not have this." };
  }

  abandon() {}

  close() {}
}

/**
 * @param {(number | null)[]} stops
 * @param {number | null} value
 */
function nearestStop(stops, value) {
  /** @param {number | null} stop */
  function distanceTo(stop) {
    if (stop === value) return 0;
    return stop === null || value === null ? Infinity : Math.abs(stop - value);
  }
  return stops.reduce((best, stop) => (distanceTo(stop) < distanceTo(best) ? stop : best));
}

/**
 * The scene nearest to a wanted one that a recording has an answer to.
 * @param {Scene} wanted
 * @param {object} slide
 * @param {Recording} slide.recording
 * @param {Scene} slide.start The scene that it opens with.
 * @param {Scene} slide.shown The scene that is on the board.
 * @param {(panel: string) => boolean} slide.isInSpace Only the server can zoom a 3D panel.
 * @returns {{scene: Scene, refused: boolean}} `refused` says that the wanted problem has no answer.
 */
export function nearestRecorded(wanted, { recording, start, shown, isInSpace }) {
  const { slider, stops, after } = recording;
  const zooms = Object.fromEntries([
    ...Object.entries(wanted.zooms ?? {}).filter(([panel]) => !isInSpace(panel)),
    ...Object.entries(start.zooms ?? {}).filter(([panel]) => isInSpace(panel)),
  ]);
  const seen = { ...shown, hidden: wanted.hidden, camera: wanted.camera, zooms };
  if (sameProblem(wanted, shown) || (after && sameProblem(wanted, after)))
    return { scene: { ...seen, ...problemOf(wanted) }, refused: false };
  if (!slider || valueIn(wanted, slider) === valueIn(shown, slider))
    return { scene: seen, refused: true };
  const stop = nearestStop(stops, valueIn(wanted, slider));
  const settings = withSetting(start.settings, slider.split("."), stop) ?? start.settings;
  return { scene: { ...seen, ...problemOf(start), settings }, refused: false };
}
