// A large matrix seen through a window: some rows and columns in full, beside a map of the whole.

import { clamp, matrix, pageAround, place, range, reachOf, shapeOf } from "../core/arrays.js";
import { shapeText } from "../core/numbers.js";
import { say } from "../core/words.js";
import { grid, group, text } from "./figures.js";
import { UNREAD } from "./geometry.js";
import { picking } from "./stepping.js";

/** @import { State, Target } from "../core/state.js" */
/** @import { Matrix } from "../types.js" */
/** @import { Slot } from "./editing.js" */
/** @import { Box, Figure, Look } from "./figures.js" */

/**
 * Rows and columns are those of the whole matrix.
 * @template S
 * @typedef {object} WindowLook
 * @property {string} part
 * @property {Matrix} values
 * @property {number[]} rows Rows to keep in view, most wanted first.
 * @property {number} [column] A column to keep in view.
 * @property {number} [mostColumns]
 * @property {boolean} [withoutMap]
 * @property {(row: number, column: number) => boolean} [pending]
 * @property {Matrix} [lit] [row, column] pairs.
 * @property {(row: number, column: number) => boolean} [boxed]
 * @property {number[] | false} [marked] The row and column of one cell to single out. The arrow keys start there.
 * @property {(row: number) => string} [label]
 * @property {(row: number, column: number) => Partial<S>} press
 * @property {(column: number) => Partial<S>} [turnTo] Brings a column into view.
 * @property {(row: number) => Partial<S>} [turnDown] Brings a row into view, where there is no map to do so.
 * @property {Slot<S>} [slot] Makes it editable, with `sourceOf`.
 * @property {(row: number, column: number) => number} [sourceOf] The slot's cell there. Cells with −1 are hatched.
 * @property {Partial<Look>} look
 */

/**
 * @template S
 * @typedef {object} MatrixWindow
 * @property {Figure<S>} figure
 * @property {number[]} columns In view.
 * @property {(row: number, column: number) => Target[]} targetOf Where a cell is on the board, if it is in view.
 * @property {(cell: number) => [number, number]} inWhole The row and column of a cell that is in view.
 */

export const MOST_IN_VIEW = 9;
const LARGEST_MAPPED = 8000;
const ROW_HEIGHT = { scale: 0.95, aspect: 0.8, least: 1.25 };
const [FIGURE_REM, MARGIN_REM, MOST_FIGURES] = [0.6, 0.25, 4];

/**
 * For a window's `look`: cells as high as any other window's, and just wide enough for their numbers.
 * @param {Matrix} values
 */
export function roomFor(values) {
  const numbers = values.flat();
  const whole = String(reachOf(numbers)).length + Number(numbers.some((value) => value < 0));
  const figures = numbers.every(Number.isInteger) ? clamp(whole, 2, MOST_FIGURES) : MOST_FIGURES;
  const width = MARGIN_REM + FIGURE_REM * figures;
  const aspect = ROW_HEIGHT.least / width;
  return { aspect, scale: (ROW_HEIGHT.scale * ROW_HEIGHT.aspect) / aspect };
}

/**
 * The wanted rows, with their neighbours where there is room.
 * @param {number[]} wanted
 * @param {number} count
 */
function rowsInView(wanted, count) {
  const page = pageAround(wanted[0], MOST_IN_VIEW, count);
  if (wanted.every((row) => page.includes(row))) return page;
  const byDistance = page.toSorted((a, b) => Math.abs(a - wanted[0]) - Math.abs(b - wanted[0]));
  return [...new Set([...wanted, ...byDistance])].slice(0, MOST_IN_VIEW).sort((a, b) => a - b);
}

/**
 * The box round the cells that pass a test.
 * @param {number[]} rows
 * @param {number[]} columns
 * @param {WindowLook<unknown>["boxed"]} boxed
 * @returns {Box | null}
 */
function boxRound(rows, columns, boxed) {
  const down = range(rows.length).filter((row) => columns.some((column) => boxed?.(rows[row], column)));
  const across = range(columns.length).filter((column) => rows.some((row) => boxed?.(row, columns[column])));
  return down.length ? { row: down[0], column: across[0], rows: down.length, columns: across.length } : null;
}

