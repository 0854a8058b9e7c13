// A large matrix seen through a window: some rows and columns in full, beside a map of the whole.

import { matrix, pageAround, place, range, shapeOf } from "../core/arrays.js";
import { el, setAttribute } from "../core/dom.js";
import { shapeText } from "../core/numbers.js";
import { Grid } from "./grid.js";

/** @import { Matrix } from "../types.js" */
/** @import { Box, Look } from "./grid.js" */

/**
 * @typedef {object} WindowLook Rows and columns are those of the whole matrix.
 * @property {Matrix} values
 * @property {number[]} rows Rows to keep in view, most wanted first.
 * @property {number} [column] A column to keep in view.
 * @property {(row: number, column: number) => boolean} [pending]
 * @property {Matrix} [lit] [row, column] pairs.
 * @property {(row: number, column: number) => boolean} [boxed]
 * @property {(row: number) => string} [label]
 * @property {Partial<Look>} look
 */

const [MOST_ROWS, MOST_COLUMNS] = [9, 9];
const LARGEST_MAPPED = 8000;
const ROW_HEIGHT = { scale: 0.95, aspect: 0.8, least: 1.25 };

/** The wanted rows, with their neighbours where there is room. @param {number[]} wanted @param {number} count */
function rowsInView(wanted, count) {
  const page = pageAround(wanted[0], MOST_ROWS, count);
  if (wanted.every((row) => page.includes(row))) return page;
  const byDistance = page.toSorted((a, b) => Math.abs(a - wanted[0]) - Math.abs(b - wanted[0]));
  return [...new Set([...wanted, ...byDistance])].slice(0, MOST_ROWS).sort((a, b) => a - b);
}

/** The box round the cells that pass a test.
 * @param {number[]} rows @param {number[]} columns @param {WindowLook["boxed"]} boxed @returns {Box | null} */
function boxRound(rows, columns, boxed) {
  const down = range(rows.length).filter((row) => columns.some((column) => boxed?.(rows[row], column)));
  const across = range(columns.length).filter((column) => rows.some((row) => boxed?.(row, columns[column])));
  return down.length ? { row: down[0], column: across[0], rows: down.length, columns: across.length } : null;
}

export class MatrixWindow {
  #rows = [0];
  #columns = [0];
  #map;

  /** @param {{ part?: string, mapped?: boolean, columns?: number, pick?: (row: number, column: number) => void }} options */
  constructor({ part, mapped = true, columns = MOST_COLUMNS, pick }) {
    this.mostColumns = columns;
    this.mapped = mapped;
    this.grid = new Grid({
      pick:
        pick &&
        ((cell) => pick(this.#rows[place(cell, this.#columns.length)[0]], this.#columns[cell % this.#columns.length])),
    });
    this.#map = new Grid({
      kind: "thumbnail whole",
      name: part,
      pick: pick && ((cell) => pick(Math.floor(cell / this.#map.columns), cell % this.#map.columns)),
    });
    this.element = el("div", { class: "matrix-window", "data-part": part }, this.grid.element, this.#map.element);
  }

  /** Where a cell of the whole matrix is on the screen. @param {number} row @param {number} column */
  rectOf(row, column) {
    const [down, across] = [this.#rows.indexOf(row), this.#columns.indexOf(column)];
    return down < 0 || across < 0 ? undefined : this.grid.rectOf(down * this.#columns.length + across);
  }

  /** @param {WindowLook} whole */
  show({ values, rows: wanted, column = 0, pending, lit = [], boxed, label, look }) {
    const [height, width] = shapeOf(values);
    const [rows, columns] = [rowsInView(wanted, height), pageAround(column, this.mostColumns, width)];
    [this.#rows, this.#columns] = [rows, columns];
    const inView = lit.filter(([row, at]) => rows.includes(row) && columns.includes(at));
    const part = columns.length < width ? ` [:, ${columns[0]}:${columns[0] + columns.length}]` : "";
    this.grid.show({
      values: matrix(rows.length, columns.length, (row, at) => values[rows[row]][columns[at]]),
      note: shapeText(height, width) + part,
      ...ROW_HEIGHT,
      rowLabels: label && rows.map(label),
      pending: pending && ((cell) => pending(rows[Math.floor(cell / columns.length)], columns[cell % columns.length])),
      lit: inView.map(([row, at]) => rows.indexOf(row) * columns.length + columns.indexOf(at)),
      box: boxRound(rows, columns, boxed),
      ...look,
    });
    this.grid.element.style.setProperty("--label", `${label?.(height - 1).length ?? 0}ch`);

    const isMapped = this.mapped && height > MOST_ROWS && height * width <= LARGEST_MAPPED;
    setAttribute(this.#map.element, "hidden", !isMapped);
    if (!isMapped) return;
    this.#map.show({
      values,
      paint: look.paint,
      reach: look.reach,
      secret: look.secret,
      pending: pending && ((cell) => pending(Math.floor(cell / width), cell % width)),
      lit: lit.map(([row, at]) => row * width + at),
      box: { row: rows[0], column: 0, rows: rows[rows.length - 1] - rows[0] + 1, columns: width },
    });
  }
}
