/** The page's address: a link's scene, the slide or step, and presentation mode. */

const query = () => new URLSearchParams(location.search);

/** Whatever a proxy puts before the lesson's name, which the server cannot know. */
export const base = new URL(location.pathname.replace(/[^/]+\/?$/, ""), location.href);

/** A frame on someone's page has work of its own. One in which a host shows the whole app has not. */
const embedded =
  window !== top && (!frameElement || query().has("scene") || query().has("present"));
export const presentsInFrame = embedded && query().get("present") === "1";
export const storageSpace = embedded ? `${location.pathname}?${query().get("scene") ?? ""}` : "";

export const addressIsOf = (lesson) => location.pathname.replace(/\/$/, "").endsWith(`/${lesson}`);

/**
 * Each run of a Streamlit page pushes that page's address. A run that is under way at Back or Forward would
 * thus wipe out the way forward. So from then on the address holds, until the user follows a link.
 */
export function refuseStaleAddresses() {
  let holds = false;
  addEventListener("popstate", () => (holds = true), true);
  addEventListener("click", ({ target }) => target.closest("a[href]") && (holds = false), true);
  const push = history.pushState.bind(history);
  history.pushState = (state, title, url) => {
    if (!holds) push(state, title, url);
  };
}

export function readAddress(lesson) {
  const given = new URLSearchParams(addressIsOf(lesson) ? location.search : "");
  const place = (name) => Number(given.get(name)) - 1;
  return {
    link: given.get("scene"),
    ofClass: given.has("lecture"),
    present: given.get("present") === "1",
    step: place("step"),
    slide: place("slide"),
  };
}

/** So that a reload comes back to the same place. A link stays until its scene is changed. */
export function writeAddress({ card, work, tour, presenting }) {
  if (!addressIsOf(card.name) || tour.awaitedLesson) return;
  const url = new URL(location.href);
  const number = (kind) => tour.kind === kind && tour.index + 1;
  const scene = (work.untouched || embedded) && url.searchParams.get("scene");
  for (const [name, value] of Object.entries({
    scene,
    lecture: number("lecture") && tour.others && 1,
    present: presenting.on && 1,
    step: number("guide"),
    slide: number("lecture"),
  })) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  if (url.href !== location.href) history.replaceState(history.state, "", url);
}

/** As Forward does it. Streamlit's own switch would wipe the slide from the address that is left. */
export function goTo(lesson) {
  History.prototype.pushState.call(history, null, "", new URL(lesson, base));
  dispatchEvent(new PopStateEvent("popstate"));
}
