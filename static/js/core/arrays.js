// Nested arrays, as the server sends them. Nothing here changes its argument.

/** @import { Matrix } from "../types.js" */

/**
 * @template T
 * @param {number} count
 * @param {(index: number) => T} make
 */
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/**
 * @param {number} count
 * @param {number} [from]
 */
export const range = (count, from = 0) => times(count, (index) => from + index);

/**
 * @param {number} rows
 * @param {number} columns
 * @param {(row: number, column: number) => number} make
 */
export const matrix = (rows, columns, make) => times(rows, (row) => times(columns, (column) => make(row, column)));

/** @param {number} count */
export const zeros = (count) => times(count, () => 0);

/**
 * @param {unknown} nested
 * @returns {number[]}
 */
export const shapeOf = (nested) => (Array.isArray(nested) ? [nested.length, ...shapeOf(nested[0])] : []);

/** @param {unknown[]} nested */
export const flat = (nested) => /** @type {number[]} */ (nested.flat(3));

/**
 * @template T
 * @param {T[]} items
 * @param {number} width
 */
export const fold = (items, width) => times(items.length / width, (row) => items.slice(row * width, (row + 1) * width));

/** @param {Matrix} rows */
export const transpose = (rows) => matrix(rows[0].length, rows.length, (row, column) => rows[column][row]);

/**
 * Crops, or extends with `fill`.
 * @param {Matrix} old
 * @param {number} rows
 * @param {number} columns
 */
export const resize = (old, rows, columns, fill = 0) => matrix(rows, columns, (row, at) => old[row]?.[at] ?? fill);

/**
 * A cell's row and column.
 * @param {number} cell
 * @param {number} width
 */
export const place = (cell, width) => [Math.floor(cell / width), cell % width];

/**
 * @param {Matrix} grid
 * @param {number} cell In reading order.
 */
export const valueAt = (grid, cell) => grid[Math.floor(cell / grid[0].length)][cell % grid[0].length];

/**
 * The cells, in reading order, that pass a test.
 * @param {Matrix} grid
 * @param {(row: number, column: number) => boolean} test
 */
export const cellsWhere = (grid, test) =>
  range(grid.length * grid[0].length).filter((cell) => test(Math.floor(cell / grid[0].length), cell % grid[0].length));

/** @param {number[]} values */
export const sum = (values) => values.reduce((total, value) => total + value, 0);

/**
 * The largest size of any value.
 * @param {unknown[]} nested
 * @returns {number}
 */
export const reachOf = (nested) =>
  nested.reduce((/** @type {number} */ most, item) => {
    return Math.max(most, Array.isArray(item) ? reachOf(item) : Math.abs(Number(item)));
  }, 0);

/** @param {number[]} values */
export const argmax = (values) => values.reduce((best, value, index) => (value > values[best] ? index : best), 0);

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/**
 * Up to `count` neighbouring indices that include `focus`, turning a page at a time.
 * @param {number} focus
 * @param {number} count
 * @param {number} length
 */
export function pageAround(focus, count, length) {
  const size = Math.min(count, length);
  return range(size, Math.min(Math.floor(focus / size) * size, length - size));
}

/**
 * @param {unknown} a
 * @param {unknown} b
 * @returns {boolean}
 */
export const same = (a, b) =>
  a === b || (Array.isArray(a) && Array.isArray(b) && a.length === b.length && a.every((item, n) => same(item, b[n])));
