// Where numbers that were pasted on a grid go.

import { same } from "../core/arrays.js";
import { shapeText } from "../core/numbers.js";
import { Problem } from "../core/problem.js";
import { say } from "../core/words.js";
import { withBlock } from "./editing.js";
import { fitted, mayHaveChannelsLast, nested } from "./own-arrays.js";

/** @import { State } from "../core/state.js" */
/** @import { Matrix } from "../types.js" */
/** @import { Slot } from "./editing.js" */
/** @import { Flat, OwnArrays } from "./own-arrays.js" */

/**
 * Which of a scene's arrays a grid shows a part of: the one that changes with it.
 * @param {State} state
 * @param {OwnArrays<State>} arrays
 * @param {Slot<State>} slot
 */
function arrayBehind(state, arrays, slot) {
  const changed = slot.read(state)?.map((row) => row.map((value) => (value ? 0 : 1)));
  if (!changed) throw new Problem("grid_gone");
  const [before, after] = [state, { ...state, ...slot.write(state, changed) }].map((each) => arrays.read(each));
  return /** @type {const} */ (["x", "w", "b"]).find((name) => !same(before[name]?.values, after[name]?.values));
}

/**
 * Three or four axes at a first cell take the place of the whole array. Anything else must be one block.
 * @param {State} state
 * @param {OwnArrays<State> | undefined} arrays The scene's.
 * @param {Slot<State>} slot
 * @param {number[]} corner
 * @param {Flat} numbers
 * @returns {Partial<State>}
 */
export function withPasted(state, arrays, slot, corner, numbers) {
  const { shape, values } = numbers;
  const name = arrays && shape.length > 2 && same(corner, [0, 0]) && arrayBehind(state, arrays, slot);
  const array = name && arrays.read(state)[name];
  if (array) {
    const patch = arrays.write(state, { [name]: fitted(array, numbers) });
    const order = mayHaveChannelsLast(array, shape) && say("notice.channelsFirst", { shape: shapeText(...shape) });
    return { ...patch, notice: [order, patch.notice].flat() };
  }
  if (shape.slice(0, -2).some((side) => side > 1)) {
    throw new Problem("needs_first_cell", { block: shapeText(...shape) });
  }
  return withBlock(state, slot, corner, /** @type {Matrix} */ (nested({ shape: [1, 1, ...shape].slice(-2), values })));
}
