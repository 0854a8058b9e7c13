// Typing a number into a cell, or pasting a block of them.

import { place, same, shapeOf } from "../../core/arrays.js";
import { t } from "../../core/i18n.js";
import { operand } from "../../core/numbers.js";
import { Problem } from "../../core/problem.js";
import { store } from "../../core/store.js";
import { withBlock } from "../../model/editing.js";
import { parseMatrix, parseNumber } from "../../model/parse.js";
import { isLeaving } from "../../model/showing.js";
import { attemptNow, report } from "../alert.js";
import { el, setStyle } from "../dom.js";
import { focusIsDeliberate, setFocusDeliberate } from "../modality.js";
import { cursorOf, pressOn, targetOn } from "./cursor.js";
import { gridAt, gridsOnScreen, owners } from "./lookup.js";
import { hideMagnifier } from "./magnifier.js";

/** @import { Matrix } from "../../types.js" */
/** @import { Grid } from "./grid.js" */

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
    slot: grid.look.slot,
    corner: place(Math.max(source, 0), grid.slotWidth),
    target: targetOn(grid, cell),
    columns: grid.columns,
    isPadding: source < 0,
    isPadded: sourceOf(grid, 0) < 0,
  };
}

/**
 * The cell stays picked, so that the next number corrects it.
 * @param {ReturnType<typeof aimAt>} aim
 * @param {Matrix} block
 */
function write({ slot, corner, target, isPadded }, block) {
  if (!slot || isLeaving(store.state)) throw new Problem("grid_gone");
  const before = store.state;
  const patch = withBlock(before, slot, corner, block);
  const after = slot.read({ ...before, ...patch });
  const staysInPlace = same(shapeOf(slot.read(before)), shapeOf(after)) || (after && !isPadded);
  if (!staysInPlace) setFocusDeliberate(false);
  store.edit({ ...patch, pick: staysInPlace ? target : null, playing: false });
}

/**
 * @param {ReturnType<typeof aimAt>} aim
 * @param {string} text
 * @returns {boolean} Whether it was taken.
 */
const pasteInto = (aim, text) =>
  attemptNow(() => {
    const block = parseMatrix(text, aim.columns);
    if (aim.isPadding && block.flat().length === 1) throw new Problem("padding_is_zero");
    write(aim, block);
  });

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

/** @param {number} value */
function textToEdit(value) {
  const { text, exact } = operand(value);
  return exact ? text : String(value);
}

/**
 * @param {Grid} grid
 * @param {number} cell
 * @param {string} [typed] The first key pressed.
 */
export function editCell(grid, cell, typed) {
  const aim = aimAt(grid, cell);
  if (aim.isPadding) return report(new Problem("padding_is_zero"));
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
  const commit = () =>
    !field.value.trim() || field.value === old || attemptNow(() => write(aim, [[parseNumber(field.value)]]));

  field.onblur = () => [commit(), close(false)];
  field.onkeydown = (event) => {
    if (event.isComposing || !["Escape", "Enter", "Tab"].includes(event.key)) return; // an IME's Enter is its own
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
    const text = event.clipboardData?.getData("text").trim() ?? "";
    if (!/[\s,;[，、]/.test(text)) return;
    event.preventDefault();
    if (pasteInto(aim, text)) close();
  };

  hideMagnifier();
  grid.surface.append(field);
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
  attemptNow(() => {
    if (!first) throw new Problem("nothing_to_fill");
    const block = parseMatrix(text, first.columns);
    if (block.flat().length === 1) throw new Problem("pick_first");
    write(aimAt(first, 0), block);
  });
}
