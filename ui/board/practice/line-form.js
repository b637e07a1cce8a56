/** A line is answered by two grips that snap to half units, or by its equation. */

/** @import { Mark, Pair, Ranges } from "../server/wire.js" */
/** @import { Form, FormNeeds } from "./forms.js" */

import { element } from "../common/dom.js";
import { sameJson } from "../common/json.js";
import { clamp, pair } from "../common/vectors.js";
import { mathsBox, mathsKeys } from "./typing.js";

/** @type {Record<string, Pair | undefined>} */
const STEPS = {
  ArrowLeft: [-0.5, 0],
  ArrowRight: [0.5, 0],
  ArrowDown: [0, -0.5],
  ArrowUp: [0, 0.5],
};
const HOW = "Drag the two green grips, or move them with the arrow keys.";
/** So many times the step between the grips reaches across any picture. */
const REACH = 40;

/** @type {(place: Pair, window: Ranges) => Pair} */
const snapped = (place, window) =>
  pair((axis) => {
    const [low, high] = window.slice(2 * axis);
    return clamp(Math.round(2 * place[axis]), Math.ceil(2 * low), Math.floor(2 * high)) / 2 + 0;
  });

/** @type {(grips: Pair[]) => Mark} */
function lineThrough([from, to]) {
  const at = [-REACH, REACH].flatMap((k) =>
    pair((axis) => from[axis] + k * (to[axis] - from[axis])),
  );
  const paint = /** @type {const} */ ({ layer: "grips", look: "second", of: null });
  return { kind: "path", ...paint, at, arrow: false, bothEnds: false };
}

/** @param {Mark} mark */
const isOfAttempt = ({ layer }) => layer.startsWith("your-") || layer === "broken";

/**
 * @param {string} example
 * @param {FormNeeds} needs
 * @returns {Form}
 */
export function lineForm(example, { page, draft, figure, changed, judged }) {
  const { window } = page.picture;
  const [left, right, bottom] = window;
  const opening = [left + 1.5, right - 1.5].map((x) => snapped([x, bottom + 0.5], window));
  let grips = draft.grips ?? opening;
  const where = element("span", { "aria-live": "polite" });
  const box = mathsBox(draft.equation, { placeholder: `such as ${example}`, input: () => tell() });
  // Grips that were never moved are no answer.
  const value = () => ({ ...(grips !== opening && { grips }), equation: box.value });

  function describe() {
    const [first, second] = grips.map((grip) => `(${grip.join(",\u00a0").replaceAll("-", "−")})`);
    const through = `Your line goes through ${first} and ${second}.`;
    where.textContent = box.value.trim() ? "Your equation will be checked." : through;
  }

  function tell() {
    describe();
    changed(value());
  }

  /** @type {(index: number, place: Pair) => void} */
  function move(index, place) {
    const to = snapped(place, window);
    if (grips.some((grip) => sameJson(grip, to))) return;
    grips = grips.with(index, to);
    box.value = "";
    tell();
  }

  const buttons = ["First", "Second"].map((name, index) => {
    /** @type {HTMLButtonElement} */
    const grip = element("button.kg-grip", {
      type: "button",
      "aria-label": `${name} grip. The arrow keys move it.`,
      // A quick drag would count as a flick, and the browser would drop the tap that follows it.
      touchstart: (event) => event.preventDefault(),
      pointerdown: ({ pointerId }) => grip.setPointerCapture(pointerId),
      pointermove: (event) => {
        if (grip.hasPointerCapture(event.pointerId)) move(index, figure.placeOf(event));
      },
      keydown: (event) => {
        if (event.key === "Enter") box.form?.requestSubmit();
        const step = STEPS[event.key];
        if (!step || event.altKey || event.metaKey) return;
        event.preventDefault();
        move(
          index,
          pair((axis) => grips[index][axis] + step[axis]),
        );
      },
    });
    return grip;
  });
  describe();

  /** @param {Mark[]} marks */
  function withLine(marks) {
    if (sameJson(value(), judged())) return marks;
    return [
      ...marks.filter((mark) => !isOfAttempt(mark)),
      ...(box.value.trim() ? [] : [lineThrough(grips)]),
    ];
  }
  return {
    parts: [
      element("p.kg-how", {}, `${HOW} `, where),
      element(
        "div.kg-blanks",
        {},
        element("label.kg-equation-box", {}, "Or type its equation", box),
      ),
      mathsKeys([box], ["−", "/", "="]),
    ],
    overlay: { buttons, places: () => grips, marks: withLine },
    first: buttons[0],
    value,
  };
}
