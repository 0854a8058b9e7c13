// The transposed layer's link keys and controls.

import { clamp, matrix, resize, shapeOf } from "../../core/arrays.js";
import { real, tensor, whole } from "../../core/fields.js";
import { t } from "../../core/i18n.js";
import { LIMITS } from "../../core/limits.js";
import { stepper } from "../../ui/controls.js";

/** @import { Matrix, With } from "../../types.js" */

/** @typedef {"stamps" | "product" | "roundtrip" | "checker"} Kind */
/** @typedef {With<ReturnType<typeof fieldsFor>>} State */

const LARGEST_INPUT = 8;
export const PICTURE_SIDES = { least: 8, most: 28 };

/** @param {Matrix} x @param {Matrix} w @param {number} stride */
export const fieldsFor = (x, w, stride) => ({
  tx: tensor(x, LARGEST_INPUT, LARGEST_INPUT),
  tw: tensor(w, LIMITS.FILTER_SIDE, LIMITS.FILTER_SIDE),
  tb: real(0, -LIMITS.VALUE, LIMITS.VALUE),
  tstride: whole(stride, 1, LIMITS.STRIDE),
  tpad: whole(0, 0, LIMITS.PAD),
  tdilation: whole(1, 1, LIMITS.DILATION),
  extra: whole(0, 0, LIMITS.STRIDE - 1),
});

/** @param {State} state */
const mostExtra = ({ tstride, tdilation }) => Math.max(tstride, tdilation) - 1;

/** What the transposed layer shares with the convolution that it mirrors. @param {State} state */
export const settingsOf = ({ tw, tstride, tpad, tdilation }) => ({
  w: [[tw]],
  stride: [tstride, tstride],
  pad: [tpad, tpad],
  dilation: [tdilation, tdilation],
});

/** @param {State} state @param {Matrix} x */
export const requestOf = (state, x) => ({
  x: [x],
  ...settingsOf(state),
  b: [state.tb],
  output_pad: [state.extra, state.extra],
});

/** A round trip's window must fit on the picture. Elsewhere, cropping must leave some output.
 * @param {Kind} kind @param {State} state */
function isPossible(kind, { x, tx, tw, tstride, tpad, tdilation, extra }) {
  const spans = shapeOf(tw).map((size) => (size - 1) * tdilation + 1);
  if (kind !== "roundtrip") return spans.every((span, n) => (shapeOf(tx)[n] - 1) * tstride + span + extra > 2 * tpad);
  return spans.every((span, n) => span <= clamp(shapeOf(x[0])[n], PICTURE_SIDES.least, PICTURE_SIDES.most) + 2 * tpad);
}

/** A square of another size. A matrix of one repeated value stays so. @param {Matrix} old @param {number} side */
const resized = (old, side) =>
  new Set(old.flat()).size === 1 ? matrix(side, side, () => old[0][0]) : resize(old, side, side, 1);

/** @param {Kind} kind */
export function steppers(kind) {
  /** @param {string} label @param {"tx" | "tw" | "tstride" | "tpad" | "tdilation" | "extra"} key
   * @param {number} least @param {number} most */
  const make = (label, key, least, most) => () => {
    const get = (/** @type {State} */ state) => (typeof state[key] === "number" ? state[key] : state[key].length);
    const set = (/** @type {number} */ value, /** @type {State} */ state) => {
      const patch = { [key]: typeof state[key] === "number" ? value : resized(state[key], value) };
      const next = { ...state, ...patch };
      const extra = Math.min(next.extra, mostExtra(next));
      return isPossible(kind, { ...next, extra }) && (key !== "extra" || extra === value) ? { ...patch, extra } : null;
    };
    return stepper(t(label), { get, set }, least, most);
  };
  return {
    input: make("transposed.inputSize", "tx", 1, LARGEST_INPUT),
    size: make("size", "tw", 1, LIMITS.FILTER_SIDE),
    stride: make("stride", "tstride", 1, LIMITS.STRIDE),
    pad: make("pad", "tpad", 0, LIMITS.PAD),
    dilation: make("dilation", "tdilation", 1, LIMITS.DILATION),
    extra: make("transposed.extra", "extra", 0, LIMITS.STRIDE - 1),
  };
}
