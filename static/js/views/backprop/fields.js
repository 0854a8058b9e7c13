// The link keys of Backprop's scenes.

import { fold } from "../../core/arrays.js";
import { fixedTensor, flag, ofInput, oneOf, optional, real, tensor, whole } from "../../core/fields.js";
import { LIMITS } from "../../core/limits.js";
import { ACTIVATIONS } from "../../core/state.js";

/** @import { With } from "../../types.js" */

export const LONGEST_SIDE = 28;
export const RATES = { least: 1e-9, most: LIMITS.VALUE };
const { FILTER_SIDE } = LIMITS;
const MAP_SIDE = LIMITS.SIDE + 2 * LIMITS.PAD;

/** Each scene calls this for fields of its own, so that one's steps are not another's. */
const progress = () => ({
  descents: whole(0, 0, LIMITS.DESCENTS),
  nudged: optional(whole(0, 0, 1e6)),
  rate: optional(real(1, RATES.least, RATES.most)), // null lets each step find its own
  hold_bias: flag(),
});

/** No sum of these numbers is 0, where ReLU bends. */
export const CONV_FIELDS = {
  ...progress(),
  bx: tensor(fold([1, 2, 0, 1, 0, 1, 3, 1, 2, 1, 0, 2, 1, 0, 1, 2], 4), LONGEST_SIDE, LONGEST_SIDE),
  bw: tensor(fold([1, -1, 0, 2], 2), FILTER_SIDE, FILTER_SIDE),
  bb: fixedTensor([0]),
  target: tensor(fold([-1, 7, 1, 2, -1, 5, 1, 2, 4], 3), LONGEST_SIDE, LONGEST_SIDE),
  act: oneOf(...ACTIVATIONS),
};

/** A bright stroke, and its edges as the filter `1 −1` finds them. The automatic rate learns that in six steps. */
export const EDGE_FIELDS = {
  ...progress(),
  hold_bias: flag(true),
  bx: tensor(fold([0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0], 4), LONGEST_SIDE, LONGEST_SIDE),
  bw: tensor([[1, 1]], FILTER_SIDE, FILTER_SIDE),
  bb: fixedTensor([0]),
  target: tensor(fold([0, -1, 1, -1, 0, 1, -1, 0, 1, -1, 0, 1], 3), LONGEST_SIDE, LONGEST_SIDE),
  act: oneOf(...ACTIVATIONS),
};

export const AFFINE_FIELDS = {
  ...progress(),
  bx: tensor(fold([1, 2, 0, 3, 1, 2], 3), FILTER_SIDE, FILTER_SIDE),
  bw: tensor(fold([1, 0, -1, 2, 1, 1], 2), FILTER_SIDE, FILTER_SIDE),
  bb: tensor([0, 0], FILTER_SIDE),
  target: tensor(fold([1, 3, 3, 5], 2), FILTER_SIDE, FILTER_SIDE),
  act: oneOf(...ACTIVATIONS),
};

export const PICTURE_FIELDS = {
  ...progress(),
  descents: ofInput(progress().descents),
  nudged: ofInput(progress().nudged),
  target: ofInput(optional(tensor([[0]], MAP_SIDE, MAP_SIDE))), // null lets the server suggest one
};

/** @typedef {With<typeof PICTURE_FIELDS>} State What all the scenes have. */
/** @typedef {With<typeof CONV_FIELDS>} ExampleState */
