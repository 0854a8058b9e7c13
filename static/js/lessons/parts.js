// A stop may show only some parts of its scene, so that its subject is the largest thing on the screen.

import { withGrids } from "../model/figures.js";
import { stagedBeat } from "./stops.js";

/** @import { State } from "../core/state.js" */
/** @import { Figure, Group } from "../model/figures.js" */
/** @import { Showing } from "../model/showing.js" */
/** @import { Sheet } from "../types.js" */
/** @import { Beat } from "./stops.js" */

/** @typedef {Group<State>["children"][number]} Child */

const PANEL_PARTS = ["panel", "row", "sum", "activation"];

/** @param {Figure<State>} figure */
export const partOf = (figure) => (figure.type === "own" ? figure.look?.part : "part" in figure && figure.part) || "";

/** @param {Child} figure */
const isSign = (figure) => figure && figure.type === "text" && figure.kind?.includes("operator");

/**
 * @param {Figure<State>} figure
 * @param {number} times
 * @returns {Figure<State>}
 */
function grown(figure, times) {
  if (figure.type === "group") return withGrids(figure, (grid) => ({ ...grid, scale: (grid.scale ?? 1) * times }));
  return figure.type === "grid" ? { ...figure, scale: (figure.scale ?? 1) * times } : figure;
}

/**
 * Whatever is left out keeps its place, so that the rest need not be built again when it arrives.
 * @param {Group<State>} group
 * @param {Beat} beat
 * @returns {Group<State>}
 */
function pruned(group, beat) {
  const { show = [], spot, grow = 1 } = beat;
  /** @param {Child} figure */
  const kept = (figure) => {
    if (!figure) return figure;
    if (show.includes(partOf(figure))) return partOf(figure) === spot ? grown(figure, grow) : figure;
    if (figure.type !== "group") return false;
    const inner = pruned(figure, beat);
    return inner.children.some(Boolean) && inner;
  };
  const children = group.children.map(kept);
  const joinsTwo = (/** @type {number} */ place) => children[place - 1] && children[place + 1];
  return {
    ...group,
    children: group.children.map((child, place) => (isSign(child) && joinsTwo(place) ? child : children[place])),
  };
}

/**
 * @param {Sheet} sheet
 * @param {string[]} parts
 * @returns {Sheet | undefined}
 */
function prunedSheet(sheet, parts) {
  if (parts.includes("panel")) return sheet;
  const [, hasRow, hasSum, hasActivation] = PANEL_PARTS.map((part) => parts.includes(part));
  if (!hasRow && !hasSum && !hasActivation) return undefined;
  return {
    ...sheet,
    key: [sheet.key, hasRow, hasSum, hasActivation].join(),
    strip: hasRow ? sheet.strip : undefined,
    activation: hasActivation ? sheet.activation : undefined,
    ...(!hasSum && { title: "", note: "", lines: () => [] }),
  };
}

/**
 * Which of the desk's three areas holds a stop's subject.
 * @param {Beat} beat
 */
export function areaOf({ spot, show }) {
  const subject = spot ?? show?.[0] ?? "";
  return PANEL_PARTS.includes(subject) ? "panel" : subject === "code" ? "code" : "board";
}

/**
 * @param {Showing} showing
 * @returns {Showing}
 */
export function asTaught(showing) {
  const beat = stagedBeat(showing.state);
  if (!beat) return showing;
  // A phone's brief sum lacks some of the panel's parts.
  const state = areaOf(beat) === "panel" ? { ...showing.state, unfolded: true } : showing.state;
  if (!beat.show) return { ...showing, state };
  const { board, sheet } = showing.frame;
  const frame = {
    ...showing.frame,
    board: pruned(board, beat),
    sheet: sheet && prunedSheet(sheet, beat.show),
    arrangements: ["parts-across", "parts-down"],
    onPhone: ["phone parts-across", "phone parts-down"],
  };
  return { ...showing, state, frame };
}
