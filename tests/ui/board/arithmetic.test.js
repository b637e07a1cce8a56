/** An answer as it is written on paper. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { typedValue } from "../../../ui/board/common/arithmetic.js";

test("fractions and roots are read", () => {
  const values = {
    "2/3": 0.666667,
    "−0,5": -0.5,
    "2√5/5": 0.894427,
    "2 sqrt(5) / 5": 0.894427,
    "2*Sqrt 5/5": 0.894427,
    "\\sqrt{4/5}": 0.894427,
    "-√10/2": -1.581139,
    "1/2√2": 0.353553,
    "(1 + √5)/2": 1.618034,
    "1 - 2*√4": -3,
    "(2)/(3)": 0.666667,
  };
  for (const [text, value] of Object.entries(values))
    assert.ok(Math.abs(typedValue(text) - value) < 1e-6, text);
});

test("anything else is refused", () => {
  for (const text of ["", "√", "√-1", "(2", "2)*3", "√2 3", "√x", "√2/0", "(".repeat(1e5)])
    assert.throws(() => typedValue(text), /is not a number/, text);
});
