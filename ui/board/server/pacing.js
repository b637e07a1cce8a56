/** When the next request may leave. */

/** @import { Request } from "./wire.js" */

// Just under a display's frame. More answers than that would never be seen.
const FRAME_MS = 14;
// Enough for each display frame to have an answer over a network that takes 50 ms.
const MOST_IN_FLIGHT = 4;
// If the server is slower than this, a frame would only grow old while it waited there.
const MOST_TOOK_MS = 40;

/**
 * Whether it only asks for a picture in a gesture, so that the server may pass over it.
 * @param {Request | null} request
 */
const isFrame = (request) =>
  Boolean(request?.quick && !request.action && !request.reveal && !request.restore);

/**
 * The least time from the latest request to the next. It is Infinity while that needs an answer first.
 * @param {Request | null} latest
 * @param {Request[]} inFlight
 * @param {number} [tookMs] How long the server had the last request that it answered.
 */
export function waitBeforeAsking(latest, inFlight, tookMs = Infinity) {
  if (!inFlight.length) return isFrame(latest) ? FRAME_MS : 0;
  const overlaps =
    inFlight.length < MOST_IN_FLIGHT && inFlight.every(isFrame) && tookMs <= MOST_TOOK_MS;
  return overlaps ? Math.max(FRAME_MS, tookMs) : Infinity;
}
