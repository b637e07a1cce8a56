/** Plain requests to the server, which need no socket. */

/** @import { CallOptions } from "../../server/channel.js" */

import { readReplies } from "./replies.js";

const NO_CONNECTION = "No connection to the server. Your work is kept: try again in a moment.";
const TOO_LARGE = 413;
const PROXY_LIMIT = "This is larger than a proxy on the way to the server lets through.";

/**
 * @param {string} address
 * @param {string | Blob} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<Response | null>} Null if the server cannot be reached.
 */
export function post(address, body, signal) {
  const headers = { "Content-Type": "application/octet-stream" };
  return fetch(address, { method: "POST", headers, body, signal }).catch(() => null);
}

/**
 * @param {string} address
 * @param {string | Blob} body
 * @param {CallOptions} [options]
 * @returns {Promise<{error?: string}>} The service's result, or an `error`. It never fails.
 */
export async function callService(address, body, { signal, onProgress } = {}) {
  const response = await post(address, body, signal);
  if (response?.status === TOO_LARGE) return { error: PROXY_LIMIT };
  /** @type {object} */
  let result = { error: NO_CONNECTION };
  /** @param {{progress?: number}} reply */
  const receive = (reply) => {
    if (reply.progress === undefined) result = reply;
    else onProgress?.(reply.progress);
  };
  await readReplies(response, receive);
  return result;
}
