// What each edit does to the state. A changed layer becomes the player's step.

import { fields } from "./fields.js";
import { KINDS, kindOf } from "./kinds/index.js";
import { writeLayers } from "./notation.js";

/** @import { State } from "./fields.js" */
/** @import { Kind, Layer } from "./kinds/index.js" */

/** @typedef {Pick<State, "layers" | "step">} Change */

/**
 * What the menu adds. It is not told what it takes, so it takes whatever arrives.
 * @param {Kind} kind
 */
export const freshLayer = (kind) => /** @type {Layer} */ ({ ...KINDS[kind].plain, ...KINDS[kind].fresh });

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
 * What the original was told to take says nothing of its copy, which also has weights of its own.
 * @param {State} state
 * @param {number} index
 */
export function duplicated(state, index) {
  const layer = state.layers[index];
  const cleared = ["takes", "lengths", "tie"].filter((key) => key in layer).map((key) => [key, null]);
  return inserted(state, index + 1, { ...layer, ...Object.fromEntries(cleared) });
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
 * Layers that share their weights change together, except in what is not the weights' own.
 * @param {State} state
 * @param {number} index
 * @param {string} key
 * @param {unknown} value
 */
export function withSetting({ layers }, index, key, value) {
  const tieOf = (/** @type {Layer} */ layer) => "tie" in layer && layer.tie && `${layer.kind} ${layer.tie}`;
  const tie = !["activation", "alpha", "tie"].includes(key) && tieOf(layers[index]);
  const edited = layers.map((before, place) => {
    if (place !== index && !(tie && tieOf(before) === tie)) return before;
    const layer = /** @type {Layer} */ ({ ...before, ...(key === "activation" && { alpha: null }), [key]: value });
    return /** @type {Layer} */ ({ ...layer, ...kindOf(layer).following?.(layer, before) });
  });
  return withLayers(edited, index);
}
