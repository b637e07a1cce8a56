/** The page's address: a link's scene, the slide or step, and presentation mode. */

const query = () => new URLSearchParams(location.search);

/** Whatever a proxy puts before the lesson's name, which the server cannot know. */
export const base = new URL(location.pathname.replace(/[^/]+\/?$/, ""), location.href);

/** A frame on someone's page has work of its own. One in which a host shows the whole app has not. */
const embedded =
  window !== top && (!frameElement || query().has("scene") || query().has("present"));
export const presentsInFrame = embedded && query().get("present") === "1";
export const storageSpace = embedded ? `${location.pathname}?${query().get("scene") ?? ""}` : "";

/** @param {string} lesson */
export const addressIsOf = (lesson) => location.pathname.replace(/\/$/, "").endsWith(`/${lesson}`);

/** @param {string} lesson */
export function readAddress(lesson) {
  const given = new URLSearchParams(addressIsOf(lesson) ? location.search : "");
  /** @param {string} name */
  const place = (name) => Number(given.get(name)) - 1;
  return {
    link: given.get("scene"),
    lecture: given.get("lecture"),
    present: given.get("present") === "1",
    step: place("step"),
    slide: place("slide"),
  };
}

/**
 * So that a reload comes back to the same place.
 * @param {object} place
 * @param {boolean} place.keepsLink A link stays until its scene is changed.
 * @param {string | null} place.lecture The server's name for the slide's lecture, unless that is the user's own.
 * @param {boolean} place.present
 * @param {number | null} place.step Counted from 0, as is the slide.
 * @param {number | null} place.slide
 */
export function writeAddress({ keepsLink, lecture, present, step, slide }) {
  const url = new URL(location.href);
  const wanted = {
    scene: keepsLink || embedded ? url.searchParams.get("scene") : null,
    lecture,
    present: present ? 1 : null,
    step: step === null ? null : step + 1,
    slide: slide === null ? null : slide + 1,
  };
  for (const [name, value] of Object.entries(wanted)) {
    if (value) url.searchParams.set(name, String(value));
    else url.searchParams.delete(name);
  }
  if (url.href !== location.href) history.replaceState(history.state, "", url);
}
