// What the im2col scenes share: the trace of `cols`, and the arithmetic of one of its rows.

import { post } from "../../core/api.js";
import { place, reachOf } from "../../core/arrays.js";
import { flag, ofInput, optional, whole } from "../../core/fields.js";
import { say } from "../../core/words.js";
import { readersOf } from "../../model/geometry.js";
import { sharedInput, windowRow } from "../../model/input-figures.js";
import { convNeeds, convRequest, inputOf } from "../../model/layer.js";

/** @import { Im2ColTrace, LayerRequest, Layout } from "../../core/wire.js" */
/** @import { Input } from "../../model/input-figures.js" */
/** @import { Matrix, Timeline, With } from "../../types.js" */

export const fields = { batch: flag(), row: ofInput(optional(whole(0, 0, 1e6))) };
export const PICTURE_NAMES = ["A", "B"];

/** @typedef {With<typeof fields>} State */

/**
 * `firstRow` is the first that is not all zeros, and `reach` is that of `rows`.
 * @typedef {Im2ColTrace & { pictures: Input[], firstRow: number, reach: number }} Trace
 */

/** @param {Matrix} grid */
export const mirrored = (grid) => grid.map((row) => row.toReversed());

/**
 * The second picture of a batch is the first in a mirror, so that their shapes always agree.
 * @param {State} state
 */
export const requestOf = (state) => ({
  ...convRequest(state),
  second: state.batch ? inputOf(state).map(mirrored) : null,
});

/**
 * @param {State} state
 * @returns {LayerRequest}
 */
export const layerOf = (state) => ({ route: "im2col", request: requestOf(state), filter: state.filter });

/** @param {State} state */
export const needs = (state) => [...convNeeds(state), state.batch];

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
  return { ...trace, pictures, firstRow: Math.max(found, 0), reach: reachOf(trace.rows) };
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
export const windowTimeline = ({ layout, firstRow, pictures }) => ({
  count: layout.corners.length,
  unit: "unit.window",
  start: Math.floor(firstRow / pictures.length) + 1,
});

/**
 * Whether a phone has room for `cols` beside a picture.
 * @param {{ cols: Matrix, layout: Layout }} trace
 */
export const isNarrow = ({ cols, layout }) => cols[0].length <= 4 && layout.padded[1] <= 8;

/**
 * Windows count from 1, as in the player.
 * @param {number} pictures
 */
export const rowLabel = (pictures) => (/** @type {number} */ row) =>
  `${Math.floor(row / pictures) + 1}${pictures > 1 ? PICTURE_NAMES[row % pictures] : ""}`;

/**
 * The row and column in `cols` of each copy of a pixel.
 * @param {Layout} layout
 * @param {number} channel
 * @param {number} cell
 */
export const copiesOf = (layout, channel, cell, picture = 0, pictures = 1) =>
  readersOf(layout, cell).map(({ window, weight }) => [
    window * pictures + picture,
    channel * layout.offsets.length + weight,
  ]);

/**
 * The pixel that a number of `cols` was copied from.
 * @param {Layout} layout
 * @param {number} row
 * @param {number} column
 */
export function originOf(layout, row, column, pictures = 1) {
  const [window, picture] = place(row, pictures);
  const [channel, weight] = place(column, layout.offsets.length);
  return { picture, channel, cell: layout.corners[window] + layout.offsets[weight] };
}

/**
 * Where a row's results lie in the feature maps.
 * @param {Trace} trace
 * @param {number} row
 */
export function placeOfRow({ pictures, layout }, row) {
  const [window, picture] = place(row, pictures.length);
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
    rowTitle: say("im2col.row", { name: rowLabel(trace.pictures.length)(row) }),
    matrix: trace.matrix,
    column: state.filter,
    bias: state.b,
    sums: trace.rows[row],
    curve: trace.curve,
    y: trace.maps[picture][state.filter][oh][ow],
    weightActions: (/** @type {number} */ _term, /** @type {number} */ filter) => ({ press: { filter, guess: null } }),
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
