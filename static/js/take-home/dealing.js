// A fresh set of numbers for a worksheet: the same shapes and settings, in numbers that are easy to multiply.

import { flat } from "../core/arrays.js";

/** @import { LayerRequest } from "../core/wire.js" */

/** The least and the most that each array of a request is dealt. */
const RANGES = { x: [0, 5], second: [0, 5], w: [-2, 2], b: [-3, 3], grad_y: [-3, 3] };

/**
 * @param {unknown[]} nested
 * @param {() => number} draw
 * @returns {unknown[]}
 */
const refilled = (nested, draw) => nested.map((item) => (Array.isArray(item) ? refilled(item, draw) : draw()));

/**
 * An array of only zeros would leave nothing to work out.
 * @param {unknown[]} old
 * @param {number[]} range
 * @param {() => number} random
 * @returns {unknown[]}
 */
function fresh(old, [least, most], random) {
  const values = refilled(old, () => least + Math.floor(random() * (most - least + 1)));
  return flat(values).some(Boolean) ? values : fresh(old, [least, most], random);
}

/**
 * @param {LayerRequest} layer
 * @returns {LayerRequest}
 */
export function dealt(layer, random = Math.random) {
  const request = { ...layer.request };
  for (const [key, range] of Object.entries(RANGES)) {
    const old = Reflect.get(request, key);
    if (old) Reflect.set(request, key, fresh(old, range, random));
  }
  return /** @type {LayerRequest} */ ({ ...layer, request });
}
