// One cell's field, followed back to the input. A flat layer counts as one column.

import { place } from "../../core/arrays.js";

/** @import { Sources, StackTable } from "../../core/wire.js" */

/** @typedef {number[][]} Region The first and last row, and the first and last column. */

// A link holds six digits of a pick. No block is drawn with more pixels to a side than this.
const FINEST = 1000;

/** @param {number[]} shape */
export const faceOf = (shape) => (shape.length === 1 ? [shape[0], 1] : shape.slice(1));

/**
 * How many rows and columns can be picked.
 * @param {number[]} shape
 */
export const latticeOf = (shape) => faceOf(shape).map((side) => Math.min(side, FINEST));

/**
 * The row and column of a pick. Without one, the middle.
 * @param {number[]} shape
 * @param {number | undefined} cell
 */
export function pickedPlace(shape, cell) {
  const [face, lattice] = [faceOf(shape), latticeOf(shape)];
  if (cell === undefined) return face.map((side) => (side - 1) >> 1);
  const spread = (/** @type {number} */ at, /** @type {number} */ n) =>
    Math.round((at * (face[n] - 1)) / Math.max(lattice[n] - 1, 1));
  return place(cell % (lattice[0] * lattice[1]), lattice[1]).map(spread);
}

/**
 * @param {Sources} sources
 * @param {number[]} ends
 */
function readBy({ first, last }, [from, to]) {
  let [least, most] = [Infinity, -1];
  for (let at = from; at <= to; at++) {
    if (first[at] <= last[at]) [least, most] = [Math.min(least, first[at]), Math.max(most, last[at])];
  }
  return [least, most];
}

/**
 * @param {StackTable} trace
 * @param {number} index
 * @param {Region} region Of that layer's output.
 * @returns {Region}
 */
function regionBefore({ network, layers }, index, region) {
  const [{ kind }, { given, shape, sources }] = [network.layers[index], layers[index]];
  if (sources) return region.map((ends, axis) => readBy(sources[axis], ends));
  const [height, width] = faceOf(given);
  const isOneCell = region.every(([first, last]) => first === last);
  // Other channels of a reshaped map come from other places.
  const isOnePlace = isOneCell && (kind !== "reshape" || shape[0] === 1);
  if (kind === "affine" || kind === "softmax" || !isOnePlace) return [height, width].map((side) => [0, side - 1]);
  const cell = region[0][0] * faceOf(shape)[1] + region[1][0];
  return place(cell % (height * width), width).map((at) => [at, at]);
}

/**
 * What a cell reads of the input, and of each layer up to its own. There is none where it reads only padding.
 * @param {StackTable} trace
 * @param {number} index
 * @param {number[]} cell Its row and column.
 */
export function regionsOf(trace, index, cell) {
  /** @type {(Region | undefined)[]} */
  const regions = [cell.map((at) => [at, at])];
  for (let layer = index; layer >= 0; layer--) {
    const region = regions[0] && regionBefore(trace, layer, regions[0]);
    regions.unshift(region?.every(([first, last]) => first <= last) ? region : undefined);
  }
  return regions;
}
