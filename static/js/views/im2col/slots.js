// Editing the filters and the biases where One product shows them.

import { fold, shapeOf, transpose } from "../../core/arrays.js";

/** @import { Slot } from "../../model/editing.js" */
/** @import { Matrix } from "../../types.js" */
/** @import { State } from "./cols.js" */

/**
 * @param {State} state
 * @param {Matrix[]} filter
 */
const turned = ({ flip }, filter) =>
  flip ? filter.map((weights) => weights.map((row) => row.toReversed()).toReversed()) : filter;

/**
 * A column for each filter, as in W but without the zeros between groups.
 * @type {Slot<State>}
 */
export const WEIGHTS = {
  read: (state) => transpose(state.w.map((filter) => turned(state, filter).flat(2))),
  write(state, values) {
    const [, , height, width] = shapeOf(state.w);
    return { w: transpose(values).map((column) => turned(state, fold(fold(column, width), height))) };
  },
};

/** @type {Slot<State>} */
export const BIASES = { read: ({ b }) => [b], write: (_, [b]) => ({ b }) };
