// What the Your numbers box reads and writes in the Affine scenes. Matrices are the same way round as on the board.

import { shapeOf } from "../../core/arrays.js";
import { LIMITS } from "../../core/limits.js";
import { shapeText } from "../../core/numbers.js";
import { Problem } from "../../core/problem.js";
import { say } from "../../core/words.js";
import { turned } from "./product.js";
import { requestOf, reshaped } from "./slots.js";

/** @import { OwnArray, OwnArrays } from "../../model/own-arrays.js" */
/** @import { Matrix } from "../../types.js" */
/** @import { State } from "./matrices.js" */
/** @import { WithLayer } from "./slots.js" */

/**
 * @param {string} label
 * @param {Matrix} values
 * @returns {OwnArray}
 */
const anyMatrix = (label, values) => ({ label, axes: ["rows", "columns"], values, most: [LIMITS.SIDE, LIMITS.SIDE] });

/**
 * @param {string} label
 * @param {Matrix} values
 * @returns {OwnArray}
 */
export const fixedMatrix = (label, values) => ({
  ...anyMatrix(label, values),
  least: shapeOf(values),
  most: shapeOf(values),
});

/**
 * @param {number[]} values
 * @returns {OwnArray}
 */
export const fixedBiases = (values) => ({
  label: "bias",
  axes: ["length"],
  values,
  least: [values.length],
  most: [values.length],
});

/** @param {State} state */
function requireProduct({ ax, aw, columns }) {
  if (ax[0].length === aw.length) return;
  const [x, w] = [ax, aw].map((values) => shapeText(...shapeOf(turned(columns, values))));
  throw new Problem(columns ? "no_product.columns" : "no_product.rows", { x, w });
}

/**
 * @param {boolean} allowsMismatch The scene explains why there is no product.
 * @returns {OwnArrays<State>}
 */
export const matrixArrays = (allowsMismatch) => ({
  read: (state) => ({
    x: {
      ...anyMatrix(state.columns ? "affine.own.i" : "input", turned(state.columns, state.ax)),
      stands: state.columns,
    },
    w: { ...anyMatrix("affine.own.w", turned(state.columns, state.aw)), stands: !state.columns },
    b: { label: "bias", axes: ["length"], values: requestOf(state).b, most: [LIMITS.SIDE] },
  }),
  write(state, { x, w, b }) {
    const input = x && reshaped(state, "ax", turned(state.columns, x));
    const patch = { ...input, ...(w && reshaped(state, "aw", turned(state.columns, w))) };
    const layer = { ...state, ...patch };
    const count = layer.aw[0].length;
    if (!allowsMismatch) requireProduct(layer);
    if (b && b.length !== count) throw new Problem("output_biases", { count, given: b.length });
    return b ? { ...patch, ab: b, notice: null } : patch;
  },
  extras: ({ act }) => [act !== "identity" && { name: say(`activation.${act}`), off: { act: "identity" } }],
});

/** @type {OwnArrays<WithLayer>} */
export const flattenArrays = {
  read: ({ ax, aw, ab }) => ({
    x: fixedMatrix("input", ax),
    w: fixedMatrix("affine.own.w", aw),
    b: fixedBiases(ab),
  }),
  write: ({ ax, aw, ab }, { x = ax, w = aw, b = ab }) => ({ ax: x, aw: w, ab: b }),
};
