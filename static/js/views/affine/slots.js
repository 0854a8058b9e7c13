// Editing x, W and b in either notation. The state always holds them as in `x · W + b`.

import { flat, resize, same, shapeOf } from "../../core/arrays.js";
import { LIMITS } from "../../core/limits.js";
import { shapeText } from "../../core/numbers.js";
import { Problem } from "../../core/problem.js";
import { say } from "../../core/words.js";
import { turned } from "./product.js";

/** @import { State } from "../../core/state.js" */
/** @import { Slot } from "../../model/editing.js" */
/** @import { Matrix } from "../../types.js" */

/** @typedef {State & { ax: Matrix, aw: Matrix, ab: number[] }} WithLayer */

export const LARGEST = {
  ax: [LIMITS.AFFINE_ROWS, LIMITS.AFFINE_INPUTS],
  aw: [LIMITS.AFFINE_INPUTS, LIMITS.AFFINE_OUTPUTS],
};

/**
 * The most rows and columns of a factor, as it is drawn.
 * @param {"ax" | "aw"} key
 * @param {boolean} isTurned
 */
export const largestDrawn = (key, isTurned) => (isTurned ? LARGEST[key].toReversed() : LARGEST[key]);

/**
 * One for each column of W, however many a link gave.
 * @param {Pick<WithLayer, "aw" | "ab">} state
 */
const biasesOf = ({ aw, ab }) => resize([ab], 1, aw[0].length)[0];

/** @param {WithLayer} state */
export const requestOf = (state) => ({ x: state.ax, w: state.aw, b: biasesOf(state) });

/**
 * The biases follow W's columns. The other factor is left alone, since the user may be about to replace it too.
 * @param {WithLayer} state
 * @param {"ax" | "aw"} key
 * @param {Matrix} values
 * @returns {Partial<WithLayer>}
 */
export function reshaped(state, key, values) {
  if (same(shapeOf(values), shapeOf(state[key]))) return { [key]: values };
  const before = biasesOf(state);
  const ab = biasesOf({ ...state, ab: before, [key]: values });
  const notice = before.slice(ab.length).some(Boolean) ? say("affine.fewerBiases", { count: ab.length }) : null;
  return { [key]: values, ab, notice, step: 1, phase: 0 };
}

/**
 * @param {"ax" | "aw"} key
 * @param {boolean} isTurned
 * @returns {Slot<WithLayer>}
 */
export const factorSlot = (key, isTurned) => ({
  read: (state) => turned(isTurned, state[key]),
  write: (_, values) => ({ [key]: turned(isTurned, values) }),
  replace(state, block) {
    const [shape, most] = [shapeOf(block), largestDrawn(key, isTurned)];
    if (shape.some((side, axis) => side > most[axis])) {
      throw new Problem("large_factor", { block: shapeText(...shape), most: shapeText(...most) });
    }
    return reshaped(state, key, turned(isTurned, block));
  },
});

/**
 * A list of biases means the same whether it lies or stands.
 * @param {boolean} isTurned
 * @returns {Slot<WithLayer>}
 */
export const biasesSlot = (isTurned) => ({
  read: (state) => turned(isTurned, [biasesOf(state)]),
  write: (_, values) => ({ ab: flat(values) }),
  replace(state, block) {
    const [ab, shape, count] = [flat(block), shapeOf(block), biasesOf(state).length];
    if (ab.length === count && shape.includes(1)) return { ab };
    throw new Problem("bias_count", { block: shapeText(...shape), count });
  },
});
