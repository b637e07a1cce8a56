/** The user's lecture in the storage. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { Lecture } from "../../../ui/board/state/lecture.js";
import { Workspace } from "../../../ui/board/state/workspace.js";

const LIMITS = { fileBytes: 2 ** 20, slides: 3, slideText: 10 };
const scenesOf = ({ slides }) => slides.map(({ scene }) => scene).join("");

function lectureOf(scenes) {
  const storage = new Map();
  const lecture = new Lecture({ storage, workspace: new Workspace(storage), limits: LIMITS });
  for (const scene of scenes) lecture.add(scene);
  return lecture;
}

test("a removed slide comes back in its place", () => {
  const lecture = lectureOf("abc");
  lecture.remove(lecture.slides[1]);
  assert.equal(scenesOf(lecture), "ac");
  lecture.bringBack();
  assert.equal(scenesOf(lecture), "abc");
});

test("a full lecture refuses another slide", () => {
  assert.throws(() => lectureOf("abcd"), /up to 3 slides and 1 MB/);
});

test("files drop no lecture, and the one that only this browser has comes back first", () => {
  const lecture = lectureOf("ab");
  for (const scene of "xyxyz") lecture.open([{ scene }]);
  const round = Array.from({ length: 4 }, () => {
    lecture.swapWithEarlier();
    return scenesOf(lecture);
  });
  assert.deepEqual(round, ["ab", "x", "y", "z"]);
});

test("a file's lecture that has only lost a slide is kept so", () => {
  const lecture = lectureOf("ab");
  lecture.open([{ scene: "x" }, { scene: "y" }]);
  lecture.remove(lecture.slides[0]);
  lecture.open([{ scene: "x" }, { scene: "y" }]);
  lecture.swapWithEarlier();
  lecture.swapWithEarlier();
  assert.equal(scenesOf(lecture), "y");
});
