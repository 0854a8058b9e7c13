// The transposed layer's link keys, what to ask the server, and which settings can go together.

import { shapeOf } from "../../core/arrays.js";
import { pair, whole } from "../../core/fields.js";
import { LIMITS } from "../../core/limits.js";
import { pixelsNeeded } from "../../model/geometry.js";
import { biasesField, LARGEST_INPUT, numbersOf, planesField } from "./numbers.js";

/** @import { Demand } from "../../model/picture.js" */
/** @import { Matrix, With } from "../../types.js" */

/** @typedef {"stamps" | "product" | "roundtrip" | "checker"} Kind */
/** @typedef {With<ReturnType<typeof fieldsFor>>} State */

export const LARGEST_PICTURE = 28;

/**
 * @param {Matrix} x
 * @param {Matrix} w
 * @param {number} planes The most channels, and the most filters.
 */
export const fieldsFor = (x, w, planes) => ({
  tx: planesField(x, planes, LARGEST_INPUT, LARGEST_INPUT),
  tw: planesField(w, planes, planes, LIMITS.FILTER_SIDE, LIMITS.FILTER_SIDE),
  tb: biasesField(),
  tstride: whole(2, 1, LIMITS.STRIDE),
  tpad: whole(0, 0, LIMITS.PAD),
  tdilation: whole(1, 1, LIMITS.DILATION),
  extra: pair(0, 0, LIMITS.STRIDE - 1), // the output padding
  tfilter: whole(0, 0, planes - 1), // the one on the board
});

/**
 * A height and a width.
 * @param {unknown[]} array
 */
export const sidesOf = (array) => shapeOf(array).slice(-2);

/**
 * An input of one row, stamped by filters of one row.
 * @param {State} state
 */
export const isSignal = ({ scene, tx, tw }) => scene !== "roundtrip" && sidesOf(tx)[0] === 1 && sidesOf(tw)[0] === 1;

/**
 * A signal is cropped only at its ends.
 * @param {State} state
 */
const padOf = (state) => [isSignal(state) && !state.extra[0] ? 0 : state.tpad, state.tpad];

/**
 * The convolution that the transposed layer mirrors.
 * @param {State} state
 * @param {Matrix[]} x
 */
export const mirroredRequest = (state, x) => ({
  x,
  w: numbersOf(state).w,
  stride: [state.tstride, state.tstride],
  pad: padOf(state),
  dilation: [state.tdilation, state.tdilation],
});

/**
 * @param {State} state
 * @param {Matrix[]} x
 */
export const transposedRequest = (state, x) => ({
  ...mirroredRequest(state, x),
  b: numbersOf(state).b,
  output_pad: state.extra,
});

/** @param {State} state */
export const mostExtra = ({ tstride, tdilation }) => Math.max(tstride, tdilation) - 1;

/** @param {State} state */
export const possibleExtra = (state) =>
  state.extra.map((cells, axis) => (axis === 0 && isSignal(state) ? 0 : Math.min(cells, mostExtra(state))));

/**
 * Whether cropping leaves some of the example's output.
 * @param {State} state
 */
export function leavesOutput(state) {
  const { tx, tw, tstride: stride, tdilation: dilation, extra } = state;
  const stamped = sidesOf(tw).map((size, axis) => pixelsNeeded({ size, dilation, stride, windows: sidesOf(tx)[axis] }));
  return padOf(state).every((pad, axis) => stamped[axis] + extra[axis] > 2 * pad);
}

/**
 * A round trip's picture must hold a window. With padding, one shorter than the stride could come back as nothing.
 * @param {State} state
 * @returns {Demand}
 */
export function demandOf({ tw, tstride, tpad, tdilation }) {
  const span = pixelsNeeded({ size: Math.max(...sidesOf(tw)), dilation: tdilation });
  const least = Math.max(span - 2 * tpad, tpad ? tstride : 1);
  return { least, most: Math.max(least, LARGEST_PICTURE) };
}
