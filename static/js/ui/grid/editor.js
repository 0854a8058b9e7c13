// Typing a number into a cell, or pasting a block of them.

import { post } from "../../core/api.js";
import { clamp, place, same, shapeOf } from "../../core/arrays.js";
import { t } from "../../core/i18n.js";
import { textToEdit } from "../../core/numbers.js";
import { Problem } from "../../core/problem.js";
import { sceneOf } from "../../core/scenes.js";
import { store } from "../../core/store.js";
import { say } from "../../core/words.js";
import { parseNumber } from "../../model/parse.js";
import { withPasted } from "../../model/pasting.js";
import { isLeaving, isSameScene } from "../../model/showing.js";
import { attemptNow, report } from "../alert.js";
import { bringIntoSight, el, isComposing, setStyle } from "../dom.js";
import { focusIsDeliberate, setFocusDeliberate } from "../modality.js";
import { cursorOf, pressOn, targetOn } from "./cursor.js";
import { gridAt, gridsOnScreen, owners } from "./lookup.js";
import { hideMagnifier } from "./magnifier.js";
import { editsAreWaiting, inTurn, nowOrInTurn } from "./turns.js";

/** @import { Replies } from "../../core/wire.js" */
/** @import { Grid } from "./grid.js" */

const OUTLINE = 3;

/**
 * The slot's cell behind a drawn one. It is negative in the padding.
 * @param {Grid} grid
 * @param {number} cell
 */
const sourceOf = (grid, cell) => grid.look.sources?.[cell] ?? cell;

/**
 * Where typing lands. It is fixed when the cell is chosen, because a slow reply may reshape the grid meanwhile.
 * @param {Grid} grid
 * @param {number} cell
 */
function aimAt(grid, cell) {
  const source = sourceOf(grid, cell);
  return {
    state: store.state,
    slot: grid.look.slot,
    corner: place(Math.max(source, 0), grid.slotWidth),
    target: targetOn(grid, cell),
    columns: grid.columns,
    isPadding: source < 0,
    isPadded: grid.look.sources?.some((source, drawn) => source !== drawn) ?? false,
  };
}

/** @typedef {ReturnType<typeof aimAt>} Aim */

/**
 * The cell stays picked, so that the next number corrects it, unless the user has moved on meanwhile.
 * @param {Aim} aim
 * @param {Replies["numbers"]} numbers
 * @param {Aim["target"] | null} pickThen The pick when the edit was made.
 */
function write({ state, slot, corner, target, isPadded }, numbers, pickThen) {
  const before = store.state;
  if (!slot || isLeaving(before) || !isSameScene(state, before)) throw new Problem("grid_gone");
  const patch = withPasted(before, sceneOf(before).arrays, slot, corner, numbers);
  const after = slot.read({ ...before, ...patch });
  const hasMovedOn = before.pick !== pickThen;
  const staysInPlace = same(shapeOf(slot.read(before)), shapeOf(after)) || (after && !isPadded && !hasMovedOn);
  if (!staysInPlace) setFocusDeliberate(false);
  const skipped = numbers.skipped.map((code) => say(`skipped.${code}`));
  store.edit({
    ...patch,
    ...(skipped.length && { notice: [...skipped, patch.notice].flat() }),
    pick: staysInPlace ? (hasMovedOn ? before.pick : target) : null,
    playing: false,
  });
}

/**
 * @param {Aim} aim
 * @param {number} value
 */
function typeInto(aim, value) {
  const { pick } = store.state;
  nowOrInTurn(() => write(aim, { shape: [], values: [value], skipped: [] }, pick));
}

/**
 * @param {Aim} aim
 * @param {string} text
 * @param {boolean} [isAimed] Whether the user chose the cell.
 */
function pasteInto(aim, text, isAimed = true) {
  const { pick } = store.state;
  const numbersNow = () => [aim.slot?.read(store.state)];
  /** @type {ReturnType<typeof numbersNow> | undefined} */
  let atItsTurn;
  inTurn(async () => {
    atItsTurn ??= numbersNow();
    const numbers = await post("numbers", { text, width: aim.columns });
    if (numbers.values.length === 1 && !isAimed) throw new Problem("pick_first");
    if (numbers.values.length === 1 && aim.isPadding) throw new Problem("padding_is_zero");
    // A preset, a picture or Undo came after this paste, and must not be written over.
    if (!same(atItsTurn, numbersNow())) throw new Problem("paste_overtaken");
    write(aim, numbers, pick);
  });
}

/**
 * The next cell that holds a number of the user's.
 * @param {Grid} grid
 * @param {number} cell
 * @param {1 | -1} by
 */
function neighbour(grid, cell, by) {
  for (let next = cell + by; next >= 0 && next < grid.rows * grid.columns; next += by) {
    if (sourceOf(grid, next) >= 0) return next;
  }
  return undefined;
}

