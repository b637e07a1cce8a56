import assert from "node:assert/strict";
import { test } from "node:test";

import { readReplies } from "../../../ui/board/hosts/streamlit/replies.js";

async function read(text, size) {
  const bytes = new TextEncoder().encode(text);
  const body = new ReadableStream({
    start(stream) {
      for (let at = 0; at < bytes.length; at += size) stream.enqueue(bytes.slice(at, at + size));
      stream.close();
    },
  });
  const replies = [];
  const complete = await readReplies(new Response(body), (reply) => replies.push(reply));
  return { complete, replies };
}

test("replies are whole wherever the network cuts them", async () => {
  for (const size of [1, 5, 100])
    assert.deepEqual(await read('{"progress":0.5}\n{"file":"ξ"}\n', size), {
      complete: true,
      replies: [{ progress: 0.5 }, { file: "ξ" }],
    });
});

test("a stream that breaks off in a line is not complete", async () => {
  assert.deepEqual(await read('{"progress":0.5}\n{"fi', 5), {
    complete: false,
    replies: [{ progress: 0.5 }],
  });
});
