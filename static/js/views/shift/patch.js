// Following one patch of the digit, as large as the filter, from shift to shift.

import { argmax, cellsWhere, flat, same } from "../../core/arrays.js";
import { boxOf, windowNear } from "../../model/geometry.js";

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
  pick: null,
});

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
