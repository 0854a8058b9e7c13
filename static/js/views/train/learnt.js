// The learnt filters as a layer of the user's own.

import { say } from "../../core/words.js";
import { layerFor } from "../../model/layer.js";
import { leaving } from "../../model/navigation.js";
import { withNumbers } from "../../model/picture.js";

/** @import { Patch } from "../../core/state.js" */
/** @import { Snapshot } from "../../core/wire.js" */
/** @import { Matrix } from "../../types.js" */
/** @import { State } from "./fields.js" */

/**
 * Two decimals can be checked by calculator.
 * @param {number} value
 */
const rounded = (value) => Number(value.toFixed(2)) + 0; // adding 0 turns −0 into 0

/** @param {Matrix} weights */
export const roundedWeights = (weights) => weights.map((row) => row.map(rounded));

/** @param {State} state */
export const chosenFilter = ({ chosen, filters }) => Math.min(chosen, filters - 1);

/**
 * For the user's picture. The filters learnt on one channel from 0 to 1, so the biases grow as the sums will.
 * @param {State} state
 * @param {Snapshot} snapshot
 */
export function learntLayer(state, { w, b }) {
  const { picture, top } = state;
  const layer = {
    w: w.map((filter) => [roundedWeights(filter)]),
    b: b.map((bias) => rounded(bias * top * picture.length)),
    filter: chosenFilter(state),
    spare: null,
    stride: [1, 1],
    pad: [1, 1],
    dilation: [1, 1],
    pad_mode: /** @type {const} */ ("zeros"),
    groups: 1,
    flip: false,
    activation: "relu",
  };
  return { ...layer, ...layerFor(layer, picture) };
}

/**
 * The filters learnt from pictures, so any numbers that stand in front of the picture give way.
 * @param {State} state
 * @param {Snapshot} snapshot
 * @returns {Patch}
 */
export function opened(state, snapshot) {
  const layer = { ...learntLayer(state, snapshot), step: null };
  if (!state.numbers) return layer;
  return { ...withNumbers({ ...state, left: leaving(state) }, null), ...layer, notice: say("train.onPicture") };
}
