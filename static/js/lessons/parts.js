// A stop may show only some parts of its scene, so that its subject is the largest thing on the screen.

import { everyFigure } from "../model/figures.js";
import { stagedBeat } from "./stops.js";

/** @import { State } from "../core/state.js" */
/** @import { Figure, Group } from "../model/figures.js" */
/** @import { Showing } from "../model/showing.js" */
/** @import { Sheet } from "../types.js" */
/** @import { Beat } from "./stops.js" */

/** @typedef {Group<State>["children"][number]} Child */

export const PANEL_PIECES = ["row", "sum", "activation"];
const PANEL_PARTS = ["panel", ...PANEL_PIECES];
const UNUSED_NUMBERS = ["notice.needsSide", "notice.needsSides", "network.numbers.unused", "train.ownDigits"];
const ARRANGEMENTS = ["parts-across", "parts-down", "parts-wrapped"];

/** @param {Figure<State>} figure */
export const partOf = (figure) => (figure.type === "own" ? figure.look?.part : "part" in figure && figure.part) || "";

/** @param {Child} figure */
const isSign = (figure) => figure && figure.type === "text" && figure.kind?.includes("operator");

/**
 * Whatever is left out keeps its place, so that the rest need not be built again when it arrives.
 * @param {Group<State>} group
 * @param {Beat} beat
 * @param {string[]} around The parts that the group lies in, and its own.
 * @param {boolean} follows Something is shown before it on its line, so a sign may begin it.
 * @returns {Group<State>}
 */
function pruned(group, beat, around = [], follows = false) {
  const { show = [], hide = [], spot = "", grow = 1 } = beat;
  /**
   * @param {Child} figure
   * @param {boolean} isLater
   */
  const kept = (figure, isLater) => {
    if (!figure || hide.includes(partOf(figure))) return false;
    const parts = [...around, partOf(figure)];
    const isShown = parts.some((part) => show.includes(part));
    if (figure.type === "group") {
      const inner = pruned(figure, beat, parts, isLater);
      return (isShown || inner.children.some(Boolean)) && inner;
    }
    if (!isShown || figure.type !== "grid") return isShown && figure;
    const scale = parts.includes(spot) ? (figure.scale ?? 1) * grow : figure.scale;
    return { ...figure, scale, ...(hide.includes("box") && { box: null, lit: [] }) };
  };
  /** @type {Child[]} */
  const children = [];
  for (const child of group.children) children.push(kept(child, children.some(Boolean)));
  const joinsTwo = (/** @type {number} */ place) => (place ? children[place - 1] : follows) && children[place + 1];
  return {
    ...group,
    children: group.children.map((child, place) => (isSign(child) && joinsTwo(place) ? child : children[place])),
  };
}

/**
 * @param {Beat} beat
 * @param {string} part Of the side panel.
 */
export const showsInPanel = ({ show }, part) => !show || show.includes("panel") || show.includes(part);

/**
 * @param {Sheet} sheet
 * @param {Beat} beat
 * @returns {Sheet | undefined}
 */
function prunedSheet(sheet, beat) {
  const [, hasRow, hasSum, hasActivation] = PANEL_PARTS.map((part) => showsInPanel(beat, part));
  if (!hasRow && !hasSum && !hasActivation) return undefined;
  return {
    ...sheet,
    key: [sheet.key, hasRow, hasSum, hasActivation].join(),
    strip: hasRow ? sheet.strip : undefined,
    activation: hasActivation ? sheet.activation : undefined,
    ...(!hasSum && { lines: () => [] }),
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
 * Whether a stop's parts leave anything to see. They may be misspelt, or be another scene's.
 * @param {Showing} showing
 * @param {Beat} beat
 */
function showsAnything({ state, frame: { board, sheet, code } }, beat) {
  const inPanel = sheet ? ["sum", sheet.strip && "row", sheet.activation && "activation"] : [];
  return (
    everyFigure(pruned(board, beat)).some((figure) => figure.type !== "group") ||
    inPanel.some((part) => part && showsInPanel(beat, part)) ||
    Boolean(state.code && code)
  );
}

/**
 * A stop's link may hold numbers that its author typed in another view. They are not the reader's.
 * @param {Showing} showing
 * @returns {Showing}
 */
function withoutUnusedNumbers(showing) {
  const isAboutThem = (/** @type {unknown} */ words) => UNUSED_NUMBERS.includes(Reflect.get(Object(words), "key"));
  const notice = [showing.frame.notice].flat().filter((words) => !isAboutThem(words));
  return { ...showing, frame: { ...showing.frame, notice } };
}

/**
 * @param {Showing} whole
 * @returns {Showing}
 */
export function asTaught(whole) {
  const beat = stagedBeat(whole.state);
  if (!beat) return whole;
  const showing = whole.state.numbers ? withoutUnusedNumbers(whole) : whole;
  // A phone's brief sum lacks some of the panel's parts.
  const state = areaOf(beat) === "panel" ? { ...showing.state, unfolded: true } : showing.state;
  if (!beat.show) return { ...showing, state };
  if (!showsAnything(showing, beat)) return { ...showing, state, frame: { ...showing.frame, sheet: undefined } };
  const { board, sheet } = showing.frame;
  const frame = {
    ...showing.frame,
    board: { ...pruned(board, beat), variables: { ...board.variables, grow: beat.grow ?? 1 } },
    sheet: sheet && prunedSheet(sheet, beat),
    arrangements: ARRANGEMENTS,
    onPhone: ARRANGEMENTS.map((way) => `phone ${way}`),
  };
  return { ...showing, state, frame };
}
