// The arithmetic, its code and its layer: for the boxed window, its pooled cell, or one Affine score.

import { flat, valueAt } from "../../core/arrays.js";
import { say } from "../../core/words.js";
import { inputFor, windowRow } from "../../model/input-figures.js";
import { dotProduct, largestFirst } from "../../model/sheets/dot-product.js";
import { poolingSheet } from "../../model/sheets/pooling.js";
import { blockOf, following, followingWinner, pooling, subjectOf } from "./patch.js";

/** @import { Frame, Moment } from "../../types.js" */
/** @import { State, Trace } from "./move.js" */

/** @typedef {Pick<Frame<State>, "sheet" | "code" | "layer" | "output">} Sum */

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
function windowSum(state, trace, at, window) {
  const { weights, bias } = filterOf(state);
  const { jump, activation } = state;
  const x = [trace.pictures[at.index]];
  const sum = {
    ...windowRow(inputFor(x, trace.plane.top, trace.layout), window),
    matrix: flat(weights).map((weight) => [weight]),
    column: 0,
    filterLook: { title: say("filterNumber", { number: state.filter + 1 }) },
    bias: [bias],
    sums: [valueAt(trace.u[at.index], window)],
    curve: trace.curve,
    y: valueAt(trace.maps[at.index], window),
  };
  return {
    sheet: dotProduct(sum, at),
    code: { source: trace.conv_source, lit: LIT },
    output: {
      maps: [trace.maps[at.index]],
      open: (_, cell) => following(trace, at.index, cell),
      current: [0, window],
      chains: true,
    },
    layer: () => ({ route: "conv", request: { x, w: [[weights]], b: [bias], stride: [jump, jump], activation } }),
  };
}

/**
 * @param {Trace} trace
 * @param {Moment} at
 * @param {number} digit
 * @returns {Sum}
 */
function scoreSum(trace, at, digit) {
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
    output: { maps: [[trace.scores[at.index]]], open: (_, score) => ({ score, pick: null }) },
    layer: () => ({ route: "affine", request: { x: [row], w, b }, filter: digit }),
  };
}

/**
 * @param {Trace} trace
 * @param {Moment} at
 * @param {number} block
 * @returns {Sum}
 */
function blockSum(trace, at, block) {
  const [map, pooled] = [trace.maps[at.index], trace.pooled[at.index]];
  const working = { y: valueAt(pooled, block), shading: { reach: trace.reach } };
  const size = trace.pool_layout.axes.map((axis) => axis.size);
  return {
    sheet: poolingSheet({ ...pooling(trace, at.index, block), ...working }, at),
    code: { source: trace.pool_source, lit: ["largest"] },
    output: { maps: [pooled], open: (_, cell) => followingWinner(trace, at.index, cell), chains: true },
    layer: () => ({ route: "pool", request: { x: [map], size } }),
  };
}

/**
 * @param {State} state
 * @param {Trace} trace
 * @param {Moment} at
 * @param {number} window The boxed one.
 */
export function workingOf(state, trace, at, window) {
  const subject = subjectOf(state, trace, at, window);
  if (subject === "score") return scoreSum(trace, at, Number(state.score));
  return subject === "block"
    ? blockSum(trace, at, Number(blockOf(trace, window)))
    : windowSum(state, trace, at, window);
}
