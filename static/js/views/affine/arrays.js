// What the Your numbers box reads and writes in the Affine scenes. Matrices are the same way round as on the board.

import { flat, shapeOf } from "../../core/arrays.js";
import { LIMITS } from "../../core/limits.js";
import { shapeText } from "../../core/numbers.js";
import { Problem } from "../../core/problem.js";
import { say } from "../../core/words.js";
import { turned } from "./product.js";
import { largestDrawn, requestOf, reshaped } from "./slots.js";

/** @import { OwnArray, OwnArrays } from "../../model/own-arrays.js" */
/** @import { Matrix } from "../../types.js" */
/** @import { State } from "./matrices.js" */
/** @import { WithLayer } from "./slots.js" */

const { AFFINE_INPUTS, AFFINE_OUTPUTS, SIDE } = LIMITS;

/**
 * @param {string} label
 * @param {Matrix} values
 * @param {number[]} most
 * @returns {OwnArray}
 */
const anyMatrix = (label, values, most) => ({ label, axes: ["rows", "columns"], values, most });

/**
 * @param {string} label
 * @param {Matrix} values
 * @returns {OwnArray}
 */
export const fixedMatrix = (label, values) => ({
  ...anyMatrix(label, values, shapeOf(values)),
  least: shapeOf(values),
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

/** @param {WithLayer} layer */
const firstOutputs = ({ aw, ab }) => ({
  aw: aw.map((weights) => weights.slice(0, AFFINE_OUTPUTS)),
  ab: ab.slice(0, AFFINE_OUTPUTS),
  notice: say("affine.firstOutputs", { shown: AFFINE_OUTPUTS, outputs: aw[0].length }),
});

/**
 * @param {boolean} allowsMismatch The scene explains why there is no product.
 * @returns {OwnArrays<State>}
 */
export const matrixArrays = (allowsMismatch) => ({
  read: (state) => ({
    x: {
      ...anyMatrix(
        state.columns ? "affine.own.i" : "input",
        turned(state.columns, state.ax),
        largestDrawn("ax", state.columns),
      ),
      stands: state.columns,
    },
    w: {
      ...anyMatrix("affine.own.w", turned(state.columns, state.aw), [AFFINE_INPUTS, AFFINE_INPUTS]),
      stands: !state.columns,
    },
    b: { label: "bias", axes: ["length"], values: requestOf(state).b, most: [AFFINE_INPUTS] },
  }),
  write(state, { x, w, b }) {
    const weights = w && reshaped(state, "aw", turned(state.columns, w));
    const inputs = (weights?.aw ?? state.aw).length;
    const isPicture = x && inputs > SIDE && flat(x).length === inputs;
    const input = x && reshaped(state, "ax", isPicture ? [flat(x)] : turned(state.columns, x));
    const patch = { ...input, ...weights };
    const layer = { ...state, ...patch };
    const count = layer.aw[0].length;
    if (!allowsMismatch) requireProduct(layer);
    if (b && b.length !== count) throw new Problem("output_biases", { count, given: b.length });
    const whole = b ? { ...patch, ab: b, notice: null } : patch;
    return count > AFFINE_OUTPUTS ? { ...whole, ...firstOutputs({ ...layer, ...whole }) } : whole;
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
