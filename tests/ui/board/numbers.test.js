/** Numbers as they are shown, and as people type them. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { boundedNumber, formatNumber, typedNumber } from "../../../ui/board/common/numbers.js";

test("a number is shown to four digits, and with an exponent only if it is tiny or huge", () => {
  const shown = [-2 / 3, 0, 123456, 1e6, -1.5e-5, null].map((value) => formatNumber(value));
  assert.deepEqual(shown, ["−0.6667", "0", "123500", "1e6", "−1.5e−5", "none"]);
});

test("a number may be typed in many ways", () => {
  const typed = ["0,5", "1e−3", "1/8", "(5)", "25 %", "1.234,5"].map((text) => typedNumber(text));
  assert.deepEqual(typed, [0.5, 0.001, 0.125, -5, 0.25, 1234.5]);
});

test("what is refused is told why", () => {
  assert.throws(() => typedNumber("1,234"), /may be 1234 or 1.234/);
  assert.throws(() => typedNumber("1/0"), /is not a number/);
  assert.throws(
    () => boundedNumber("2.5", "Size", [1, 9], true),
    /Size must be a whole number from 1 to 9\./,
  );
  assert.equal(boundedNumber("9", "Size", [1, 9], true), 9);
});
