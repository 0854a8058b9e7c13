// Ready-made filters. Each is a rule, so that it grows and shrinks with the Size control.

import { matrix, resize, same, times } from "../core/arrays.js";
import { LIMITS } from "../core/limits.js";
import { filterSize, inputOf } from "./layer.js";

/** @import { Matrix } from "../types.js" */
/** @import { State } from "../core/state.js" */

/**
 * A weight, from its distance below and to the right of the filter's middle.
 * @typedef {(down: number, right: number, size: number[]) => number} Rule
 */

/**
 * The middle of an even filter is the cell just above and left of its centre.
 * @param {number} offset
 */
const cellsFromMiddle = (offset) => Math.abs(Math.ceil(offset));
/**
 * @param {number} down
 * @param {number} right
 */
const distance = (down, right) => cellsFromMiddle(down) + cellsFromMiddle(right);
/**
 * −1 before the middle and 1 after it. A filter one cell wide has no sides.
 * @param {number} offset
 * @param {number} side
 */
const ramp = (offset, side) => (side === 1 ? 1 : Math.sign(offset));
/**
 * @param {number} offset
 * @param {number} side
 */
const peak = (offset, side) => (side + 1) / 2 - Math.abs(offset);

/** @type {Rule} */
const toRight = (_, right, [, width]) => ramp(right, width);
/** @type {Rule} */
const toBottom = (down, _, [height]) => ramp(down, height);
/**
 * @param {Rule} rule
 * @returns {Rule}
 */
const opposite =
  (rule) =>
  (...cell) =>
    -rule(...cell);

/**
 * `side` is the size that a preset needs to make sense.
 * @type {Record<string, { rules: Rule[], side?: number }>}
 */
export const PRESETS = {
  edges: { rules: [toRight, toBottom] },
  sides: { rules: [toRight, opposite(toRight), toBottom, opposite(toBottom)] },
  diagonals: { rules: [(down, right) => Math.sign(down + right), (down, right) => Math.sign(down - right)] },
  sobel: {
    side: 3,
    rules: [
      (down, right, [height, width]) => ramp(right, width) * peak(down, height),
      (down, right, [height, width]) => ramp(down, height) * peak(right, width),
    ],
  },
  blur: { side: 3, rules: [(_down, _right, [height, width]) => 1 / (height * width)] },
  sharpen: { side: 3, rules: [(down, right) => [5, -1][distance(down, right)] ?? 0] },
  outline: { side: 3, rules: [(down, right, [height, width]) => (distance(down, right) ? -1 : height * width - 1)] },
  emboss: { side: 3, rules: [(down, right) => (distance(down, right) ? down + right : 1)] },
  identity: { side: 3, rules: [(down, right) => (distance(down, right) ? 0 : 1)] },
};

/**
 * @param {number[]} size
 * @returns {Matrix}
 */
export const randomWeights = ([height, width]) => matrix(height, width, () => Math.floor(5 * Math.random()) - 2);

/**
 * Every group gets the preset's filters, or as many of them as the limit allows.
 * @param {string} name
 * @param {number} channels Of one filter.
 * @param {number[]} size
 */
export function presetFilters(name, channels, size, groups = 1) {
  const [height, width] = size;
  const filters = PRESETS[name].rules.slice(0, LIMITS.FILTERS / groups).map((rule) => {
    const weights = matrix(height, width, (row, at) => rule(row - (height - 1) / 2, at - (width - 1) / 2, size) + 0);
    return times(channels, () => weights);
  });
  return times(groups, () => filters).flat();
}

/** @type {WeakMap<object, { groups: number, name: string | undefined }>} */
const recognised = new WeakMap();

/**
 * The preset that these filters equal, if any.
 * @param {Pick<State, "w"> & { groups?: number }} state
 */
export function presetOf({ w, groups = 1 }) {
  const isEqual = (/** @type {string} */ name) => same(w, presetFilters(name, w[0].length, filterSize({ w }), groups));
  if (recognised.get(w)?.groups !== groups) recognised.set(w, { groups, name: Object.keys(PRESETS).find(isEqual) });
  return recognised.get(w)?.name;
}

/**
 * A preset is made again at the new size. The user's own weights are kept, with zeros added.
 * @param {State} state
 * @param {number[]} size
 */
export function resizedFilters(state, size) {
  const preset = presetOf(state);
  if (preset) return presetFilters(preset, state.w[0].length, size, state.groups);
  return state.w.map((filter) => filter.map((weights) => resize(weights, size[0], size[1])));
}

/**
 * A preset follows the input from two directions to one, and back. The user's own weights stay as they are.
 * @param {State} state
 * @param {Matrix[]} x The next input.
 */
export function filtersFor(state, x) {
  const [wasRow, isRow] = [inputOf(state), x].map(([channel]) => channel.length === 1 && channel[0].length > 1);
  const [, width] = filterSize(state);
  return wasRow !== isRow && presetOf(state) ? resizedFilters(state, [isRow ? 1 : width, width]) : state.w;
}
