// Typing a number into a cell, or pasting a block of them.

import { reachOf, shapeOf } from "../core/arrays.js";
import { el, setStyle } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { LIMITS } from "../core/limits.js";
import { operand, shapeText } from "../core/numbers.js";
import { parseMatrix, parseNumber } from "../core/parse.js";
import { Problem } from "../core/problem.js";
import { clearAlert, report } from "./alert.js";

/** @import { Matrix } from "../types.js" */
/** @import { Actions, Grid } from "./grid.js" */

/** A block goes in at the cell if it fits there, and otherwise takes the place of the whole matrix.
 * @param {Grid} grid @param {number} cell @param {Actions} actions @param {() => Matrix} read
 * @returns {boolean} Whether it was taken. */
function fill(grid, cell, { edit, resizable }, read) {
  try {
    const block = read();
    if (reachOf(block) > LIMITS.VALUE) throw new Problem("range", { least: -LIMITS.VALUE, most: LIMITS.VALUE });
    const [rows, columns] = shapeOf(block);
    const { row, column } = grid.boxAt(cell);
    const isWithinLimits = Math.max(rows, columns) <= LIMITS.SIDE;
    const fits = row + rows <= grid.rows && column + columns <= grid.columns;
    const covers = isWithinLimits && rows >= grid.rows && columns >= grid.columns;
    if (!fits && !(covers && (resizable || rows * columns === grid.rows * grid.columns))) {
      const room = shapeText(grid.rows - row, grid.columns - column);
      throw new Problem("block_too_large", { block: shapeText(rows, columns), room });
    }
    clearAlert();
    edit?.((old) => (fits ? old.map((line, r) => line.map((kept, c) => block[r - row]?.[c - column] ?? kept)) : block));
    return true;
  } catch (problem) {
    report(problem);
    return false;
  }
}

/** @param {Grid} grid @param {number} cell @param {Actions} actions @param {string} text */
export const pasteInto = (grid, cell, actions, text) =>
  fill(grid, cell, actions, () => parseMatrix(text, grid.columns));

/** @param {Grid} grid @param {number} cell @param {Actions} actions @param {string} [typed] The first key pressed. */
export function editCell(grid, cell, actions, typed) {
  const value = grid.look.values.flat()[cell];
  const printed = operand(value);
  const old = printed.exact ? printed.text : String(value);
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
    !field.value.trim() || field.value === old || fill(grid, cell, actions, () => [[parseNumber(field.value)]]);

  field.onblur = () => [commit(), close(false)];
  field.onkeydown = (event) => {
    if (event.isComposing) return; // this Enter only confirms Japanese input
    if (event.key === "Escape") close();
    else if (event.key === "Enter" || event.key === "Tab") {
      const next = cell + (event.shiftKey ? -1 : 1);
      if (commit()) close();
      const goesOn = event.key === "Tab" && !field.isConnected && next >= 0 && next < grid.rows * grid.columns;
      if (goesOn) editCell(grid, next, actions);
    } else return;
    event.preventDefault();
  };
  field.onpaste = (event) => {
    const text = event.clipboardData?.getData("text").trim() ?? "";
    if (!/[\s,;[，、]/.test(text)) return;
    event.preventDefault();
    if (pasteInto(grid, cell, actions, text)) close();
  };

  grid.surface.append(field);
  field.focus({ preventScroll: true });
  if (!typed) field.select();
}
