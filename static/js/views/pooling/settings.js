// The pooling that every scene here shares, and the two inputs that it can run on.

import { fold, matrix, range, same, shapeOf, times } from "../../core/arrays.js";
import { flag, ofInput, oneOf, optional, pair, tensor, whole } from "../../core/fields.js";
import { LIMITS } from "../../core/limits.js";
import { shapeText } from "../../core/numbers.js";
import { Problem } from "../../core/problem.js";
import { say } from "../../core/words.js";
import { inputSlot, requireSides } from "../../model/editing.js";
import { pixelsNeeded } from "../../model/geometry.js";
import { inputOf } from "../../model/layer.js";
import { inputArrays } from "../../model/own-arrays.js";

/** @import { Field } from "../../core/fields.js" */
/** @import { Slot } from "../../model/editing.js" */
/** @import { OwnArrays } from "../../model/own-arrays.js" */
/** @import { Matrix, With } from "../../types.js" */

const { CHANNELS, PAD, SIDE } = LIMITS;

// Each quarter has its winner in another corner, and a whole number as its average.
// biome-ignore format: one row to a line
const EXAMPLE = fold([
  1, 3, 8, 2,
  2, 6, 5, 1,
  0, 7, 3, 4,
  1, 0, 9, 4,
], 4);

export const MODES = /** @type {const} */ (["max", "average"]);

export const FIELDS = {
  keep: /** @type {Field<(typeof MODES)[number]>} */ (oneOf(...MODES)),
  window: pair(2, 1, SIDE),
  hop: optional(pair(2, 1, SIDE)), // the stride; by default, the windows lie side by side
  border: pair(0, 0, PAD),
  whole: flag(),
  channel: whole(0, 0, CHANNELS - 1),
};
export const EXAMPLE_FIELDS = { px: tensor([EXAMPLE], CHANNELS, SIDE, SIDE) };

const gradientField = () => optional(tensor([[[0]]], CHANNELS, SIDE + PAD, SIDE + PAD));
const GRADIENT_FIELDS = { grad: gradientField() };

/** @typedef {With<typeof FIELDS & typeof EXAMPLE_FIELDS & typeof GRADIENT_FIELDS>} State */

/**
 * Where a scene's input is kept.
 * @typedef {object} Source
 * @property {boolean} example
 * @property {Record<string, Field<any>>} fields
 * @property {typeof GRADIENT_FIELDS} gradientFields
 * @property {(state: State) => Matrix[]} x
 * @property {(state: State) => number | null} top A picture's full ink.
 * @property {(channel: number) => Slot<State>} slot
 * @property {OwnArrays<State>} arrays
 */

/** @type {Source} */
export const PICTURE = {
  example: false,
  fields: FIELDS,
  gradientFields: { grad: ofInput(gradientField()) },
  x: inputOf,
  top: ({ numbers, top }) => (numbers ? null : top),
  slot: inputSlot,
  arrays: inputArrays(),
};

/**
 * @param {number} channel
 * @returns {Slot<State>}
 */
function exampleSlot(channel) {
  /** @type {Slot<State>["write"]} */
  const write = ({ px }, values) => ({ px: px.with(channel, values) });
  /** @type {Slot<State>["replace"]} */
  const replace = (state, block) => {
    const count = state.px.length;
    if (same(shapeOf(block), shapeOf(state.px[0]))) return write(state, block);
    requireSides(block, SIDE, "what.input");
    return { px: [block], step: null, notice: count > 1 ? say("notice.oneChannel", { count }) : null };
  };
  return { read: ({ px }) => px[channel], write, replace: channel ? undefined : replace };
}

/** @type {Source} */
export const SMALL_EXAMPLE = {
  example: true,
  fields: { ...FIELDS, ...EXAMPLE_FIELDS },
  gradientFields: GRADIENT_FIELDS,
  x: ({ px }) => px,
  top: () => null,
  slot: exampleSlot,
  arrays: {
    read: (state) => inputArrays().read({ ...state, numbers: state.px }),
    write: (_, { x }) => (x ? { px: x, step: null } : {}),
  },
};

/**
 * Digits for a channel that is added to the example.
 * @param {Matrix[]} x
 */
