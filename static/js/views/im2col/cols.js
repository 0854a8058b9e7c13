// What the im2col scenes share: the trace of `cols`, and the arithmetic of one of its rows.

import { post } from "../../core/api.js";
import { place, reachOf } from "../../core/arrays.js";
import { flag, ofInput, optional, whole } from "../../core/fields.js";
import { say } from "../../core/words.js";
import { sharedInput, windowRow } from "../../model/input-figures.js";
import { convNeeds, convRequest, inputOf } from "../../model/layer.js";

/** @import { Im2ColTrace, LayerRequest, Layout } from "../../core/wire.js" */
/** @import { Input } from "../../model/input-figures.js" */
/** @import { Matrix, Output, Timeline, With } from "../../types.js" */

export const fields = { batch: flag(), by_picture: flag(), row: ofInput(optional(whole(0, 0, 1e6))) };
export const PICTURE_NAMES = ["A", "B"];

/** @typedef {With<typeof fields>} State */

/**
 * The order of the rows: the pictures take turns at each window, or else come one after the other.
 * @typedef {{ windows: number, pictures: number, byPicture: boolean }} Order
 */

/**
 * `firstRow` is the first that is not all zeros, and `reach` is that of `rows`.
 * @typedef {Im2ColTrace & { pictures: Input[], order: Order, firstRow: number, reach: number }} Trace
 */

/**
 * @param {State} state
 * @param {number} windows
 * @returns {Order}
 */
export const orderOf = ({ batch, by_picture }, windows) => ({
  windows,
  pictures: batch ? 2 : 1,
  byPicture: by_picture,
});

/** @param {Matrix} grid */
export const mirrored = (grid) => grid.map((row) => row.toReversed());

/**
 * The second picture of a batch is the first in a mirror, so that their shapes always agree.
 * @param {State} state
 */
export const requestOf = (state) => ({
  ...convRequest(state),
  second: state.batch ? inputOf(state).map(mirrored) : null,
  by_picture: state.by_picture,
});

/**
 * @param {State} state
 * @returns {LayerRequest}
 */
export const layerOf = (state) => ({ route: "im2col", request: requestOf(state), filter: state.filter });

/** @param {State} state */
export const needs = (state) => [...convNeeds(state), state.batch, state.by_picture];

/**
 * @param {State} state
 * @param {AbortSignal} signal
 * @returns {Promise<Trace>}
 */
export async function load(state, signal) {
  const request = requestOf(state);
  const trace = await post("im2col", request, signal);
  const batch = request.second ? [request.x, request.second] : [request.x];
  const pictures = batch.map((x) => sharedInput(state, trace.layout, x));
  const found = trace.cols.findIndex((row) => row.some(Boolean));
  const order = orderOf(state, trace.layout.corners.length);
  return { ...trace, pictures, order, firstRow: Math.max(found, 0), reach: reachOf(trace.rows) };
}

/**
 * @param {State} state
 * @param {Trace} trace
 */
export const chosenRow = (state, trace) => Math.min(state.row ?? trace.firstRow, trace.cols.length - 1);

/**
 * One step for each window.
 * @param {Trace} trace
 * @returns {Timeline}
 */
export const windowTimeline = ({ layout, firstRow, order }) => ({
  count: layout.corners.length,
  unit: "unit.window",
  start: windowOfRow(order, firstRow).window + 1,
});

/**
 * @param {Order} order
 * @param {number} window
 * @param {number} picture
 */
export const rowAt = ({ windows, pictures, byPicture }, window, picture) =>
  byPicture ? picture * windows + window : window * pictures + picture;

/**
 * @param {Order} order
 * @param {number} row
 */
export function windowOfRow({ windows, pictures, byPicture }, row) {
  const [window, picture] = byPicture ? place(row, windows).toReversed() : place(row, pictures);
  return { window, picture };
}

/**
 * Windows count from 1, as in the player.
 * @param {Order} order
 */
export const rowLabel = (order) => (/** @type {number} */ row) => {
  const { window, picture } = windowOfRow(order, row);
  return `${window + 1}${order.pictures > 1 ? PICTURE_NAMES[picture] : ""}`;
};

/**
 * The row and column in `cols` of each reading of a pixel.
 * @param {{ layout: Layout, order: Order }} trace
 * @param {{ window: number, weight: number }[]} readers
 * @param {number} channel
 */
export const placesOf = ({ layout, order }, readers, channel, picture = 0) =>
  readers.map(({ window, weight }) => [rowAt(order, window, picture), channel * layout.offsets.length + weight]);

/**
 * The pixel that a number of `cols` was copied from.
 * @param {{ layout: Layout, order: Order }} trace
 * @param {number} row
 * @param {number} column
 */
export function originOf({ layout, order }, row, column) {
  const { window, picture } = windowOfRow(order, row);
  const [channel, weight] = place(column, layout.offsets.length);
  return { picture, channel, cell: layout.corners[window] + layout.offsets[weight] };
}

/**
 * Where a row's results lie in the feature maps.
 * @param {Trace} trace
 * @param {number} row
 */
export function placeOfRow({ order, layout }, row) {
  const { window, picture } = windowOfRow(order, row);
  const [oh, ow] = place(window, layout.output[1]);
  return { window, picture, oh, ow };
}

/**
 * The dot product of one row with the selected filter.
 * @param {State} state
 * @param {Trace} trace
 * @param {number} row
 */
export function rowSum(state, trace, row) {
  const { window, picture, oh, ow } = placeOfRow(trace, row);
  return {
    ...windowRow(trace.pictures[picture], window),
    windowWidth: undefined, // here a window is a row, on a phone too
    rowTitle: say("im2col.row", { name: rowLabel(trace.order)(row) }),
    matrix: trace.matrix,
    blocks: state.groups,
    column: state.filter,
    bias: state.b,
    sums: trace.rows[row],
    curve: trace.curve,
    y: trace.maps[picture][state.filter][oh][ow],
    weightActions: (/** @type {number} */ _term, /** @type {number} */ filter) => ({ press: { filter, guess: null } }),
  };
}

/**
 * Every picture's feature maps, for checking an answer.
 * @template {State} S
 * @param {S} state
 * @param {Trace} trace
 * @param {number | false} asked The row whose result the question asks for, if it does.
 * @param {(row: number) => Partial<S>} goToRow
 * @returns {Output<S>}
 */
export function outputOf({ w, filter, batch }, { maps, order }, asked, goToRow) {
  const here = asked !== false && windowOfRow(order, asked);
  return {
    maps: maps.flat(),
    open: (map, cell) => ({ ...goToRow(rowAt(order, cell, Math.floor(map / w.length))), filter: map % w.length }),
    current: here ? [here.picture * w.length + filter, here.window] : undefined,
    chains: !batch,
  };
}

/**
 * @param {State} state
 * @param {Trace} trace
 */
export const factsOf = (state, { cols, layout }) => ({
  rows: cols.length,
  columns: cols[0].length,
  windows: layout.corners.length,
  offsets: layout.offsets.length,
  height: layout.output[0],
  width: layout.output[1],
  filters: state.w.length,
  filter: state.filter + 1,
  activation: say(`activation.${state.activation}`),
});
