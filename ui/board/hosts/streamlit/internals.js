/**
 * All that the browser's side knows of Streamlit beyond its public interface, each with its reason.
 * tests/browser/test_streamlit_internals.py fails if one of these no longer holds.
 */

const RECONNECTING = "[data-test-connection-state]:not([data-test-connection-state=CONNECTED])";
const POLL_MS = 200;
const MOST_POLLS = 150;

/**
 * Each run of a Streamlit page pushes that page's address, and no setting stops it. A run that is
 * under way at Back or Forward would thus wipe out the way forward. So from then on the address
 * holds, until the user follows a link.
 */
export function refuseStaleAddresses() {
  let holds = false;
  addEventListener("popstate", () => (holds = true), true);
  /** @param {Event} event */
  const releaseAtLink = ({ target }) => {
    if (target instanceof Element && target.closest("a[href]")) holds = false;
  };
  addEventListener("click", releaseAtLink, true);
  const push = history.pushState.bind(history);
  history.pushState = (state, title, url) => {
    if (!holds) push(state, title, url);
  };
}

/** An address of our own, which `refuseStaleAddresses` does not hold back. @param {URL} address */
export function pushAddress(address) {
  History.prototype.pushState.call(history, null, "", address);
}

/**
 * Open another page as Forward does it. `st.switch_page` would wipe the slide from the address that
 * is left, so that Back could not return to it. Streamlit drops what it is told while it is
 * reconnecting, and shows that state only in an attribute, so that is waited out.
 * @param {URL} address
 */
export function switchPage(address, pollsLeft = MOST_POLLS) {
  if (document.querySelector(RECONNECTING)) {
    if (pollsLeft) setTimeout(() => switchPage(address, pollsLeft - 1), POLL_MS);
    return;
  }
  pushAddress(address);
  dispatchEvent(new PopStateEvent("popstate"));
}

/**
 * Streamlit has no way for a component to take the whole screen. While the board does, the page
 * under it must not take the focus. Nor may Streamlit's own dialog on a lost connection block the
 * board, as it blocks all but what is marked as a top layer for its library, React Aria.
 * @param {HTMLElement} cover
 * @param {boolean} covers
 */
export function coverPage(cover, covers) {
  cover.toggleAttribute("data-react-aria-top-layer", covers);
  document.getElementById("root")?.toggleAttribute("inert", covers);
}
