/** The choice among the languages that a wording can have. */

import { menu } from "./dialog.js";

/** @import { Attributes } from "../common/dom.js" */
/** @import { Limits } from "../server/cards.js" */

/** @param {Limits} limits @param {Attributes} [attributes] */
export const languageMenu = ({ languages }, attributes) =>
  menu(
    Object.entries(languages).map(([code, name]) => [
      code,
      code === "en" ? name : `${name} (model-translated)`,
    ]),
    attributes,
  );
