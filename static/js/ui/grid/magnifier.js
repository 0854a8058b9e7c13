// The numbers round a cell, for grids whose cells are too small to print them in full.

import { clamp, range, reachOf } from "../../core/arrays.js";
import { operand } from "../../core/numbers.js";
import { el, setChildren, setStyle, setText } from "../dom.js";
import { colourOf, isDark } from "./colours.js";

/** @import { Grid } from "./grid.js" */

const GAP = 14;

export const hideMagnifier = () => document.querySelector(".magnifier")?.remove();

/**
 * @param {number} middle
 * @param {number} length
 * @param {number} side
 */
const around = (middle, length, side) =>
  range(Math.min(side, length), clamp(middle - (side - 1) / 2, 0, length - side));

/**
 * @param {Grid} grid
 * @param {number} cell
 */
export function magnify(grid, cell) {
  hideMagnifier();
  if (grid.printed && !grid.printed.rounded) return;
  const lens = el("div", { class: "magnifier", "data-overlay": true, "aria-hidden": "true" });
  const { values, tints = values, paint = "signed", reach = reachOf(tints), pending } = grid.look;
  const at = grid.boxAt(cell);
  const side = values.every((row) => row.every(Number.isInteger)) ? 5 : 3;
  const columns = around(at.column, grid.columns, side);
  const cells = around(at.row, grid.rows, side).flatMap((row) => columns.map((column) => [row, column]));
  setStyle(lens, { columns: columns.length });
  setChildren(
    lens,
    cells,
    () => el("span"),
    (number, [row, column]) => {
      const hidden = pending?.(row * grid.columns + column);
      const colour = colourOf(paint, hidden ? 0 : tints[row][column], reach);
      const { text, exact } = operand(values[row][column]);
      setText(number, hidden ? "" : exact ? text : `≈${text}`);
      number.style.background = `rgb(${colour.join(" ")})`;
      number.className = `${isDark(colour) ? "on-dark" : ""} ${row === at.row && column === at.column ? "middle" : ""}`;
    },
  );
  document.body.append(lens);
  addEventListener("scroll", hideMagnifier, { once: true });
  const { left, top, bottom, width } = grid.rectOf(cell);
  const above = top - lens.offsetHeight - GAP;
  lens.style.left = `${clamp(left + (width - lens.offsetWidth) / 2, 0, innerWidth - lens.offsetWidth)}px`;
  lens.style.top = `${above > 0 ? above : bottom + GAP}px`;
}
