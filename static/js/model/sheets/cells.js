// The pieces that sheets are made of.

import { format, isExact, marked, operand, signOf } from "../../core/numbers.js";

/** @import { Cell, Sheet } from "../../types.js" */

/**
 * @param {import("../../core/words.js").Words} text
 * @returns {Cell}
 */
export const word = (text, span = 1, kind = "") => ({ text, span, kind: `word ${kind}` });

/**
 * @param {string} text
 * @returns {Cell}
 */
export const sign = (text) => ({ text, kind: "word sign" });

/**
 * A number that goes into a product.
 * @param {number} value
 * @param {Partial<Cell>} [more]
 * @returns {Cell}
 */
export const factor = (value, more) => ({ text: operand(value).text, kind: signOf(value), ...more });

/**
 * A number that comes out of one.
 * @param {number} value
 * @param {Partial<Cell>} [more]
 * @returns {Cell}
 */
export const outcome = (value, more) => ({ text: format(value), kind: signOf(value), ...more });

/**
 * The same with its own ≈, where no sign stands before it.
 * @param {number} value
 * @param {Partial<Cell>} [more]
 * @returns {Cell}
 */
export const total = (value, more) => outcome(value, { text: marked(value), ...more });

// These come within rounding of 0 and 1 but never reach them.
const SMOOTH = ["sigmoid", "tanh"];

/** @param {NonNullable<Sheet["activation"]>} activation */
export const activatedText = ({ curve, u, y, veiled }) =>
  veiled ? "?" : marked(y, isExact(y) && !(u && SMOOTH.includes(curve.name)));

/**
 * = if everything on the line is printed in full, and otherwise ≈.
 * @param {number} result
 * @param {number[]} factors
 */
export const equals = (result, ...factors) =>
  sign(isExact(result) && (!result || factors.every((value) => operand(value).exact)) ? "=" : "≈");
