/** The board's present look, which follows the theme of the page around it. */

/** @import { Theme } from "../server/wire.js" */

import { element } from "../common/dom.js";
import { sameJson } from "../common/json.js";
import { lookOf, wear } from "../drawing/look.js";

export class Appearance {
  /** It stays in the page, also while the board presents, and inherits the page's colours. */
  probe = element("span.kg-theme-probe");
  #root;
  #theme;

  /**
   * @param {object} needs
   * @param {HTMLElement} needs.root
   * @param {Theme} needs.theme
   * @param {() => void} needs.pageChanged Told when the page has other colours than the look.
   */
  constructor({ root, theme, pageChanged }) {
    this.#root = root;
    this.#theme = theme;
    this.look = lookOf(this.probe, theme);
    const follow = () => {
      if (!sameJson(this.look.palette, lookOf(this.probe, theme).palette)) pageChanged();
    };
    // A page tells no one when its theme changes, but an inherited colour makes a transition. If the
    // page was hidden meanwhile, an animation starts again as it comes back.
    this.probe.addEventListener("transitionend", follow);
    this.probe.addEventListener("animationend", follow);
  }

  /**
   * Take the page's colours as they are now.
   * @param {boolean} presenting
   */
  update(presenting) {
    this.look = lookOf(this.probe, this.#theme, presenting);
    wear(this.#root, this.look);
  }
}
