// The link keys of Backprop's scenes.

import { fold } from "../../core/arrays.js";
import { fixedTensor, ofInput, oneOf, optional, tensor, whole } from "../../core/fields.js";
import { LIMITS } from "../../core/limits.js";
import { ACTIVATIONS } from "../../core/state.js";

/** @import { With } from "../../types.js" */

export const LONGEST_SIDE = 28;
const MAP_SIDE = LIMITS.SIDE + 2 * LIMITS.PAD;

/** Each scene calls this for fields of its own, so that one's steps are not another's. */
const progress = () => ({
  descents: whole(0, 0, LIMITS.DESCENTS),
  nudged: optional(whole(0, 0, 1e6)),
});

/** No sum of these numbers is 0, where ReLU bends. */
export const CONV_FIELDS = {
  ...progress(),
  bx: tensor(fold([1, 2, 0, 1, 0, 1, 3, 1, 2, 1, 0, 2, 1, 0, 1, 2], 4), LONGEST_SIDE, LONGEST_SIDE),
  bw: tensor(fold([1, -1, 0, 2], 2), LIMITS.FILTER_SIDE, LIMITS.FILTER_SIDE),
  bb: fixedTensor([0]),
  target: tensor(fold([-1, 7, 1, 2, -1, 5, 1, 2, 4], 3), LONGEST_SIDE, LONGEST_SIDE),
  act: oneOf(...ACTIVATIONS),
};

export const AFFINE_FIELDS = {
  ...progress(),
  bx: fixedTensor(fold([1, 2, 0, 3, 1, 2], 3)),
  bw: fixedTensor(fold([1, 0, -1, 2, 1, 1], 2)),
  bb: fixedTensor([0, 0]),
  target: fixedTensor(fold([1, 3, 3, 5], 2)),
  act: oneOf(...ACTIVATIONS),
};

export const PICTURE_FIELDS = {
  descents: ofInput(progress().descents),
  nudged: ofInput(progress().nudged),
  target: ofInput(optional(tensor([[0]], MAP_SIDE, MAP_SIDE))), // null lets the server suggest one
};

/** @typedef {With<typeof PICTURE_FIELDS>} State What all three scenes have. */
/** @typedef {With<typeof CONV_FIELDS>} ExampleState */
