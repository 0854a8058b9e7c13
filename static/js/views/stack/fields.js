// The Stack view's link keys. By default they hold LeNet-5.

import { readLayers, shape, writeLayers } from "./notation.js";

/** @import { Field } from "../../core/fields.js" */
/** @import { With } from "../../types.js" */
/** @import { Layer } from "./kinds/index.js" */

const LENET = "conv6-k5-tanh_pool-average_conv16-k5-tanh_pool-average_flatten_affine120-tanh_affine84-tanh_affine10";

/**
 * States are compared by their layers' identity, so the same text must always give the same layers.
 * @type {Map<string, Layer[]>}
 */
const known = new Map();

/** @param {string} text */
function read(text) {
  const layers = known.get(text) ?? readLayers(text);
  known.set(text, layers);
  return layers;
}

/** @type {Field<Layer[]>} */
const layers = { initial: read(LENET), write: writeLayers, read };

export const fields = { input: shape, layers };

/** @typedef {With<typeof fields>} State */
