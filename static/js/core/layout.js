// Looking cells up in the layout that the server sends. No window geometry is worked out here.

import { fold, matrix, place, range, zeros } from "./arrays.js";

/** @import { Layout, Matrix, Tally } from "../types.js" */

export const PADDING = 1;
export const UNREAD = 2;

/** @param {Layout} layout @param {number} window */
export const cellsOfWindow = (layout, window) => layout.offsets.map((offset) => layout.corners[window] + offset);

/** @param {Layout} layout @param {number} weight */
export const cellsOfWeight = (layout, weight) => layout.corners.map((corner) => corner + layout.offsets[weight]);

/** Every window that reads a cell, and the weight that meets it there. @param {Layout} layout @param {number} cell */
export const readersOf = (layout, cell) =>
  layout.offsets
    .map((offset, weight) => ({ window: layout.corners.indexOf(cell - offset), weight }))
    .filter(({ window }) => window >= 0)
    .reverse();

/** @param {Layout} layout @param {number} window */
export function boxOf(layout, window) {
  const [row, column] = place(layout.corners[window], layout.padded[1]);
  const [down, across] = place(layout.offsets[layout.offsets.length - 1], layout.padded[1]);
  return { row, column, rows: down + 1, columns: across + 1 };
}

/** The window whose corner is nearest. @param {Layout} layout @param {number} row @param {number} column */
export function windowNear(layout, row, column) {
  const distance = (/** @type {number} */ window) => {
    const corner = place(layout.corners[window], layout.padded[1]);
    return Math.hypot(corner[0] - row, corner[1] - column);
  };
  return range(layout.corners.length).reduce((best, window) => (distance(window) < distance(best) ? window : best));
}

/** @param {Layout} layout @param {Matrix} picture */
export const padded = ({ padded: [rows, columns], before }, picture) =>
  matrix(rows, columns, (row, column) => picture[row - before[0]]?.[column - before[1]] ?? 0);

/** @param {Layout} layout @param {Matrix} grid */
export const unpadded = ({ padded: [rows, columns], before, after }, grid) =>
  grid.slice(before[0], rows - after[0]).map((row) => row.slice(before[1], columns - after[1]));

/** For each cell of the padded picture: PADDING, UNREAD or 0. @param {Layout} layout */
export function patternsOf(layout) {
  const kinds = unpadded(layout, layout.cover).map((row) => row.map((readers) => (readers ? -1 : UNREAD)));
  return padded(layout, kinds).flatMap((row) => row.map((kind) => (kind < 0 ? 0 : kind || PADDING)));
}

/** A grid after the first `steps` of a tally.
 * @param {Tally} tally @param {number} steps @param {number[]} shape Rows and columns. */
export function replay({ cells, totals }, steps, [rows, columns]) {
  const grid = zeros(rows * columns);
  for (let step = 0; step < steps; step++) {
    for (let n = 0; n < cells[step].length; n++) grid[cells[step][n]] = totals[step][n];
  }
  return fold(grid, columns);
}
