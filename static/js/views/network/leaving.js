// One layer with its real input and weights: for the Convolution view, a script or a worksheet.

import { fold, transpose } from "../../core/arrays.js";
import { leaving } from "../../model/navigation.js";
import { forAnotherInput } from "../../model/picture.js";

/** @import { Patch, State } from "../../core/state.js" */
/** @import { LayerRequest } from "../../core/wire.js" */
/** @import { Convolution, Layer, Spot, Trace, Weighted, Windowed } from "./reading.js" */

/** Enough for every printed decimal, and it keeps a link short. */
const FIGURES = 6;

/** @param {number[]} values */
const shortened = (values) => values.map((value) => Number(value.toPrecision(FIGURES)));

/** @param {Layer} layer */
function convolutionOf(layer) {
  const { input, matrix, b, layout, curve } = /** @type {Convolution} */ (layer);
  const [down, across] = layout.axes;
  return {
    x: input.x.map((map) => map.map(shortened)),
    w: transpose(matrix).map((filter) => fold(fold(shortened(filter), across.size), down.size)),
    b: shortened(b),
    stride: [down.stride, across.stride],
    pad: [down.before, across.before],
    dilation: [down.dilation, across.dilation],
    flip: false,
    activation: curve.name,
  };
}

/**
 * The maps become numbers in front of the picture, which stays as it is.
 * @param {State} state
 * @param {Trace} trace
 * @param {Spot} spot
 * @returns {Patch}
 */
export function inConvolution(state, { layers }, { layer, map, cell }) {
  const { x, ...settings } = convolutionOf(layers[layer]);
  const left = forAnotherInput(leaving(state));
  return { ...settings, numbers: x, spare: null, filter: map, step: cell + 1, left };
}

/**
 * The layer that is worked out. One with no sums of its own stands for the nearest in its work: the input for the
 * first convolution, and what is flat for the scores.
 * @param {Trace} trace
 * @param {number} layer
 */
export const workedLayer = ({ layers }, layer) =>
  layers[layer].maps[0].length > 1 ? Math.max(layer, 1) : layers.findLastIndex(({ kind }) => kind === "affine");

/**
 * @param {Trace} trace
 * @param {Spot} spot
 * @returns {LayerRequest}
 */
export function layerRequest(trace, spot) {
  const index = workedLayer(trace, spot.layer);
  const [layer, x] = [trace.layers[index], trace.layers[index - 1].maps];
  if (layer.kind === "conv") return { route: "conv", request: convolutionOf(layer), filter: spot.map };
  if (layer.kind === "pool") {
    const size = /** @type {Windowed} */ (layer).layout.axes.map((axis) => axis.size);
    return { route: "pool", request: { x: x.map((map) => map.map(shortened)), size }, filter: spot.map };
  }
  const { matrix, b } = /** @type {Weighted} */ (layer);
  return { route: "affine", request: { x: x[0], w: matrix, b } };
}