export function anotherChannel(x) {
  const [count, rows, columns] = shapeOf(x);
  return matrix(rows, columns, (row, column) => (3 * row * row + 7 * column + row * column + 4 * count) % 10);
}

/**
 * The settings that the user asked for. One row is a signal, which is pooled only along its length.
 * @param {State} state
 * @param {Matrix[]} x
 */
function wantedOn({ window, hop, border, whole: isWhole }, x) {
  const sides = shapeOf(x[0]);
  if (isWhole) return { size: sides, stride: null, pad: [0, 0] };
  if (sides[0] > 1) return { size: window, stride: hop, pad: border };
  return { size: window.with(0, 1), stride: hop?.with(0, 1), pad: border.with(0, 0) };
}

/**
 * The settings as they run on an input. A window that is too large shrinks to fit, and its padding with it.
 * @param {State} state
 * @param {Matrix[]} x
 */
export function layerOn(state, x) {
  const wanted = wantedOn(state, x);
  const size = shapeOf(x[0]).map((pixels, axis) => Math.min(wanted.size[axis], pixels + 2 * wanted.pad[axis]));
  const pad = wanted.pad.map((cells, axis) => Math.min(cells, size[axis] - 1));
  return { x, size, stride: wanted.stride ?? size, pad, mode: state.keep };
}

/**
 * Says so, if the settings had to give way.
 * @param {State} state
 * @param {Matrix[]} x
 */
export function shrinkage(state, x) {
  const [{ size, pad }, wanted] = [layerOn(state, x), wantedOn(state, x)];
  if (same([size, pad], [wanted.size, wanted.pad])) return undefined;
  return say("pooling.shrunk", { size: shapeText(...size), pad: shapeText(...new Set(pad)) });
}

/**
 * (C, Oh, Ow): as many windows as fit.
 * @param {ReturnType<typeof layerOn>} layer
 */
function outputShape({ x, size, stride, pad }) {
  const counts = shapeOf(x[0]).map((pixels, axis) => {
    const padded = pixels + 2 * pad[axis];
    const windowsOf = { size: size[axis], stride: stride[axis], dilation: 1 };
    return range(padded, 1).filter((windows) => pixelsNeeded({ ...windowsOf, windows }) <= padded).length;
  });
  return [x.length, ...counts];
}

// Multiples of 4, so that a 2 × 2 average shares out whole numbers.
const USUAL_GRADIENT = [4, 12, -4, 20, 16, -8, 24];

/**
 * The user's gradient where they gave one, in the output's shape.
 * @param {State} state
 * @param {Matrix[]} x
 */
export function gradientOn(state, x) {
  const [channels, rows, columns] = outputShape(layerOn(state, x));
  const usual = (/** @type {number} */ cell) => USUAL_GRADIENT[cell % USUAL_GRADIENT.length];
  return times(channels, (channel) =>
    matrix(rows, columns, (row, at) => state.grad?.[channel]?.[row]?.[at] ?? usual(channel + row * columns + at)),
  );
}

/**
 * The Your numbers box takes the gradient too, where other layers have their weights.
 * @param {Source} source
 * @returns {OwnArrays<State>}
 */
export const arraysWithGradient = ({ arrays, x: inputIn }) => ({
  read: (state) => ({
    ...arrays.read(state),
    w: {
      label: "pooling.grad_y",
      axes: ["channels", "height", "width"],
      values: gradientOn(state, inputIn(state)),
      most: [CHANNELS, SIDE + PAD, SIDE + PAD],
    },
  }),
  write(state, { x, w: grad }) {
    const patch = arrays.write(state, { x });
    if (!grad) return patch;
    const next = { ...state, ...patch };
    const [shape, needed] = [shapeOf(grad), outputShape(layerOn(next, inputIn(next)))].map((all) => shapeText(...all));
    if (shape !== needed) throw new Problem("wrong_shape", { field: "grad_y", shape, needed });
    return { ...patch, grad };
  },
});

/**
 * The one that the panel works out.
 * @param {State} state
 * @param {Matrix[]} x
 */
export const channelIn = (state, x) => Math.min(state.channel, x.length - 1);
