// Numbers and words that several kinds of layer share, as the table and the panel print them.

import { say } from "../../core/words.js";

/** @import { LayerNormalising, StackRow } from "../../core/wire.js" */

// biome-ignore format: several to a line
export const CURVES = /** @type {const} */ ([
  "relu", "leaky_relu", "relu6", "elu", "selu", "gelu", "silu", "mish", "sigmoid", "tanh", "softplus",
  "hard_sigmoid", "hard_swish", "gelu_tanh",
]);

/** @type {Record<string, string>} */
const CURVE_NAMES = {
  relu6: "ReLU6",
  elu: "ELU",
  selu: "SELU",
  gelu: "GELU",
  gelu_tanh: "GELU (tanh)",
  silu: "SiLU",
  mish: "Mish",
  softplus: "Softplus",
  hard_sigmoid: "Hard sigmoid",
  hard_swish: "Hard swish",
};
const THOUSANDS = new Intl.NumberFormat("en");

/**
 * A count that is too large to be held exactly is rounded, and says so.
 * @param {number} count
 */
export const countText = (count) =>
  Number.isSafeInteger(count) ? THOUSANDS.format(count) : `≈${count.toExponential(2).replace("+", "")}`;

/**
 * It never breaks across lines.
 * @param {number[]} sides
 */
export const sidesText = (sides, sign = "\u00a0×\u00a0") => sides.map(countText).join(sign);

/**
 * One number, if both directions agree.
 * @param {number[]} pair
 */
export const pairText = (pair) => (pair[0] === pair[1] ? countText(pair[0]) : sidesText(pair, "×"));

/** @param {string} curve */
export const curveName = (curve) => CURVE_NAMES[curve] ?? say(`activation.${curve}`);

/** @param {StackRow} row */
export const shapeFacts = ({ given, shape }) => ({ from: sidesText(given), to: sidesText(shape) });

/** @param {StackRow} row */
export const mapFacts = ({ given, shape }) => ({ from: sidesText(given.slice(1)), to: sidesText(shape.slice(1)) });

/** @param {StackRow} row */
export const channelsCaption = ({ shape }) => say("stack.size.channels", { count: shape[0] });

/**
 * @param {"filters" | "affine"} name
 * @param {StackRow} row
 */
export const weightsCaption = (name, { shape, parameters, weights, biases }) =>
  say(`stack.parameters.${name}${biases ? "" : ".noBias"}`, {
    count: weights / shape[0],
    parameters: countText(parameters),
  });

/**
 * The lengths that a layer normalisation averages over.
 * @param {Pick<LayerNormalising, "over">} layer
 * @param {number[]} given
 */
export const coveredBy = ({ over }, given) =>
  ({ all: given, map: given.slice(-2), row: given.slice(-1), channels: given.slice(0, 1) })[over];
