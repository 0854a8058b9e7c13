// The Stack view's link keys. By default they hold LeNet-5.

import { readLayers, shape, writeLayers } from "./notation.js";

/** @import { Field } from "../../core/fields.js" */
/** @import { With } from "../../types.js" */
/** @import { Layer } from "./kinds.js" */

const LENET = "conv6-k5-tanh_pool-average_conv16-k5-tanh_pool-average_flatten_affine120-tanh_affine84-tanh_affine10";

/** @type {Field<Layer[]>} */
const layers = { initial: readLayers(LENET), write: writeLayers, read: readLayers };

export const fields = { input: shape, layers };

/** @typedef {With<typeof fields>} State */
