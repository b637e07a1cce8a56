/** The time that slow work still needs. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { Pace } from "../../../ui/board/text/pace.js";

test("the time left follows the pace so far, and starts afresh with other work", () => {
  const pace = new Pace();
  const at = (seconds, progress) => {
    pace.follow(progress, seconds);
    return pace.timeLeft;
  };
  assert.equal(at(0, 0), "");
  assert.equal(at(1, 0.01), "");
  assert.equal(at(4, 0.02), "about 3 min left");
  assert.equal(at(10, 0.25), "about 30 s left");
  assert.equal(at(20, 0.9), "");
  assert.equal(at(30, 0.1), "");
  assert.equal(at(40, 0.4), "about 20 s left");
});
