// A matrix product as it is written on the board: `x · W + b`, or its transpose, `W i + b`.

import { cellsWhere, place, shapeOf, transpose, valueAt } from "../../core/arrays.js";
import { say } from "../../core/words.js";

/** @import { Target } from "../../core/state.js" */
/** @import { Matrix } from "../../types.js" */
/** @import { Pass } from "./cell.js" */

/** @typedef {{ on: "x" | "w", name: string, values: Matrix }} Factor */

/**
 * Its rows, columns and cells are all as drawn.
 * @typedef {object} Product
 * @property {boolean} isTurned
 * @property {Factor} left
 * @property {Factor} right
 * @property {number} row Of the left factor and of the result, at this step.
 * @property {number} column Of the right factor and of the result.
 * @property {number[]} lying That row's numbers.
 * @property {number[]} standing That column's numbers.
 * @property {number[]} biases
 */

/** @typedef {{ x?: number[], w?: number[], b?: number[], y?: number[], term?: number }} Lit */

/**
 * From `x · W + b` to the board's notation, or back.
 * @param {boolean} isTurned
 * @param {Matrix} values
 */
export const turned = (isTurned, values) => (isTurned ? transpose(values) : values);

/**
 * @param {Pick<Pass, "x" | "w" | "b">} layer
 * @param {boolean} isTurned
 * @param {number} index The step.
 * @returns {Product}
 */
export function productOf({ x, w, b }, isTurned, index) {
  /** @type {Factor[]} */
  const factors = [
    { on: "x", name: isTurned ? "i" : "x", values: turned(isTurned, x) },
    { on: "w", name: "W", values: turned(isTurned, w) },
  ];
  const cell = place(index, b.length);
  const [[left, right], [row, column]] = isTurned ? [factors.toReversed(), cell.toReversed()] : [factors, cell];
  const standing = right.values.map((line) => line[column]);
  return { isTurned, left, right, row, column, lying: left.values[row], standing, biases: b };
}

/**
 * The step, from 0, that works out a cell of the result.
 * @param {Product} product
 * @param {number} cell
 */
export function stepOfCell({ isTurned, right, biases }, cell) {
  const [row, column] = place(cell, right.values[0].length);
  return isTurned ? column * biases.length + row : cell;
}

/**
 * The cells that are tied to the one pointed at, and its term if this step's sum has it.
 * @param {Product} product
 * @param {Target | null} pointed
 * @returns {Lit}
 */
export function tiesOf({ isTurned, left, right, row, column }, pointed) {
  if (!pointed) return {};
  const { on, cell } = pointed;
  const result = left.values.map(() => right.values[0]);
  const [down, across] = place(cell, shapeOf(on === left.on ? left.values : right.values)[1]);
  const inRow = (/** @type {Matrix} */ grid, wanted = down) => cellsWhere(grid, (at) => at === wanted);
  const inColumn = (/** @type {Matrix} */ grid, wanted = across) => cellsWhere(grid, (_, at) => at === wanted);
  if (on === left.on) {
    return { [right.on]: inRow(right.values, across), y: inRow(result), term: down === row ? across : undefined };
  }
  if (on === right.on) {
    return { [left.on]: inColumn(left.values, down), y: inColumn(result), term: across === column ? down : undefined };
  }
  if (on === "b") return { y: isTurned ? inRow(result, cell) : inColumn(result, cell) };
  const sources = { [left.on]: inRow(left.values), [right.on]: inColumn(right.values) };
  return { ...sources, b: [isTurned ? down : across], y: [cell] };
}

/**
 * Makes the right factor's numbers in the side panel act as they do on the board.
 * @param {Product} product
 */
export const panelTargets =
  ({ isTurned, right, column }) =>
  (/** @type {number} */ term, /** @type {number} */ shown) => ({
    target: { on: right.on, plane: 0, cell: term * right.values[0].length + (isTurned ? column : shown) },
  });

/**
 * The caption for a picked input, weight or bias.
 * @param {Product} product
 * @param {Target | null} pick
 */
export function pickWords({ left, right, biases }, pick) {
  if (pick?.on === "b") return say("affine.biasFeeds", { value: biases[pick.cell] });
  const factor = [left, right].find(({ on }) => on === pick?.on);
  if (!pick || !factor) return undefined;
  const value = valueAt(factor.values, pick.cell);
  return factor.on === "x"
    ? say("affine.inputFeeds", { value, count: biases.length })
    : say("affine.weightFeeds", { value });
}
