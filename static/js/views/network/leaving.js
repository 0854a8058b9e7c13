// One layer with its real input and weights: for the Convolution view, a script or a worksheet.

import { flat, fold, range, reachOf, transpose } from "../../core/arrays.js";
import { LIMITS } from "../../core/limits.js";
import { ACTIVATIONS } from "../../core/state.js";
import { leaving } from "../../model/navigation.js";
import { forAnotherInput } from "../../model/picture.js";
import { groupsOf, mapSize } from "./chain.js";
import { unitOf } from "./reading.js";

/** @import { Patch, State } from "../../core/state.js" */
/** @import { LayerRequest, Layout, Structure, Unit } from "../../core/wire.js" */
/** @import { Matrix } from "../../types.js" */
/** @import { Layer, Spot } from "./chain.js" */
/** @import { Trace } from "./reading.js" */

/**
 * A whole layer or, where the page has only that much or no more would fit, the one filter or output in hand.
 * @typedef {{ layer: Layer, index: number, x: Matrix[], isWhole: boolean, map: number, unit: Unit }} Part
 */

/** Enough for every printed decimal, and it keeps a link short. */
const FIGURES = 6;

/** @param {number[]} values */
const shortened = (values) => values.map((value) => Number(value.toPrecision(FIGURES)));

/**
 * One with no sums of its own stands for its neighbour: the input or a flattening for the next, and softmax for the
 * scores.
 * @param {Trace} trace
 * @param {number} layer
 */
function workedLayer({ layers, focus }, layer) {
  const { kind } = layers[layer];
  if (focus) return layer;
  return kind === "input" || kind === "flatten" ? layer + 1 : kind === "softmax" ? layer - 1 : layer;
}

/**
 * @param {Layer} layer
 * @param {Matrix[]} x
 */
function fits({ kind, layout, divisors, curve, settings, slopes }, x) {
  const { CHANNELS, SIDE, FILTER_SIDE, STRIDE, PAD, DILATION, AFFINE_INPUTS, VALUE } = LIMITS;
  const isUsual = !curve || (ACTIVATIONS.includes(curve.name) && !(settings && "alpha" in settings && settings.alpha));
  if (!isUsual || slopes || reachOf(x) > VALUE) return false;
  if (kind === "affine") return flat(x).length <= AFFINE_INPUTS;
  if (!layout || x.length > CHANNELS) return false;
  if (divisors?.some((divisor) => divisor !== layout.offsets.length)) return false;
  return layout.axes.every(({ pixels, size, stride, dilation, before, after }) => {
    const hasWindows = kind === "pool" ? before === after : size <= FILTER_SIDE && stride <= STRIDE;
    return hasWindows && pixels <= SIDE && dilation <= DILATION && Math.max(before, after) <= PAD;
  });
}

/**
 * Nothing, if the other views could not take it.
 * @param {Trace} trace
 * @param {Spot} spot
 * @returns {Part | undefined}
 */
export function partOf(trace, spot) {
  const index = workedLayer(trace, spot.layer);
  const [layer, before] = [trace.layers[index], trace.layers[index - 1]];
  if (!before || !(layer?.layout || layer?.b)) return undefined;
  const unit = unitOf(trace, index === spot.layer ? spot : { layer: index, map: 0, cell: 0 });
  const all = [before.maps, unit.inputs].find(({ length }) => length === before.shape[0]);
  const isFew = layer.isFlat ? mapSize(layer) <= LIMITS.AFFINE_OUTPUTS : layer.shape[0] <= LIMITS.FILTERS;
  const map = index === spot.layer ? spot.map : 0;
  if (all && isFew && (layer.matrix || !layer.b) && fits(layer, all)) {
    return { layer, index, x: all, isWhole: true, map, unit };
  }
  const x = layer.b ? unit.inputs : [unit.inputs[map - unit.first]];
  return fits(layer, x) ? { layer, index, x, isWhole: false, map: 0, unit } : undefined;
}

/**
 * Each filter's or output's weights, without the zeros outside its group, and its bias.
 * @param {Part} part
 */
function weightsOf({ layer, isWhole, unit }) {
  const { matrix, b } = layer;
  if (!isWhole || !matrix || !b) return { columns: [unit.column ?? []], b: [unit.bias ?? 0] };
  const [terms, filters] = [matrix, b].map(({ length }) => length / groupsOf(layer));
  const rowsOf = (/** @type {number} */ filter) => range(terms, Math.floor(filter / filters) * terms);
  return { columns: b.map((_, filter) => rowsOf(filter).map((term) => matrix[term][filter])), b };
}

/** @param {Part} part */
function convolutionOf(part) {
  const { layer, x, isWhole } = part;
  const [{ axes }, { columns, b }] = [/** @type {Layout} */ (layer.layout), weightsOf(part)];
  const isEven = axes.every(({ before, after }) => before === after);
  return {
    x: x.map((map) => map.map(shortened)),
    w: columns.map((filter) => fold(fold(shortened(filter), axes[1].size), axes[0].size)),
    b: shortened(b),
    stride: axes.map(({ stride }) => stride),
    pad: isEven ? axes.map(({ before }) => before) : axes.map(({ before, after }) => [before, after]),
    pad_mode: axes[0].mode,
    dilation: axes.map(({ dilation }) => dilation),
    groups: isWhole ? groupsOf(layer) : 1,
    flip: false,
    activation: layer.curve?.name ?? "identity",
  };
}

/**
 * The maps become numbers in front of the picture, which stays as it is.
 * @param {State} state
 * @param {Part} part
 * @param {number} cell
 * @returns {Patch}
 */
export function inConvolution(state, part, cell) {
  const { x, ...settings } = convolutionOf(part);
  const left = forAnotherInput(leaving(state));
  return { ...settings, numbers: x, spare: null, filter: part.map, step: cell + 1, left };
}

/**
 * @param {Part} part
 * @returns {LayerRequest}
 */
export function layerRequest(part) {
  const { layer, x, map: filter } = part;
  if (layer.kind === "conv") return { route: "conv", request: convolutionOf(part), filter };
  if (layer.layout) {
    const { axes } = layer.layout;
    const [size, stride, pad] = /** @type {const} */ (["size", "stride", "before"]).map((key) =>
      axes.map((axis) => axis[key]),
    );
    const mode = layer.divisors ? "average" : "max";
    return { route: "pool", request: { x: x.map((map) => map.map(shortened)), size, stride, pad, mode }, filter };
  }
  const { columns, b } = weightsOf(part);
  return { route: "affine", request: { x: [flat(x)], w: transpose(columns), b, activation: layer.curve?.name } };
}

/**
 * The network for the Stack view, where a PReLU is a layer of its own, with parameters.
 * @param {Structure} structure
 */
export const asStack = ({ network, layers }) => ({
  input: network.input,
  layers: network.layers.flatMap((layer, index) => {
    if (!layers[index].slopes) return [layer];
    const prelu = /** @type {typeof layer} */ ({ kind: "prelu", per: "channel", takes: null, tie: null });
    return layer.kind === "activation" ? [prelu] : [{ ...layer, activation: null }, prelu];
  }),
});
