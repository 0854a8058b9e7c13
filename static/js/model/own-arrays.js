// The arrays that a scene lets the user replace all at once.

import { LIMITS } from "../core/limits.js";
import { inputOf, withFilters } from "./layer.js";
import { withNumbers } from "./picture.js";

/** @import { State } from "../core/state.js" */
/** @import { Demand } from "./picture.js" */

/**
 * @typedef {object} OwnArray
 * @property {string} label A catalogue key.
 * @property {("filters" | "channels" | "height" | "width" | "rows" | "columns" | "length")[]} axes Outermost first.
 * @property {unknown[]} values Nested as deep as `axes` is long.
 * @property {number[]} most Each axis's limit.
 * @property {number[]} [least] By default, 1.
 */

/**
 * @template S
 * @typedef {object} OwnArrays
 * @property {(state: S) => { x: OwnArray, w?: OwnArray, b?: OwnArray }} read
 * @property {(state: S, changed: { x?: any[], w?: any[], b?: number[] }) => Partial<S>} write Each array has the axes
 *   and is within the limits that `read` gave. It throws a Problem if they cannot go together.
 */

const { CHANNELS, FILTERS, FILTER_SIDE, SIDE } = LIMITS;

/**
 * For a scene that takes only the shared input.
 * @param {Demand} [demand] If it takes one channel.
 * @returns {OwnArrays<State>}
 */
export const inputArrays = (demand) => ({
  read: (state) => ({
    x: {
      label: "input",
      axes: ["channels", "height", "width"],
      values: inputOf(state),
      most: demand ? [1, demand.most, demand.most] : [CHANNELS, SIDE, SIDE],
      least: demand && [1, demand.least, demand.least],
    },
  }),
  write: (state, { x }) => (x ? withNumbers(state, x) : {}),
});

/**
 * For a scene that shows the shared convolution.
 * @param {Demand} [demand]
 * @returns {OwnArrays<State>}
 */
export const layerArrays = (demand) => ({
  read: (state) => ({
    ...inputArrays(demand).read(state),
    w: {
      label: "filters",
      axes: ["filters", "channels", "height", "width"],
      values: state.w,
      most: [FILTERS, CHANNELS, FILTER_SIDE, FILTER_SIDE],
    },
    b: { label: "bias", axes: ["length"], values: state.b, most: [FILTERS] },
  }),
  write(state, { x, w, b }) {
    const input = inputArrays(demand).write(state, { x });
    return { ...input, ...(w ? withFilters({ ...state, ...input }, w, b) : b && { b }) };
  },
});
