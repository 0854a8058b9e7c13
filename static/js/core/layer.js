// The convolution that the views share: what to ask the server, and which settings can go together.

import { shapeOf, times } from "./arrays.js";

/** @import { State } from "./state.js" */
/** @typedef {Pick<State, "x" | "w" | "b" | "stride" | "pad" | "dilation" | "flip" | "activation">} ConvRequest */

/** @param {ConvRequest} state @returns {ConvRequest} */
export function convRequest({ x, w, b, stride, pad, dilation, flip, activation }) {
  return { x, w, b, stride, pad, dilation, flip, activation };
}

/** @param {State} state */
export const convNeeds = (state) => Object.values(convRequest(state));

/** (Fh, Fw) @param {Pick<State, "w">} state */
export const filterSize = (state) => shapeOf(state.w[0][0]);

/** @param {ConvRequest} layer */
export function windowFits(layer) {
  const { x, pad, dilation } = layer;
  const sides = shapeOf(x[0]);
  return pad === "same" || filterSize(layer).every((size, n) => (size - 1) * dilation[n] < sides[n] + 2 * pad[n]);
}

/** @param {State} state */
export const isPossible = (state) =>
  state.w[0].length === state.x.length &&
  state.b.length === state.w.length &&
  state.filter < state.w.length &&
  windowFits(state);

/** The layer, changed as little as it must be to run on another picture.
 * @param {State} state @param {number[][][]} x @returns {Pick<State, "x" | "w" | "pad">} */
export function layerFor(state, x) {
  const channelsAgree = state.w[0].length === x.length;
  const w = channelsAgree ? state.w : state.w.map((filter) => times(x.length, () => filter[0]));
  return { x, w, pad: windowFits({ ...state, x, w }) ? state.pad : "same" };
}

/** The selected filter by itself, on a picture of one channel.
 * @param {State} state @param {number[][][]} x @returns {ConvRequest} */
export function oneFilter(state, x) {
  const { w, pad } = layerFor(state, x);
  return convRequest({ ...state, x, pad, w: [w[state.filter]], b: [state.b[state.filter]] });
}

/** @param {State} state @param {number[][]} weights One channel of the selected filter. */
export function withWeights(state, weights, channel = 0, filter = state.filter) {
  return state.w.with(filter, state.w[filter].with(channel, weights));
}
