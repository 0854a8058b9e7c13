// What the im2col scenes share: the trace of `cols`, and the arithmetic of one of its rows.

import { post } from "../../core/api.js";
import { place, reachOf } from "../../core/arrays.js";
import { flag, optional, whole } from "../../core/fields.js";
import { t } from "../../core/i18n.js";
import { convNeeds, convRequest } from "../../core/layer.js";
import { readersOf } from "../../core/layout.js";
import { setting, toggle } from "../../ui/controls.js";
import { activationMenu, presetMenu } from "../../ui/layer-controls.js";
import { paddedPicture } from "../../ui/picture-grids.js";
import { layerSection, pictureSection } from "../../ui/sections.js";
import { windowRow } from "../../ui/window-sum.js";

/** @import { Curve, Layout, Matrix, Source, With } from "../../types.js" */
/** @import { PaddedPicture } from "../../ui/picture-grids.js" */

export const fields = { batch: flag(), row: optional(whole(0, 0, 1e6)) };
export const PICTURE_NAMES = ["A", "B"];

/** @typedef {With<typeof fields>} State */
/**
 * @typedef {object} Trace
 * @property {Matrix} cols
 * @property {Matrix} matrix
 * @property {Matrix} dots cols · W
 * @property {Matrix} rows cols · W + b
 * @property {Matrix[][]} maps
 * @property {Layout} layout
 * @property {Curve | null} curve
 * @property {Record<string, Source>} sources
 * @property {PaddedPicture[]} pictures
 * @property {number} firstInk The first row that is not all zeros.
 * @property {number} reach
 */

/** The second picture of a batch is the first in a mirror, so that their shapes always agree. @param {State} state */
export const requestOf = (state) => ({
  ...convRequest(state),
  second: state.batch ? state.x.map((channel) => channel.map((row) => row.toReversed())) : undefined,
});

/** @param {State} state */
export const needs = (state) => [...convNeeds(state), state.batch];

/** @param {State} state @param {AbortSignal} signal @returns {Promise<Trace>} */
export async function load(state, signal) {
  const request = requestOf(state);
  /** @type {Trace} */
  const trace = await post("im2col", request, signal);
  const pictures = [request.x, ...(request.second ? [request.second] : [])].map((x) => paddedPicture(x, trace.layout));
  const firstInk = Math.max(
    0,
    trace.cols.findIndex((row) => row.some(Boolean)),
  );
  return { ...trace, pictures, firstInk, reach: reachOf(trace.rows) };
}

/** @param {State} state @param {Trace} trace */
export const chosenRow = (state, trace) => Math.min(state.row ?? trace.firstInk, trace.cols.length - 1);

/** One step for each window, opening on the first with ink. @param {Trace} trace */
export const windowTimeline = ({ layout, firstInk, pictures }) => ({
  count: layout.corners.length,
  unit: "unit.window",
  start: Math.floor(firstInk / pictures.length) + 1,
});

/** Windows count from 1, as in the player. @param {number} pictures */
export const rowLabel = (pictures) => (/** @type {number} */ row) =>
  `${Math.floor(row / pictures) + 1}${pictures > 1 ? PICTURE_NAMES[row % pictures] : ""}`;

/** The [row, column] in `cols` of each copy of a pixel.
 * @param {Layout} layout @param {number} channel @param {number} cell */
export const copiesOf = (layout, channel, cell, picture = 0, pictures = 1) =>
  readersOf(layout, cell).map(({ window, weight }) => [
    window * pictures + picture,
    channel * layout.offsets.length + weight,
  ]);

/** The channel and cell that an entry of one picture's `cols` was copied from.
 * @param {Layout} layout @param {number} row @param {number} column */
export function originOf(layout, row, column) {
  const [channel, weight] = place(column, layout.offsets.length);
  return { channel, cell: layout.corners[row] + layout.offsets[weight] };
}

/** @param {State} state @param {Trace} trace @param {number} row
 * @returns {import("../../ui/dot-product.js").DotProduct & { y: number }} */
export function rowSum(state, trace, row) {
  const { pictures, layout } = trace;
  const [window, picture] = place(row, pictures.length);
  const [oh, ow] = place(window, layout.output[1]);
  return {
    ...windowRow(pictures[picture], window, state.top),
    rowTitle: t("im2col.row", { name: rowLabel(pictures.length)(row) }),
    matrix: trace.matrix,
    column: state.filter,
    bias: state.b,
    sums: trace.rows[row],
    curve: trace.curve,
    y: trace.maps[picture][state.filter][oh][ow],
  };
}

/** @param {State} state @param {Trace} trace */
export const factsOf = (state, { cols, layout }) => ({
  rows: cols.length,
  columns: cols[0].length,
  windows: layout.corners.length,
  offsets: layout.offsets.length,
  filters: state.w.length,
});

export const batchSwitch = () => toggle(t("im2col.batch"), setting("batch"));

/** @param {Node[]} extras */
export const moreOf = (...extras) => [layerSection(presetMenu(), activationMenu(), ...extras), pictureSection()];
