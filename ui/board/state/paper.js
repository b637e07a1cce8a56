/** The choices of a scene's `paper`, as switches that are all off at first. */

/** @import { Paper, Scene } from "../server/wire.js" */

/** @type {[option: keyof Paper, label: string][]} */
export const PAPER_SWITCHES = [
  ["squared", "Squared paper"],
  ["numbered", "Number the points"],
  ["coordinates", "Coordinates"],
  ["solution", "Hide the solution"],
];

/** @type {Required<Paper>} */
const USUAL = { squared: false, numbered: false, coordinates: false, solution: true };

/**
 * @param {Scene} scene
 * @param {keyof Paper} option
 */
export const isSwitched = ({ paper }, option) => paper?.[option] === !USUAL[option];

/**
 * The patch that flips one switch. A scene holds only those that are on.
 * @param {Scene} scene
 * @param {keyof Paper} flipped
 * @returns {Pick<Scene, "paper">}
 */
export function withSwitchFlipped(scene, flipped) {
  const on = PAPER_SWITCHES.filter(
    ([option]) => isSwitched(scene, option) !== (option === flipped),
  );
  const paper = Object.fromEntries(on.map(([option]) => [option, !USUAL[option]]));
  return { paper: on.length ? paper : undefined };
}
