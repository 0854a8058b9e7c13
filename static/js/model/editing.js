// Typing and pasting into grids. Every edit starts from the state, never from what was last drawn.

import { reachOf, same, shapeOf } from "../core/arrays.js";
import { LIMITS } from "../core/limits.js";
import { shapeText } from "../core/numbers.js";
import { Problem } from "../core/problem.js";
import { say } from "../core/words.js";
import { inputOf, withFilters, withWeights } from "./layer.js";
import { meets, planeAsItIs, retouched, withNumbers } from "./picture.js";

/** @import { State } from "../core/state.js" */
/** @import { Matrix } from "../types.js" */
/** @import { Demand, Plane } from "./picture.js" */

/**
 * Where a grid's numbers are kept.
 * @template S
 * @typedef {object} Slot
 * @property {(state: S) => Matrix | undefined} read The same way round as the grid draws them.
 * @property {(state: S, values: Matrix) => Partial<S>} write Of the same shape.
 * @property {(state: S, block: Matrix) => Partial<S>} [replace] Takes a block of any shape in place of the whole array.
 */

/**
 * @param {unknown[]} block
 * @param {number} most Its longest side.
 * @param {string} what The catalogue key that names it.
 */
export function requireSides(block, most, what) {
  const sides = shapeOf(block).slice(-2);
  if (Math.max(...sides) > most) throw new Problem("too_wide", { what: say(what), shape: shapeText(...sides), most });
}

/** @param {unknown[]} block */
export function requireValues(block) {
  if (reachOf(block) > LIMITS.VALUE) throw new Problem("range", { least: -LIMITS.VALUE, most: LIMITS.VALUE });
}

/**
 * A block at the first cell takes the place of the whole array. A single number, or a block elsewhere, fills in place.
 * @template S
 * @param {S} state
 * @param {Slot<S>} slot
 * @param {number[]} corner Its row and column.
 * @param {Matrix} block
 * @returns {Partial<S>}
 */
export function withBlock(state, slot, [top, left], block) {
  const old = slot.read(state);
  if (!old) throw new Problem("grid_gone");
  requireValues(block);
  const [[rows, columns], [height, width]] = [shapeOf(old), shapeOf(block)];
  const replaces = top + left === 0 && height * width > 1;
  if (replaces && slot.replace) return slot.replace(state, block);
  if (replaces && (height !== rows || width !== columns)) {
    throw new Problem("fixed_shape", { block: shapeText(height, width), shape: shapeText(rows, columns) });
  }
  if (top >= rows || left >= columns) throw new Problem("grid_gone");
  if (top + height > rows || left + width > columns) {
    throw new Problem("block_too_large", {
      block: shapeText(height, width),
      room: shapeText(rows - top, columns - left),
    });
  }
  const values = old.map((line, row) => line.map((kept, column) => block[row - top]?.[column - left] ?? kept));
  return slot.write(state, values);
}

/**
 * A key of the state that holds a matrix.
 * @template {string} K
 * @param {K} key
 * @param {number} [most] Its longest side, if a pasted block may change its shape.
 * @returns {Slot<any> & { read: (state: Record<K, Matrix>) => Matrix }}
 */
export const matrixSlot = (key, most) => ({
  read: (state) => state[key],
  write: (_, values) => ({ [key]: values }),
  ...(most && {
    replace(_, block) {
      requireSides(block, most, "what.matrix");
      return { [key]: block };
    },
  }),
});

/**
 * @param {State} state
 * @param {Matrix} block
 */
function asNumbers(state, block) {
  requireSides(block, LIMITS.SIDE, "what.input");
  const patch = withNumbers(state, [block]);
  const channels = inputOf(state).length;
  return channels > 1
    ? { ...patch, notice: [say("notice.oneChannel", { count: channels }), patch.notice].flat() }
    : patch;
}

/**
 * One channel of the shared input.
 * @param {number} channel
 * @returns {Slot<State>}
 */
export function inputSlot(channel) {
  /** @type {Slot<State>["write"]} */
  const write = (state, values) => {
    const x = inputOf(state).with(channel, values);
    return state.numbers ? { numbers: x } : retouched(state, x);
  };
  /** @type {Slot<State>["replace"]} */
  const replace = (state, block) => {
    const x = inputOf(state);
    return x.length > 1 && same(shapeOf(block), shapeOf(x[0])) ? write(state, block) : asNumbers(state, block);
  };
  return { read: (state) => inputOf(state)[channel], write, replace: channel ? undefined : replace };
}

/**
 * The input of a scene that takes one channel. Editing a resampled picture makes that the picture.
 * @param {Demand} demand
 * @param {Plane} drawn
 * @returns {Slot<State>}
 */
export const planeSlot = (demand, drawn) => ({
  read: (state) => (planeAsItIs(state, demand) ?? drawn).values,
  write(state, values) {
    const plane = planeAsItIs(state, demand);
    const { top } = plane ?? drawn;
    return top === null ? { numbers: [values] } : retouched(state, [values], top, plane ? state.mode : "grey");
  },
  replace(state, block) {
    if (meets([block], demand)) return asNumbers(state, block);
    const { least, most } = demand;
    throw new Problem(least === most ? "needs_side" : "needs_sides", {
      block: shapeText(...shapeOf(block)),
      least,
      most,
    });
  },
});

/**
 * One channel of one filter. Filters all have one size, so a block of another size becomes the only filter.
 * @param {number} filter
 * @param {number} channel
 * @returns {Slot<State>}
 */
export function filterSlot(filter, channel) {
  /** @type {Slot<State>["write"]} */
  const write = (state, values) => ({ w: withWeights(state, values, channel, filter), filter });
  /** @type {Slot<State>["replace"]} */
  const replace = (state, block) => {
    if (same(shapeOf(block), shapeOf(state.w[0][0]))) return write(state, block);
    requireSides(block, LIMITS.FILTER_SIDE, "what.filter");
    const [count, channels] = [state.w.length, inputOf(state).length];
    const patch = withFilters(state, [[block]], [state.b[filter]]);
    const more = [count > 1 && say("notice.oneFilter", { count }), channels > 1 && say("notice.everyChannel")];
    return { ...patch, notice: [...more, patch.notice].flat() };
  };
  return { read: (state) => state.w[filter]?.[channel], write, replace: channel ? undefined : replace };
}

/**
 * @param {number} filter
 * @returns {Slot<State>}
 */
export const biasSlot = (filter) => ({
  read: ({ b }) => (filter < b.length ? [[b[filter]]] : undefined),
  write: ({ b }, [[bias]]) => ({ b: b.with(filter, bias), filter }),
});