/**
 * The field is wider than most cells, so at the board's edge it moves inwards. It also stays above a phone's keyboard.
 * @param {HTMLElement} field
 */
function keepInSight(field) {
  const scrollToIt = () => bringIntoSight(field);
  scrollToIt();
  const { left, top, width, height } = field.getBoundingClientRect();
  const room = (field.closest("#desk > *") ?? document.body).getBoundingClientRect();
  const across = clamp(left, room.left + OUTLINE, room.right - width - OUTLINE) - left;
  const down = clamp(top, room.top + OUTLINE, room.bottom - height - OUTLINE) - top;
  setStyle(field, { across: `${across}px`, down: `${down}px` });
  if (visualViewport) visualViewport.onresize = scrollToIt;
}

/**
 * @param {Grid} grid
 * @param {number} cell
 * @param {string} [typed] The first key pressed.
 */
export function editCell(grid, cell, typed) {
  const aim = aimAt(grid, cell);
  if (aim.isPadding) return report(new Problem("padding_is_zero"));
  // On a phone, the grid may be behind the whole working, or behind Settings.
  for (const reveal of [{ unfolded: false }, { drawer: true }]) if (!grid.surface.offsetWidth) store.set(reveal);
  const value = aim.slot?.read(store.state)?.[aim.corner[0]]?.[aim.corner[1]];
  const old = value === undefined ? "" : textToEdit(value);
  const { row, column } = grid.boxAt(cell);
  const field = el("input", {
    type: "text",
    class: "editor",
    "data-overlay": true,
    "aria-label": t("cell.edit", { row: row + 1, column: column + 1 }),
    autocomplete: "off",
    enterkeyhint: "done",
  });
  field.value = typed ?? old;
  setStyle(field, { row, column });

  const close = (refocus = true) => {
    field.onblur = null;
    field.remove();
    if (refocus) grid.surface.focus({ preventScroll: true });
  };
  // While a paste is on its way the old number may be gone, so typing it again is an edit.
  const mayBeGone = editsAreWaiting();
  let isTyped = Boolean(typed);
  const isAsItWas = () => !field.value.trim() || (field.value === old && !(mayBeGone && isTyped));
  const commit = () => isAsItWas() || attemptNow(() => typeInto(aim, parseNumber(field.value)));

  field.oninput = () => {
    isTyped = true;
  };
  field.onblur = () => [commit(), close(false)];
  field.onkeydown = (event) => {
    if (isComposing(event) || !["Escape", "Enter", "Tab"].includes(event.key)) return;
    event.preventDefault();
    if (event.key !== "Escape" && !commit()) return;
    close();
    setFocusDeliberate(true);
    const next = event.key === "Tab" ? neighbour(grid, cell, event.shiftKey ? -1 : 1) : undefined;
    if (next === undefined) return;
    store.set(pressOn(grid, next));
    editCell(grid, next);
  };
  field.onpaste = (event) => {
    const text = event.clipboardData?.getData("text") ?? "";
    if (!/[\s,;[(\\，、]/.test(text.trim())) return;
    event.preventDefault();
    close();
    pasteInto(aim, text);
  };

  hideMagnifier();
  grid.surface.append(field);
  keepInSight(field);
  field.focus({ preventScroll: true });
  if (!typed) field.select();
}

/** The editable cell that the user has picked, or has walked to with the keys. */
function cellInHand() {
  const { pick } = store.state;
  const walked = focusIsDeliberate() ? owners.get(document.activeElement ?? document) : undefined;
  const grid = walked ?? (pick && gridAt(pick));
  return grid?.look.slot && !isLeaving(store.state) ? { grid, cell: cursorOf(grid) } : undefined;
}

/**
 * @param {string} [typed] The first key pressed.
 * @returns {(() => void) | undefined} Nothing, if no cell is in hand.
 */
export function editing(typed) {
  const inHand = cellInHand();
  if (!inHand) return undefined;
  return () => {
    store.set(pressOn(inHand.grid, inHand.cell));
    editCell(inHand.grid, inHand.cell, typed);
  };
}

/**
 * Numbers go to the picked cell. With nothing picked, they take the place of the input.
 * @param {string} text
 */
export function pasteNumbers(text) {
  const inHand = cellInHand();
  const first = gridsOnScreen().find(({ look }) => look.slot);
  // A grid that only has the focus shows no cell to aim at.
  if (inHand) return pasteInto(aimAt(inHand.grid, inHand.grid.look.picked ?? 0), text);
  if (first) pasteInto(aimAt(first, first.look.sources?.indexOf(0) ?? 0), text, false);
  else report(new Problem("nothing_to_fill"));
}
