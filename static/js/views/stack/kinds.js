// The kinds of layer, and what each one's settings are until they are changed.

/** @import { Stack } from "../../core/wire.js" */

/** @typedef {Stack["layers"][number]} Layer */
/** @typedef {Layer["kind"]} Kind */

// biome-ignore format: several to a line
export const CURVES = /** @type {const} */ ([
  "relu", "leaky_relu", "relu6", "elu", "selu", "gelu", "silu", "mish", "sigmoid", "tanh", "softplus",
  "hard_sigmoid", "hard_swish", "gelu_tanh",
]);

const [ONES, TWOS, NONE] = [1, 2, 0].map((side) => [side, side]);
const STRAIGHT = { activation: null, alpha: null };
const FILTERING = { filters: 1, size: ONES, stride: ONES, dilation: ONES, groups: 1, bias: true, takes: null };

/**
 * Links leave these out, so changing one needs a new link version.
 * @type {{ [K in Kind]: Extract<Layer, { kind: K }> }}
 */
export const PLAIN = {
  conv: { kind: "conv", ...FILTERING, pad: [NONE, NONE], pad_mode: "zeros", ...STRAIGHT },
  transposed: { kind: "transposed", ...FILTERING, pad: NONE, output_pad: NONE, ...STRAIGHT },
  pool: { kind: "pool", mode: "max", size: TWOS, stride: TWOS, pad: [NONE, NONE], ceil: false, counts_pad: true },
  whole_pool: { kind: "whole_pool", mode: "average", to: ONES },
  upsample: { kind: "upsample", scale: TWOS },
  flatten: { kind: "flatten", takes: null },
  reshape: { kind: "reshape", to: [1, 1, 1] },
  affine: { kind: "affine", outputs: 1, bias: true, takes: null, ...STRAIGHT },
  norm: { kind: "norm", learns: true, takes: null, ...STRAIGHT },
  rescale: { kind: "rescale" },
  dropout: { kind: "dropout", rate: 0.5 },
  activation: { kind: "activation", activation: "relu", alpha: null },
  softmax: { kind: "softmax", log: false },
};
