// One layer with its real input and weights: for the Convolution view, a script or a worksheet.

import { fold, transpose } from "../../core/arrays.js";
import { leaving } from "../../model/navigation.js";
import { forAnotherInput } from "../../model/picture.js";

/** @import { Patch, State } from "../../core/state.js" */
/** @import { LayerRequest } from "../../core/wire.js" */
/** @import { Convolution, Layer, Spot, Trace, Weighted } from "./reading.js" */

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
 * Only a layer with weights can be worked out, so the others stand for the one that is nearest in its work: pooling
 * for the convolution that made its map, the input for the first, and what is flat for the scores.
 * @param {Trace} trace
 * @param {Spot} spot
 * @returns {LayerRequest}
 */
export function layerRequest({ layers }, { layer, map }) {
  if (layers[layer].maps[0].length > 1) {
    const nearest = layers.findLastIndex(({ kind }, index) => kind === "conv" && index <= Math.max(layer, 1));
    return { route: "conv", request: convolutionOf(layers[nearest]), filter: map };
  }
  const scores = layers.findLastIndex(({ kind }) => kind === "affine");
  const { matrix, b } = /** @type {Weighted} */ (layers[scores]);
  return { route: "affine", request: { x: layers[scores - 1].maps[0], w: matrix, b } };
}
