// What the Your numbers box edits in each scene. New numbers start from before any step downhill.

import { resize, shapeOf } from "../../core/arrays.js";
import { LIMITS } from "../../core/limits.js";
import { shapeText } from "../../core/numbers.js";
import { Problem } from "../../core/problem.js";
import { layerArrays } from "../../model/own-arrays.js";
import { LONGEST_SIDE } from "./fields.js";

/** @import { OwnArrays } from "../../model/own-arrays.js" */
/** @import { Demand } from "../../model/picture.js" */
/** @import { ExampleState, State } from "./fields.js" */

const { FILTER_SIDE } = LIMITS;
const AFRESH = { descents: 0, nudged: null, step: null, pick: null };

/** @type {OwnArrays<ExampleState>} */
export const CONV_ARRAYS = {
  read: ({ bx, bw, bb }) => ({
    x: { label: "input", axes: ["height", "width"], values: bx, most: [LONGEST_SIDE, LONGEST_SIDE] },
    w: { label: "filters", axes: ["height", "width"], values: bw, most: [FILTER_SIDE, FILTER_SIDE] },
    b: { label: "bias", axes: ["length"], values: bb, most: [1] },
  }),
  write(state, { x = state.bx, w = state.bw, b = state.bb }) {
    const [picture, window] = [x, w].map(shapeOf);
    if (window.some((side, axis) => side > picture[axis])) {
      throw new Problem("window_too_large", { window: shapeText(...window), picture: shapeText(...picture) });
    }
    return { ...AFRESH, bx: x, bw: w, bb: b };
  },
};

/**
 * An array that the user left alone grows or shrinks to go with the others.
 * @type {OwnArrays<ExampleState>}
 */
export const AFFINE_ARRAYS = {
  read: ({ bx, bw, bb }) => ({
    x: { label: "input", axes: ["rows", "columns"], values: bx, most: [FILTER_SIDE, FILTER_SIDE] },
    w: { label: "backprop.weights", axes: ["rows", "columns"], values: bw, most: [FILTER_SIDE, FILTER_SIDE] },
    b: { label: "bias", axes: ["length"], values: bb, most: [FILTER_SIDE] },
  }),
  write({ bx, bw, bb }, { x, w, b }) {
    const inputs = x?.[0].length ?? (w ?? bw).length;
    const outputs = w?.[0].length ?? (b ?? bb).length;
    if (w && (w.length !== inputs || (b && b.length !== outputs))) {
      const needed = shapeText(inputs, b?.length ?? outputs);
      throw new Problem("wrong_shape", { field: "w", shape: shapeText(...shapeOf(w)), needed });
    }
    return {
      ...AFRESH,
      bx: x ?? resize(bx, bx.length, inputs),
      bw: w ?? resize(bw, inputs, outputs),
      bb: b ?? resize([bb], 1, outputs)[0],
    };
  },
};

/**
 * @param {Demand} demand
 * @returns {OwnArrays<State>}
 */
export function pictureArrays(demand) {
  const shared = layerArrays(demand);
  return { ...shared, write: (state, changed) => ({ ...shared.write(state, changed), ...AFRESH }) };
}
