// The cell of a grid that keys act on.

import { picking } from "../../model/stepping.js";

/** @import { Patch } from "../../core/state.js" */
/** @import { Grid } from "./grid.js" */

/**
 * For grids that show no pick and no box.
 * @type {WeakMap<Grid, number>}
 */
const lastPressed = new WeakMap();

/**
 * @param {Grid} grid
 * @param {number} cell
 */
export const targetOn = ({ look: { on = "", plane = 0 } }, cell) => ({ on, plane, cell });

/** @param {Grid} grid */
export function cursorOf(grid) {
  const { picked, box } = grid.look;
  const cell = picked ?? (box ? box.row * grid.columns + box.column : (lastPressed.get(grid) ?? 0));
  return Math.max(0, Math.min(cell, grid.rows * grid.columns - 1));
}

/**
 * What a press on a cell changes.
 * @param {Grid} grid
 * @param {number} cell
 * @returns {Patch}
 */
export function pressOn(grid, cell) {
  lastPressed.set(grid, cell);
  const { press, on } = grid.look;
  return press?.(cell) ?? (on ? picking(targetOn(grid, cell)) : {});
}
