// Looking cells up in the layout that the server sends. The page's one sum of its own is whether windows fit at all,
// because a control must know that before it asks.

import { fold, place, range, zeros } from "../core/arrays.js";

/** @import { Layout, Tally } from "../core/wire.js" */
/** @import { Matrix } from "../types.js" */

export const PADDING = 1;
export const UNREAD = 2;

/**
 * How many pixels the windows need along one axis.
 * @param {{ size: number, dilation: number, stride?: number, windows?: number }} axis
 */
export const pixelsNeeded = ({ size, dilation, stride = 1, windows = 1 }) =>
  (windows - 1) * stride + (size - 1) * dilation + 1;

/**
 * @param {Layout} layout
 * @param {number} window
 */
export const cellsOfWindow = (layout, window) => layout.offsets.map((offset) => layout.corners[window] + offset);

/**
 * @param {Layout} layout
 * @param {number} weight
 */
export const cellsOfWeight = (layout, weight) => layout.corners.map((corner) => corner + layout.offsets[weight]);

/**
 * Every window that reads a cell, in order, and the weight that meets it there.
 * @param {Layout} layout
 * @param {number} cell
 */
export const readersOf = (layout, cell) =>
  layout.offsets
    .map((offset, weight) => ({ window: layout.corners.indexOf(cell - offset), weight }))
    .filter(({ window }) => window >= 0)
    .reverse();

/**
 * Every cell that holds the same pixel as this one: the pixel itself, and its copies in the padding.
 * @param {Layout} layout
 * @param {number} cell
 */
export const copiesOf = ({ sources }, cell) =>
  sources[cell] < 0 ? [cell] : range(sources.length).filter((other) => sources[other] === sources[cell]);

/**
 * The cell of the pixel that a padded cell copies. Any other cell is its own.
 * @param {Layout} layout
 * @param {number} cell
 */
export function originalOf({ sources, axes: [down, across], padded: [, width] }, cell) {
  if (sources[cell] < 0) return cell;
  const [row, column] = place(sources[cell], across.pixels);
  return (down.before + row) * width + across.before + column;
}

/**
 * Every reading of a cell's pixel, there or in a copy, in order. One window may read it more than once.
 * @param {Layout} layout
 * @param {number} cell
 */
export const readersOfPixel = (layout, cell) =>
  copiesOf(layout, cell)
    .flatMap((copy) => readersOf(layout, copy))
    .sort((a, b) => a.window - b.window);

/**
 * The windows whose results depend on a cell's pixel.
 * @param {Layout} layout
 * @param {number} cell
 */
export const windowsFedBy = (layout, cell) => [...new Set(readersOfPixel(layout, cell).map(({ window }) => window))];

/**
 * @param {Layout} layout
 * @param {number} window
 */
export function boxOf(layout, window) {
  const [row, column] = place(layout.corners[window], layout.padded[1]);
  const [down, across] = place(layout.offsets[layout.offsets.length - 1], layout.padded[1]);
  return { row, column, rows: down + 1, columns: across + 1 };
}

/**
 * The window whose corner is nearest.
 * @param {Layout} layout
 * @param {number} row
 * @param {number} column
 */
export function windowNear(layout, row, column) {
  const distance = (/** @type {number} */ window) => {
    const corner = place(layout.corners[window], layout.padded[1]);
    return Math.hypot(corner[0] - row, corner[1] - column);
  };
  return range(layout.corners.length).reduce((best, window) => (distance(window) < distance(best) ? window : best));
}

/** @param {Layout} layout */
export const isPadded = ({ axes }) => axes.some(({ before, after }) => before + after > 0);

/**
 * Whether the padding is made of copies of pixels.
 * @param {Layout} layout
 */
export const hasCopies = (layout) => isPadded(layout) && layout.axes[0].mode !== "zeros";

/**
 * Whether there is only one direction: one row, read by filters of one row.
 * @param {Layout} layout
 */
export const isOneRow = (layout) => layout.padded[0] === 1;

/**
 * A picture's cells, each where its sources say.
 * @param {number[]} sources
 * @param {number} width
 * @param {Matrix} picture
 */
export function spread(sources, width, picture) {
  const pixels = picture.flat();
  return fold(
    sources.map((source) => (source < 0 ? 0 : pixels[source])),
    width,
  );
}

/**
 * @param {Layout} layout
 * @param {Matrix} picture
 */
export const padded = (layout, picture) => spread(layout.sources, layout.padded[1], picture);

/**
 * @param {Layout} layout
 * @param {Matrix} grid
 */
export const unpadded = ({ axes: [down, across] }, grid) =>
  grid
    .slice(down.before, down.before + down.pixels)
    .map((row) => row.slice(across.before, across.before + across.pixels));

/**
 * For each cell of the padded picture: PADDING, UNREAD or 0. A pixel is read if any copy of it is.
 * @param {Layout} layout
 */
export function patternsOf(layout) {
  const cover = layout.cover.flat();
  const read = new Set(layout.sources.filter((_, cell) => cover[cell]));
  const patterns = cover.map(() => PADDING);
  for (const cell of unpadded(layout, fold(range(cover.length), layout.padded[1])).flat()) {
    patterns[cell] = read.has(layout.sources[cell]) ? 0 : UNREAD;
  }
  return patterns;
}

/**
 * A grid after the first `steps` of a tally.
 * @param {Tally} tally
 * @param {number} steps
 * @param {number[]} shape Rows and columns.
 */
export function replay({ cells, totals }, steps, [rows, columns]) {
  const grid = zeros(rows * columns);
  for (let step = 0; step < steps; step++) {
    for (let n = 0; n < cells[step].length; n++) grid[cells[step][n]] = totals[step][n];
  }
  return fold(grid, columns);
}
