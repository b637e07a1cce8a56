/** The page's address, behind a proxy that adds a base path. */

import assert from "node:assert/strict";
import { test } from "node:test";

const PAGE = "https://school.example/course/svr";
const visit = (address) => (globalThis.location = new URL(address));

// The module reads the page as it loads.
visit(PAGE);
globalThis.window = globalThis.top = globalThis;
globalThis.history = { replaceState: (state, title, address) => visit(address) };
const { base, readAddress, writeAddress } =
  await import("../../../ui/board/hosts/streamlit/address.js");

test("the base is what stands before the lesson", () => {
  assert.equal(base.href, "https://school.example/course/");
});

test("steps count from 1 in the address, which speaks only of its own lesson", () => {
  visit(`${PAGE}?scene=abc&step=3&present=1`);
  const place = { link: "abc", lecture: null, present: true, step: 2, slide: -1 };
  assert.deepEqual(readAddress("svr"), place);
  assert.equal(readAddress("kernel-svr").link, null);
});

test("a link stays until its scene is changed, and other fields stay for good", () => {
  visit(`${PAGE}?scene=abc&from=mail`);
  writeAddress({ keepsLink: true, step: 0, slide: null });
  assert.equal(location.search, "?scene=abc&from=mail&step=1");
  writeAddress({ keepsLink: false, step: null, slide: 4 });
  assert.equal(location.search, "?from=mail&slide=5");
});
