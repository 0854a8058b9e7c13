// The transposed layer's link keys, what to ask the server, and which settings can go together.

import { shapeOf } from "../../core/arrays.js";
import { pair, real, tensor, whole } from "../../core/fields.js";
import { LIMITS } from "../../core/limits.js";
import { pixelsNeeded } from "../../model/geometry.js";

/** @import { Demand } from "../../model/picture.js" */
/** @import { Matrix, With } from "../../types.js" */

/** @typedef {"stamps" | "product" | "roundtrip" | "checker"} Kind */
/** @typedef {With<ReturnType<typeof fieldsFor>>} State */

export const LARGEST_INPUT = 8;
export const LARGEST_PICTURE = 28;

/**
 * @param {Matrix} x
 * @param {Matrix} w
 */
export const fieldsFor = (x, w) => ({
  tx: tensor(x, LARGEST_INPUT, LARGEST_INPUT),
  tw: tensor(w, LIMITS.FILTER_SIDE, LIMITS.FILTER_SIDE),
  tb: real(0, -LIMITS.VALUE, LIMITS.VALUE),
  tstride: whole(2, 1, LIMITS.STRIDE),
  tpad: whole(0, 0, LIMITS.PAD),
  tdilation: whole(1, 1, LIMITS.DILATION),
  extra: pair(0, 0, LIMITS.STRIDE - 1), // the output padding
});

/**
 * The convolution that the transposed layer mirrors.
 * @param {State} state
 * @param {Matrix} x
 */
export const mirroredRequest = ({ tw, tstride, tpad, tdilation }, x) => ({
  x: [x],
  w: [[tw]],
  stride: [tstride, tstride],
  pad: [tpad, tpad],
  dilation: [tdilation, tdilation],
});

/**
 * @param {State} state
 * @param {Matrix} x
 */
export const transposedRequest = (state, x) => ({
  ...mirroredRequest(state, x),
  b: [state.tb],
  output_pad: state.extra,
});

/** @param {State} state */
export const mostExtra = ({ tstride, tdilation }) => Math.max(tstride, tdilation) - 1;

/** @param {State} state */
export const possibleExtra = (state) => state.extra.map((cells) => Math.min(cells, mostExtra(state)));

/**
 * Whether cropping leaves some of the example's output.
 * @param {State} state
 */
export const leavesOutput = ({ tx, tw, tstride: stride, tpad, tdilation: dilation, extra }) =>
  shapeOf(tw).every(
    (size, axis) => pixelsNeeded({ size, dilation, stride, windows: shapeOf(tx)[axis] }) + extra[axis] > 2 * tpad,
  );

/**
 * A round trip's picture must hold a window. With padding, one shorter than the stride could come back as nothing.
 * @param {State} state
 * @returns {Demand}
 */
export function demandOf({ tw, tstride, tpad, tdilation }) {
  const span = pixelsNeeded({ size: Math.max(...shapeOf(tw)), dilation: tdilation });
  const least = Math.max(span - 2 * tpad, tpad ? tstride : 1);
  return { least, most: Math.max(least, LARGEST_PICTURE) };
}
