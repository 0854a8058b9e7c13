// The arithmetic, its code and its layer: for the boxed window, or for one Affine score.

import { flat, valueAt } from "../../core/arrays.js";
import { say } from "../../core/words.js";
import { inputFor, windowRow } from "../../model/input-figures.js";
import { dotProduct, largestFirst } from "../../model/sheets/dot-product.js";

/** @import { Frame, Moment } from "../../types.js" */
/** @import { State, Trace } from "./move.js" */

/** @typedef {Pick<Frame<State>, "sheet" | "code" | "layer">} Sum */

const LIT = ["multiply", "add the bias"];

/**
 * The selected filter, for one channel.
 * @param {State} state
 */
export const filterOf = ({ w, b, filter }) => ({ weights: w[filter][0], bias: b[filter] });

/**
 * @param {State} state
 * @param {Trace} trace
 * @param {Moment} at
 * @param {number} window
 * @returns {Sum}
 */
export function windowSum(state, trace, at, window) {
  const { weights, bias } = filterOf(state);
  const { jump, activation } = state;
  const x = [trace.pictures[at.index]];
  const sum = {
    ...windowRow(inputFor(x, trace.plane.top, trace.layout), window),
    matrix: flat(weights).map((weight) => [weight]),
    column: 0,
    bias: [bias],
    sums: [valueAt(trace.u[at.index], window)],
    curve: trace.curve,
    y: valueAt(trace.maps[at.index], window),
  };
  return {
    sheet: dotProduct(sum, at),
    code: { source: trace.conv_source, lit: LIT },
    layer: () => ({ route: "conv", request: { x, w: [[weights]], b: [bias], stride: [jump, jump], activation } }),
  };
}

/**
 * @param {Trace} trace
 * @param {Moment} at
 * @param {number} digit
 * @returns {Sum}
 */
export function scoreSum(trace, at, digit) {
  const { affine_w: w, affine_b: b } = trace;
  const row = flat(trace.pictures[at.index]);
  const sum = {
    row,
    rowTitle: say("shift.row"),
    rowLook: trace.shading,
    matrix: w,
    column: digit,
    bias: b,
    sums: trace.scores[at.index],
    rank: largestFirst,
  };
  return {
    sheet: dotProduct(sum, at),
    code: { source: trace.affine_source, lit: LIT },
    layer: () => ({ route: "affine", request: { x: [row], w, b }, filter: digit }),
  };
}
