/** What the tests of the drawing modules share. */

import assert from "node:assert/strict";

const style = (own) => ({ colour: "ink", width: 0, dash: [], opacity: 1, radius: 5, ...own });

export const LOOK = {
  theme: {
    styles: {
      points: style(),
      line: style({ width: 2 }),
      band: style(),
      dashes: style({ width: 1, dash: [110, 55] }),
    },
    faint: 0.4,
  },
  palette: { ink: "#000000", 1: "#0000ff" },
  zoom: 1,
};

export const mark = (kind, look, at, more = {}) => ({
  kind,
  look,
  at,
  layer: look,
  of: null,
  ...more,
});

/** Numbers, or lists of them to any depth. */
export function assertClose(actual, expected, tolerance = 1e-9) {
  const message = `${JSON.stringify(actual)} is not ${JSON.stringify(expected)}`;
  const compare = (one, other) => {
    if (!Array.isArray(other)) {
      assert.ok(Math.abs(one - other) <= tolerance, message);
      return;
    }
    assert.equal(one.length, other.length, message);
    other.forEach((each, index) => compare(one[index], each));
  };
  compare(actual, expected);
}
