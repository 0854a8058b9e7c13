// Following one patch of the digit, as large as the filter, from shift to shift.

import { argmax, cellsWhere, flat, same } from "../../core/arrays.js";
import { boxOf, readersOf, windowNear } from "../../model/geometry.js";
import { termsOf, winnerOf } from "../../model/sheets/pooling.js";

/** @import { PoolWindow } from "../../model/sheets/pooling.js" */
/** @import { Moment } from "../../types.js" */
/** @import { Layout } from "../../core/wire.js" */
/** @import { State, Trace } from "./move.js" */

/**
 * Where the patch is after one shift.
 * @typedef {object} Whereabouts
 * @property {number[]} corner Its row and column, which may be off the picture.
 * @property {number} window The nearest.
 * @property {"on" | "between" | "beyond"} lies On that window, between windows, or beyond the outermost.
 */

/** @typedef {{ unmoved: Whereabouts, now: Whereabouts }} Followed */

/**
 * @param {Layout} layout
 * @param {number} window
 */
function cornerOf(layout, window) {
  const { row, column } = boxOf(layout, window);
  return [row, column];
}

/**
 * @param {Layout} layout
 * @param {number[]} corner
 * @returns {Whereabouts}
 */
function whereabouts(layout, corner) {
  const window = windowNear(layout, corner[0], corner[1]);
  if (same(cornerOf(layout, window), corner)) return { corner, window, lies: "on" };
  const last = cornerOf(layout, layout.corners.length - 1);
  return { corner, window, lies: corner.some((at, axis) => at < 0 || at > last[axis]) ? "beyond" : "between" };
}

/**
 * Until the user picks a patch, it is the one with the strongest result.
 * @param {State} state
 * @param {Trace} trace
 * @param {number} index
 * @returns {Followed}
 */
export function follow(state, { layout, maps, shifts }, index) {
  const patch = state.patch ?? cornerOf(layout, argmax(flat(maps[0]).map(Math.abs)));
  const moved = patch.map((at, axis) => at + shifts[index][axis]);
  return { unmoved: whereabouts(layout, patch), now: whereabouts(layout, moved) };
}

/**
 * Starts to follow what a window lies on now.
 * @param {Trace} trace
 * @param {number} index
 * @param {number} window
 * @returns {Partial<State>}
 */
export const following = ({ layout, shifts }, index, window) => ({
  patch: cornerOf(layout, window).map((at, axis) => at - shifts[index][axis]),
  score: null,
  block: false,
  pick: null,
});

/**
 * Starts to follow the cell of the map that won a pooled cell, and shows how it won.
 * @param {Trace} trace
 * @param {number} index
 * @param {number} block
 * @returns {Partial<State>}
 */
export function followingWinner(trace, index, block) {
  const { cell } = winnerOf(termsOf(pooling(trace, index, block)));
  return { ...following(trace, index, cell), block: true };
}

/**
 * @param {Trace} trace
 * @param {number} index
 * @param {number} block
 * @returns {PoolWindow}
 */
export const pooling = ({ pool_layout: layout, maps }, index, block) => ({
  mode: "max",
  layout,
  map: maps[index],
  window: block,
});

/**
 * The pooled cell that a cell of the map goes into. A last odd row or column goes into none.
 * @param {Trace} trace
 * @param {number} window
 * @returns {number | undefined}
 */
export const blockOf = (trace, window) => readersOf(trace.pool_layout, window)[0]?.window;

/**
 * Which sum the panel shows. A question is about the boxed window, so it needs that window's numbers.
 * @param {State} state
 * @param {Trace} trace
 * @param {Moment} at
 * @param {number} window
 */
export function subjectOf({ score, pool, block }, trace, { asking }, window) {
  if (asking) return "window";
  if (score !== null) return "score";
  return pool && block && blockOf(trace, window) !== undefined ? "block" : "window";
}

/**
 * As much of the patch as is on the picture.
 * @param {Trace} trace
 * @param {Whereabouts} patch
 */
export function cellsOfPatch({ layout, pictures }, { corner: [top, left] }) {
  const { rows, columns } = boxOf(layout, 0);
  return cellsWhere(
    pictures[0],
    (row, column) => row >= top && row < top + rows && column >= left && column < left + columns,
  );
}
