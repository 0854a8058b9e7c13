// The equation in grids, and below it the column lying over the row.

import { clamp, range, reachOf, shapeOf } from "../../core/arrays.js";
import { LIMITS } from "../../core/limits.js";
import { format } from "../../core/numbers.js";
import { say } from "../../core/words.js";
import { grid, group, operator } from "../../model/figures.js";
import { foldedStrips, fullShading, isLong, longFactorSize, longResultSize } from "./long-board.js";
import { turned } from "./product.js";
import { biasesSlot, factorSlot } from "./slots.js";

/** @import { Figure, GridFigure, Look } from "../../model/figures.js" */
/** @import { Matrix } from "../../types.js" */
/** @import { Factor, Lit, Product } from "./product.js" */
/** @import { WithLayer } from "./slots.js" */

const SCALE = 1.15;
/** Cells shrink once the equation is wider or taller than this many. */
const [MOST_ACROSS, MOST_DOWN] = [24, 12];
const MOST_WIDER = 1.5;

/**
 * Pale, so that the numbers lead.
 * @param {Factor} factor
 * @returns {Pick<Look, "paint" | "reach">}
 */
export function factorShading(factor) {
  const { on, values } = factor;
  if (Math.max(...shapeOf(values)) > LIMITS.SIDE) return fullShading(factor);
  return on === "x" ? { paint: "ink", reach: 2.2 * reachOf(values) } : { reach: 1.5 * reachOf(values) };
}

/** @param {Product} product */
export function cellsAcross({ isTurned, lying, right }) {
  const width = right.values[0].length;
  return lying.length + 2 * width + (isTurned ? 1 : width);
}

/** @param {Product} product */
function scaleOf(product) {
  const down = Math.max(product.left.values.length, product.right.values.length);
  return SCALE * Math.min(1, MOST_ACROSS / cellsAcross(product), MOST_DOWN / down);
}

/**
 * Sums have more digits than their factors, so their cells may be wider.
 * @param {Product} product
 * @param {Matrix} results
 */
export function resultSize(product, results) {
  if (isLong(product)) return longResultSize(product);
  const digits = (/** @type {Matrix} */ values) => Math.max(2, ...values.flat().map((value) => format(value).length));
  const wider = clamp(digits(results) / digits([...product.left.values, ...product.right.values]), 1, MOST_WIDER);
  return { scale: wider * scaleOf(product), aspect: 1 / wider };
}

/**
 * The input comes first in the page in both notations, so that a paste with nothing picked replaces it.
 * @param {Product} product
 * @param {Lit} lit
 * @returns {Figure<WithLayer>[]}
 */
function factors(product, lit) {
  const { isTurned, left, right, row, column, lying, standing } = product;
  const boxes = {
    [left.on]: { row, column: 0, columns: lying.length },
    [right.on]: { row: 0, column, rows: standing.length },
  };
  /** @returns {Figure<WithLayer>} */
  const figure = (/** @type {Factor} */ factor) =>
    grid({
      values: factor.values,
      title: factor.name,
      part: factor.on,
      kind: factor === left ? "left-factor" : "right-factor",
      ...factorShading(factor),
      ...(isLong(product) ? longFactorSize(product, factor) : { scale: scaleOf(product) }),
      lit: lit[factor.on],
      box: boxes[factor.on],
      on: factor.on,
      slot: factorSlot(`a${factor.on}`, isTurned),
    });
  const [input, weights] = isTurned ? [right, left] : [left, right];
  return [figure(input), operator("·"), figure(weights)];
}

/** @param {Product} product */
const equationLine = (product) => ({
  kind: "figures equation",
  variables: { "operator-drop": isLong(product) ? 0.25 : scaleOf(product) / SCALE / 2 },
});

/**
 * @param {Product} product
 * @param {Lit} lit
 * @param {GridFigure<WithLayer>} result
 * @returns {Figure<WithLayer>}
 */
export function equation(product, lit, result) {
  const { isTurned, left, right, row, column, biases } = product;
  /** @type {Figure<WithLayer>} */
  const bias = grid({
    values: turned(isTurned, [biases]),
    title: "b",
    ...factorShading(isTurned ? left : right),
    ...(isLong(product) ? longResultSize(product) : { scale: scaleOf(product) }),
    lit: lit.b,
    box: isTurned ? { row, column: 0 } : { row: 0, column },
    on: "b",
    slot: biasesSlot(isTurned),
  });
  return group(
    equationLine(product),
    ...factors(product, lit),
    // Each sign is in its grid's part, so that a lesson shows the two together.
    group({ kind: "figures after-factors", part: "b" }, operator("+"), bias),
    group({ kind: "figures after-factors", part: "y" }, operator("="), result),
  );
}

/**
 * @param {Product} product
 * @returns {Figure<WithLayer>}
 */
export const brokenEquation = (product) =>
  group(equationLine(product), ...factors(product, {}), group("figures after-factors", operator("= ?")));

/**
 * Numbers with no partner are lit.
 * @param {Product} product
 * @param {boolean | null} hasProducts Null if there will be none.
 * @returns {Figure<WithLayer>}
 */
export function strips(product, hasProducts) {
  if (isLong(product) && hasProducts !== null) return foldedStrips(product, hasProducts);
  const { left, right, lying, standing } = product;
  const pairs = Math.min(lying.length, standing.length);
  const longest = Math.max(lying.length, standing.length);
  const products = range(pairs).map((term) => lying[term] * standing[term]);
  const strip = (/** @type {number[]} */ values, /** @type {string} */ name) => ({
    values: [values],
    rowLabels: [say(`affine.strip.${name}`)],
    scale: SCALE * Math.min(1, MOST_ACROSS / 2 / longest),
    aspect: 0.75 * (isLong(product) ? longest / MOST_ACROSS : 1),
    lit: range(values.length - pairs, pairs),
  });
  return group(
    { kind: "overlay-strips", part: "turn" },
    grid({ ...strip(standing, "column"), ...factorShading(right), on: "turned", press: null }),
    grid({ ...strip(lying, "row"), ...factorShading(left) }),
    hasProducts !== null &&
      grid({ ...strip(products, "products"), reach: 1.5 * reachOf(products), pending: () => !hasProducts }),
  );
}
