/** The Practise page in Streamlit. Its address names the kind and the problem. */

/** @import { Kind, Page, Progress } from "../../practice/types.js" */
/** @import { Theme } from "../../server/wire.js" */

import boardStyle from "../../board.css";
import { element } from "../../common/dom.js";
import practiceStyle from "../../practice/practice.css";
import { Practice } from "../../practice/practice.js";
import workedStyle from "../../text/worked.css";
import { addressIsOf, base, storageSpace } from "./address.js";
import { callService } from "./calls.js";
import { pushAddress, switchPage } from "./internals.js";
import { StoredMap } from "./storage.js";

/**
 * ui/site/board_mount.py writes the data.
 * @typedef {object} Component
 * @property {HTMLElement} parentElement
 * @property {{theme: Theme, kinds: Kind[], lastProblem: number}} data
 */

const PAGE = "practise";
const WAIT_MS = 60_000;
const NOT_STORED = "This browser cannot store your progress. It lasts until the page is closed.";
const NO_SUCH_PROBLEM = "This address names no problem, so here is another.";

/** @type {Practice} */
let practice;
/** @type {Component} */
let component;

// First, so that these copies never overrule the sheets that a lesson's board adds to them.
document.head.prepend(element("style", {}, boardStyle, workedStyle, practiceStyle));

const storage = await StoredMap.open(
  storageSpace,
  (trouble) => practice.notices.set("storage", trouble && NOT_STORED),
  () => location.reload(),
);

/** @type {(progress: Progress, chosen: boolean) => void} */
function showInAddress({ kind, problem }, chosen) {
  if (!addressIsOf(PAGE)) return;
  const url = new URL(location.href);
  url.searchParams.set("kind", kind);
  url.searchParams.set("problem", String(problem));
  if (url.href === location.href) return;
  if (chosen) pushAddress(url);
  else history.replaceState(history.state, "", url);
  if (chosen) practice.notices.set("address");
}

function openAddress() {
  const { kinds, lastProblem } = component.data;
  const given = new URLSearchParams(addressIsOf(PAGE) ? location.search : "");
  const kind = kinds.find(({ name }) => name === given.get("kind"))?.name;
  const number = Number(given.get("problem"));
  const problem =
    Number.isInteger(number) && number > 0 && number <= lastProblem ? number : undefined;
  const isWrong = (given.has("kind") && !kind) || (given.has("problem") && !problem);
  practice.notices.set("address", isWrong ? NO_SUCH_PROBLEM : undefined);
  practice.open(kind, problem);
}

function create() {
  const address = new URL("kg-call/practice", base).href;
  practice = new Practice(component.parentElement, component.data, {
    ask: (request) =>
      /** @type {Promise<Page | {error: string}>} */ (
        callService(address, JSON.stringify(request), { signal: AbortSignal.timeout(WAIT_MS) })
      ),
    storage,
    goTo: (lesson) => switchPage(new URL(lesson, base)),
    opened: showInAddress,
  });
  addEventListener("popstate", () => {
    if (addressIsOf(PAGE) && practice.root.isConnected) openAddress();
  });
  addEventListener("pageshow", ({ persisted }) => persisted && storage.load());
}

/** Called on every run of the page. @param {Component} next */
export default function mount(next) {
  const moved = next.parentElement !== component?.parentElement;
  component = next;
  if (!moved) return;
  if (practice) practice.attach(next.parentElement);
  else create();
  openAddress();
}
