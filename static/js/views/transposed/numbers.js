// The transposed layer's x, w and b. The state and its link leave out leading axes of length 1, so that one channel
// or one filter is a plain matrix, and one bias a plain number.

import { resize, shapeOf } from "../../core/arrays.js";
import { real, tensor } from "../../core/fields.js";
import { LIMITS } from "../../core/limits.js";
import { requireSides } from "../../model/editing.js";

/** @import { Field } from "../../core/fields.js" */
/** @import { Slot } from "../../model/editing.js" */
/** @import { Matrix } from "../../types.js" */

/** @typedef {{ x: Matrix[], w: Matrix[][], b: number[] }} Numbers As in PyTorch, w is (C, M, Fh, Fw). */
/** @typedef {{ tx: unknown[], tw: unknown[], tb: number | number[] }} Stored */

export const LARGEST_INPUT = 32;
/** Of channels, and of filters. */
export const MOST_PLANES = 4;

/**
 * @param {unknown} array
 * @param {number} axes
 * @returns {unknown}
 */
const expanded = (array, axes) => (shapeOf(array).length < axes ? expanded([array], axes) : array);

/**
 * @param {unknown[]} array
 * @returns {unknown[]}
 */
const squeezed = (array) => (array.length === 1 && shapeOf(array).length > 2 ? squeezed(array.flat()) : array);

/**
 * There is one bias for each filter, however many a link gave.
 * @param {Stored} state
 * @returns {Numbers}
 */
export function numbersOf({ tx, tw, tb }) {
  const [x, w] = /** @type {[Matrix[], Matrix[][]]} */ ([expanded(tx, 3), expanded(tw, 4)]);
  return { x, w, b: resize([[tb].flat()], 1, w[0].length)[0] };
}

/**
 * @param {Stored} state
 * @param {Partial<Numbers>} changed
 * @returns {Partial<Stored>}
 */
export function storing(state, { x, w, b }) {
  const arrays = { ...(x && { tx: squeezed(x) }), ...(w && { tw: squeezed(w) }) };
  const biases = b ?? numbersOf({ ...state, ...arrays }).b;
  return { ...arrays, tb: biases.length > 1 ? biases : biases[0] };
}

/**
 * @param {unknown[]} initial
 * @param {number[]} longest
 * @returns {Field<unknown[]>}
 */
export const planesField = (initial, ...longest) => ({
  ...tensor(initial, ...longest),
  read(text) {
    const axes = Math.max(text.split("~")[0].split("x").length, 2);
    return squeezed(tensor(initial, ...longest.slice(-axes)).read(text));
  },
});

/** @returns {Field<number | number[]>} */
export function biasesField() {
  const [one, several] = [real(0, -LIMITS.VALUE, LIMITS.VALUE), tensor([0], MOST_PLANES)];
  return {
    initial: one.initial,
    write: (biases) => (Array.isArray(biases) ? several.write(biases) : one.write(biases)),
    read: (text) => (text.includes("~") ? several : one).read(text),
  };
}

/**
 * A lone matrix may be replaced by a block of any shape.
 * @param {"tx" | "tw"} key
 * @param {unknown[]} array
 * @param {number} most
 * @returns {Pick<Slot<Stored>, "replace">}
 */
const ifAlone = (key, array, most) => ({
  ...(shapeOf(array).length === 2 && {
    replace(_, block) {
      requireSides(block, most, "what.matrix");
      return { [key]: block };
    },
  }),
});

/**
 * @param {Stored} drawn
 * @param {number} channel
 * @returns {Slot<Stored>}
 */
export const channelSlot = (drawn, channel) => ({
  read: (state) => numbersOf(state).x[channel],
  write: (state, values) => storing(state, { x: numbersOf(state).x.with(channel, values) }),
  ...ifAlone("tx", drawn.tx, LARGEST_INPUT),
});

/**
 * @param {Stored} drawn
 * @param {number} channel
 * @param {number} filter
 * @returns {Slot<Stored>}
 */
export const weightsSlot = (drawn, channel, filter) => ({
  read: (state) => numbersOf(state).w[channel]?.[filter],
  write(state, values) {
    const { w } = numbersOf(state);
    return storing(state, { w: w.with(channel, w[channel].with(filter, values)) });
  },
  ...ifAlone("tw", drawn.tw, LIMITS.FILTER_SIDE),
});

/**
 * @param {number} filter
 * @returns {Slot<Stored>}
 */
export const biasSlot = (filter) => ({
  read: (state) => numbersOf(state).b.map((bias) => [[bias]])[filter],
  write: (state, [[bias]]) => storing(state, { b: numbersOf(state).b.with(filter, bias) }),
});