/**
 * @template S
 * @param {WindowLook<S>} whole
 * @param {number[]} rows In view.
 * @returns {Figure<S>}
 */
function mapOf({ part, values, look, pending, lit = [], press }, rows) {
  const width = values[0].length;
  return grid({
    kind: "thumbnail whole",
    name: look.title ?? part,
    values,
    paint: look.paint,
    reach: look.reach,
    secret: look.secret,
    pending: pending && ((cell) => pending(Math.floor(cell / width), cell % width)),
    lit: lit.map(([row, column]) => row * width + column),
    box: { row: rows[0], column: 0, rows: rows[rows.length - 1] - rows[0] + 1, columns: width },
    press: (cell) => press(Math.floor(cell / width), cell % width),
  });
}

/**
 * Says that there are more columns, and leads to them.
 * @template S
 * @param {WindowLook<S>} whole
 * @param {number[]} columns In view.
 * @returns {Figure<S>}
 */
function moreColumns({ values, turnTo }, columns) {
  const next = (columns[columns.length - 1] + 1) % values[0].length;
  return { ...text("⋯", "more-columns"), press: turnTo?.(next), name: say("moreColumns") };
}

/**
 * The same for rows, below the grid.
 * @template S
 * @param {WindowLook<S>} whole
 * @param {number[]} rows In view.
 * @returns {Figure<S>}
 */
function moreRows({ values, turnDown }, rows) {
  const next = (rows[rows.length - 1] + 1) % values.length;
  return { ...text("⋮", "more-rows"), press: turnDown?.(next), name: say("moreRows") };
}

/**
 * @template [S=State]
 * @param {WindowLook<NoInfer<S>>} whole
 * @returns {MatrixWindow<S>}
 */
export function matrixWindow(whole) {
  const { part, values, pending, lit = [], marked, label, press, slot, sourceOf } = whole;
  const [height, width] = shapeOf(values);
  const rows = rowsInView(whole.rows, height);
  const columns = pageAround(Math.min(whole.column ?? 0, width - 1), whole.mostColumns ?? MOST_IN_VIEW, width);
  /** @returns {[number, number]} */
  const inWhole = (/** @type {number} */ cell) => {
    const [row, column] = place(cell, columns.length);
    return [rows[row], columns[column]];
  };
  /**
   * @param {number} row
   * @param {number} column
   * @returns {Target[]}
   */
  const targetOf = (row, column) => {
    const [down, across] = [rows.indexOf(row), columns.indexOf(column)];
    return down < 0 || across < 0 ? [] : [{ on: part, plane: 0, cell: down * columns.length + across }];
  };
  const isCut = columns.length < width;
  const sources = sourceOf && rows.flatMap((row) => columns.map((column) => sourceOf(row, column)));
  /** @type {Figure<S>} */
  const inView = grid({
    values: matrix(rows.length, columns.length, (row, column) => values[rows[row]][columns[column]]),
    note: shapeText(height, width) + (isCut ? ` [:, ${columns[0]}:${columns[0] + columns.length}]` : ""),
    whole: values,
    ...ROW_HEIGHT,
    rowLabels: label && rows.map(label),
    pending: pending && ((cell) => pending(...inWhole(cell))),
    lit: lit.flatMap(([row, column]) => targetOf(row, column)).map(({ cell }) => cell),
    box: boxRound(rows, columns, whole.boxed),
    picked: marked ? targetOf(marked[0], marked[1])[0]?.cell : undefined,
    on: part,
    press: (cell) => ({ ...press(...inWhole(cell)), ...(slot && picking({ on: part, plane: 0, cell })) }),
    slot,
    sources,
    patterns: sources?.map((source) => (source < 0 ? UNREAD : 0)),
    ...whole.look,
  });
  const isMapped = !whole.withoutMap && height > MOST_IN_VIEW && height * width <= LARGEST_MAPPED;
  /** @type {Figure<S>} */
  const paged =
    whole.turnDown && rows.length < height && !isMapped ? group("paged", inView, moreRows(whole, rows)) : inView;
  const about = { kind: "matrix-window", part, variables: { label: `${label?.(height - 1).length ?? 0}ch` } };
  return {
    columns,
    targetOf,
    inWhole,
    figure: group(about, paged, isCut && moreColumns(whole, columns), isMapped && mapOf(whole, rows)),
  };
}
