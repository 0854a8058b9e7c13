// A stop may show only some parts of its scene, so that its subject is the largest thing on the screen.

import { speakingBeat } from "./stops.js";

/** @import { State } from "../core/state.js" */
/** @import { Figure, Group } from "../model/figures.js" */
/** @import { Showing } from "../model/showing.js" */

const PANEL_PARTS = ["panel", "row", "sum", "activation"];

/**
 * Whatever is left out keeps its place, so that the rest need not be built again when it arrives.
 * @param {Group<State>} group
 * @param {string[]} parts
 * @returns {Group<State>}
 */
function pruned(group, parts) {
  /** @param {Figure<State> | false | null | undefined} figure */
  const kept = (figure) => {
    if (!figure || ("part" in figure && parts.includes(figure.part ?? ""))) return figure;
    if (figure.type !== "group") return false;
    const inner = pruned(figure, parts);
    return inner.children.some(Boolean) && inner;
  };
  const children = group.children.map(kept);
  const joinsTwo = (/** @type {number} */ place) => children[place - 1] && children[place + 1];
  const isSign = (/** @type {Group<State>["children"][number]} */ figure) =>
    figure && figure.type === "text" && !figure.part;
  return {
    ...group,
    children: group.children.map((child, place) => (isSign(child) && joinsTwo(place) ? child : children[place])),
  };
}

/**
 * @param {Showing} showing
 * @returns {Showing}
 */
export function asTaught(showing) {
  const parts = speakingBeat(showing.state)?.show;
  if (!parts) return showing;
  const { board, sheet } = showing.frame;
  const frame = {
    ...showing.frame,
    board: pruned(board, parts),
    sheet: PANEL_PARTS.some((part) => parts.includes(part)) ? sheet : undefined,
    arrangements: ["parts-across", "parts-down"],
    onPhone: ["phone parts-across", "phone parts-down"],
  };
  return { ...showing, frame };
}
