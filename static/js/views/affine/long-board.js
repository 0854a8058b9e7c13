// A product with more terms than can be printed: the factors as colour, and the row and the column folded to be seen.

import { fold, range, reachOf, shapeOf } from "../../core/arrays.js";
import { LIMITS } from "../../core/limits.js";
import { say } from "../../core/words.js";
import { grid, group } from "../../model/figures.js";

/** @import { Figure } from "../../model/figures.js" */
/** @import { Factor, Product } from "./product.js" */
/** @import { WithLayer } from "./slots.js" */

/** In standard cells: the long side of each factor, the most for its short side, and the side of a folded list. */
const ROOM = { lying: 9, standing: 4.8, short: 3, folded: 2.8 };
/** The most for one row of the left factor, or one column of the right. */
const THICKEST = 0.6;
/** In standard cells: the most for one result, and for them all. */
const RESULTS = { wide: 1.45, high: 0.85, across: 14.5, down: 7 };

/** @param {Product} product */
export const isLong = ({ lying, standing }) => Math.max(lying.length, standing.length) > LIMITS.SIDE;

/**
 * @param {number} wide
 * @param {number} high
 */
const cellsOf = (wide, high) => ({ scale: wide, aspect: high / wide });

/**
 * @param {Product} product
 * @param {Factor} factor
 */
export function longFactorSize({ left }, factor) {
  const [rows, columns] = shapeOf(factor.values);
  const thickness = (/** @type {number} */ count) => Math.min(THICKEST, ROOM.short / count);
  return factor === left
    ? cellsOf(ROOM.lying / columns, thickness(rows))
    : cellsOf(thickness(columns), ROOM.standing / rows);
}

/**
 * Of the biases too.
 * @param {Product} product
 */
export const longResultSize = ({ left, right }) =>
  cellsOf(
    Math.min(RESULTS.wide, RESULTS.across / right.values[0].length),
    Math.min(RESULTS.high, RESULTS.down / left.values.length),
  );

/**
 * As nearly square as its length allows, so that a flattened square picture is itself again.
 * @param {number[]} values
 */
function folded(values) {
  const rows = Math.max(...range(Math.floor(Math.sqrt(values.length)), 1).filter((n) => values.length % n === 0));
  const columns = values.length / rows;
  return { values: fold(values, columns), ...cellsOf(ROOM.folded / columns, ROOM.folded / rows) };
}

/**
 * With no numbers to lead, the colours are at full strength.
 * @param {Factor} factor
 * @returns {{ paint: "ink" | "signed", reach: number }}
 */
export const fullShading = ({ on, values }) => ({ paint: on === "x" ? "ink" : "signed", reach: reachOf(values) });

/**
 * @param {Product} product
 * @param {boolean} hasProducts
 * @returns {Figure<WithLayer>}
 */
export function foldedStrips({ left, right, lying, standing }, hasProducts) {
  const named = (/** @type {string} */ name) => ({ title: say(`affine.folded.${name}`), note: "" });
  const products = lying.map((value, term) => value * standing[term]);
  return group(
    { kind: "figures folded-strips", part: "turn" },
    grid({ ...folded(lying), ...named("row"), ...fullShading(left) }),
    grid({ ...folded(standing), ...named("column"), ...fullShading(right), on: "turned", press: null }),
    grid({ ...folded(products), ...named("products"), pending: () => !hasProducts }),
  );
}
