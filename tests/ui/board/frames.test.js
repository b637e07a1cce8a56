/** The frames of a gesture: when they leave, which are brief, and what their answers settle. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { Answer } from "../../../ui/board/server/answer.js";
import { Channel } from "../../../ui/board/server/channel.js";
import { Following } from "../../../ui/board/server/following.js";

/** A channel on a clock of the test's own, whose server answers when it is told to. */
function connected(context) {
  context.mock.timers.enable({ apis: ["setTimeout", "Date"], now: 1000 });
  context.mock.method(performance, "now", () => Date.now());
  const line = { sent: [], answers: [], next: { quick: true } };
  const transport = { send: (text) => line.sent.push(JSON.parse(text).id) };
  const channel = new Channel(() => transport, {
    limits: { waitSeconds: 60 },
    request: () => ({ ...line.next }),
    answered: (parts, { id }) => line.answers.push([id, parts]),
  });
  const answer = (id, tookMs, changed = {}, names = Object.keys(changed)) =>
    channel.receive({ id, names, changed, tookMs });
  const moveFor = (ms) => {
    for (let now = 0; now < ms; now++) {
      channel.ask();
      context.mock.timers.tick(1);
    }
  };
  return { line, channel, answer, moveFor };
}

test("frames overlap, a display frame apart, and an answer settles those before it", (context) => {
  const { line, channel, answer, moveFor } = connected(context);
  moveFor(50);
  assert.deepEqual(line.sent, [1]);
  answer(1, 5);
  moveFor(20);
  assert.deepEqual(line.sent, [1, 2, 3]);
  moveFor(200);
  assert.deepEqual(line.sent, [1, 2, 3, 4, 5]);
  answer(4, 5);
  answer(3, 5);
  assert.deepEqual(
    line.answers.map(([id]) => id),
    [1, 4],
  );
  assert.deepEqual(
    channel.inFlight.map(({ id }) => id),
    [5],
  );
});

for (const [what, next, tookMs] of [
  ["a slow server", { quick: true }, 300],
  ["a way that takes one request at a time", { quick: true }, undefined],
  ["a request at rest", {}, 5],
  ["an action in a gesture", { quick: true, action: "best" }, 5],
])
  test(`nothing overlaps with ${what}`, (context) => {
    const { line, answer, moveFor } = connected(context);
    line.next = next;
    moveFor(1);
    answer(1, tookMs);
    moveFor(1000);
    assert.deepEqual(line.sent, [1, 2]);
  });

test("a part that a partial reply leaves out need not be sent again", (context) => {
  const { line, answer, moveFor } = connected(context);
  const replies = [
    [{ status: "solved", controls: ["C"] }],
    [{ partial: true }, ["status", "partial"]],
    [{}, ["status", "controls"]],
  ];
  for (const [index, reply] of replies.entries()) {
    moveFor(20);
    answer(index + 1, undefined, ...reply);
  }
  assert.deepEqual(line.answers[1][1], { status: "solved", partial: true });
  assert.deepEqual(line.answers[2][1], { status: "solved", controls: ["C"] });
});

test("a message waits with the side panels, unless there are none or the status changes", () => {
  const messageAfter = (panels, status) => {
    const answer = new Answer({});
    answer.take({ panels, status: "solved", message: "old" });
    answer.take({ partial: true, "panel:plane": {}, status, message: "new" });
    answer.stage();
    return answer.parts.message;
  };
  assert.equal(messageAfter(["plane", "space"], "solved"), "old");
  assert.equal(messageAfter(["plane", "space"], "overlap"), "new");
  assert.equal(messageAfter(["plane"], "solved"), "new");
});

test("every fourth frame is whole, and so is one that follows a pause", () => {
  const following = new Following({}, () => {});
  const briefs = (...moves) => moves.map((moved) => following.nextIsBrief("point", moved));
  assert.deepEqual(briefs(true, true, true, true), [true, true, true, false]);
  assert.deepEqual(briefs(true, false), [true, false]);
  assert.equal(following.nextIsBrief(null, true), false);
});

test("faded side panels leave more frames to the planes", () => {
  const following = new Following({ sideIsLate: true }, () => {});
  const briefs = Array.from({ length: 12 }, () => following.nextIsBrief("point", true));
  assert.equal(briefs.indexOf(false), 9);
});

test("a slider that changes no plane gets whole frames, until it is released", () => {
  const following = new Following({}, () => {});
  const plane = {};
  following.hear({ "panel:plane": plane, "panel:space": {} }, true);
  following.hear({ "panel:plane": plane, partial: true }, true);
  following.hear({ "panel:plane": plane, "panel:space": {} }, true);
  const briefs = ["setting", null, "setting"].map((held) => following.nextIsBrief(held, true));
  assert.deepEqual(briefs, [false, false, true]);
});

test("side panels that stay behind fade, until they have caught up for good", (context) => {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const answer = { sideIsLate: false };
  const following = new Following(answer, () => {});
  const after = (parts, isNewest, ms) => {
    following.hear(parts, isNewest);
    context.mock.timers.tick(ms);
    return answer.sideIsLate;
  };
  assert.equal(after({ partial: true }, false, 50), false);
  assert.equal(after({}, false, 500), false);
  assert.equal(after({ partial: true }, false, 500), true);
  assert.equal(after({}, false, 0), true);
  assert.equal(after({}, true, 500), false);
});
