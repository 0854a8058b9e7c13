// What each edit does to the state. A changed layer becomes the player's step.

import { fields } from "./fields.js";
import { PLAIN } from "./kinds.js";
import { writeLayers } from "./notation.js";

/** @import { State } from "./fields.js" */
/** @import { Kind, Layer } from "./kinds.js" */

/** @typedef {Pick<State, "layers" | "step">} Change */

const [TWOS, THREES] = [2, 3].map((side) => [side, side]);

/**
 * What the menu adds. None is told what it takes, so each takes whatever arrives.
 * @type {Record<Kind, Layer>}
 */
export const NEW_LAYERS = {
  ...PLAIN,
  conv: { ...PLAIN.conv, filters: 16, size: THREES, activation: "relu" },
  transposed: { ...PLAIN.transposed, filters: 16, size: TWOS, stride: TWOS },
  affine: { ...PLAIN.affine, outputs: 10 },
};

/**
 * @param {Layer[]} layers
 * @param {number} index
 * @returns {Change}
 */
export const withLayers = (layers, index) => ({
  layers: fields.layers.read(writeLayers(layers)),
  step: Math.max(Math.min(index + 1, layers.length), 1),
});

/**
 * @param {State} state
 * @param {number} index
 * @param {Layer} layer
 */
export const inserted = ({ layers }, index, layer) => withLayers(layers.toSpliced(index, 0, layer), index);

/**
 * What the original was told to take says nothing of its copy.
 * @param {State} state
 * @param {number} index
 */
export function duplicated(state, index) {
  const layer = state.layers[index];
  return inserted(state, index + 1, "takes" in layer ? { ...layer, takes: null } : layer);
}

/**
 * @param {State} state
 * @param {number} index
 */
export const removed = ({ layers }, index) => withLayers(layers.toSpliced(index, 1), index);

/**
 * @param {State} state
 * @param {number} from
 * @param {number} to
 */
export const moved = ({ layers }, from, to) => withLayers(layers.toSpliced(from, 1).toSpliced(to, 0, layers[from]), to);

/**
 * Pooling windows that lie side by side stay so, and `alpha` belongs to one activation.
 * @param {State} state
 * @param {number} index
 * @param {string} key
 * @param {unknown} value
 */
export function withSetting({ layers }, index, key, value) {
  const layer = layers[index];
  const isTiling = layer.kind === "pool" && String(layer.size) === String(layer.stride);
  const following = {
    ...(key === "size" && isTiling && { stride: value }),
    ...(key === "activation" && { alpha: null }),
  };
  return withLayers(layers.with(index, /** @type {Layer} */ ({ ...layer, ...following, [key]: value })), index);
}
