/** Reading a streamed response of ui/server/live.py, which has one reply in JSON on each line. */

/**
 * Hand each reply to `receive` as soon as it has come.
 * @template Reply
 * @param {Response | null} response
 * @param {(reply: Reply) => void} receive
 * @returns {Promise<boolean>} Whether they all came.
 */
export async function readReplies(response, receive) {
  if (!response?.ok || !response.body) return false;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  let ended = false;
  while (!ended) {
    const piece = await reader.read().catch(() => null);
    if (!piece) return false;
    ended = piece.done;
    // Only the new piece is searched, since a file is one line of many megabytes.
    const lines = (piece.value ?? "").split("\n");
    lines[0] = unfinished + lines[0];
    if (!ended) unfinished = lines.pop() ?? "";
    for (const line of lines.filter(Boolean)) {
      const reply = parsed(line);
      if (!reply) return false;
      receive(reply);
    }
  }
  return true;
}

/** Null for a line that was cut short, or a proxy's own page. @param {string} line */
function parsed(line) {
  try {
    return JSON.parse(line);
  } catch {
    return null;
  }
}
