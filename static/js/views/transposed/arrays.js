// What the Your numbers box reads and writes in the Transposed scenes.

import { shapeOf } from "../../core/arrays.js";
import { LIMITS } from "../../core/limits.js";
import { shapeText } from "../../core/numbers.js";
import { Problem } from "../../core/problem.js";
import { say } from "../../core/words.js";
import { inputArrays } from "../../model/own-arrays.js";
import { meets, withNumbers } from "../../model/picture.js";
import { demandOf, LARGEST_INPUT, LARGEST_PICTURE, leavesOutput, possibleExtra } from "./settings.js";

/** @import { OwnArray, OwnArrays } from "../../model/own-arrays.js" */
/** @import { Matrix } from "../../types.js" */
/** @import { State } from "./settings.js" */

/**
 * @param {string} label
 * @param {Matrix} values
 * @param {number} side
 * @returns {OwnArray}
 */
const plane = (label, values, side) => ({ label, axes: ["height", "width"], values, most: [side, side] });

/**
 * @param {State} state
 * @returns {{ w: OwnArray, b: OwnArray }}
 */
const layerOf = ({ tw, tb }) => ({
  w: plane("filter", tw, LIMITS.FILTER_SIDE),
  b: { label: "bias", axes: ["length"], values: [tb], most: [1] },
});

/**
 * @param {State} state
 * @param {{ w?: Matrix, b?: number[] }} changed
 */
const withLayer = (state, { w = state.tw, b = [state.tb] }) => ({ tw: w, tb: b[0], extra: possibleExtra(state) });

/** @type {Pick<OwnArrays<State>, "counts" | "extras">} */
const settings = {
  counts: ({ tstride, tpad }) => [
    { label: "stride", value: tstride, least: 1, most: LIMITS.STRIDE, set: (value) => ({ tstride: value }) },
    { label: "pad", value: tpad, least: 0, most: LIMITS.PAD, set: (value) => ({ tpad: value }) },
  ],
  extras: ({ tdilation, extra }) => [
    tdilation > 1 && { name: say("numbers.dilation", { gap: tdilation }), off: { tdilation: 1 } },
    extra.some(Boolean) && { name: say("transposed.extra"), off: { extra: [0, 0] } },
  ],
};

/** @type {OwnArrays<State>} */
export const exampleArrays = {
  ...settings,
  read: (state) => ({ x: plane("input", state.tx, LARGEST_INPUT), ...layerOf(state) }),
  write(state, { x = state.tx, ...layer }) {
    const patch = { tx: x, ...withLayer(state, layer), step: null };
    if (leavesOutput({ ...state, ...patch })) return patch;
    throw new Problem("nothing_left", { x: shapeText(...shapeOf(x)), w: shapeText(...shapeOf(patch.tw)) });
  },
};

/** @type {OwnArrays<State>} */
export const roundTripArrays = {
  ...settings,
  read: (state) => ({ ...inputArrays({ least: 1, most: LARGEST_PICTURE }).read(state), ...layerOf(state) }),
  write(state, { x, ...layer }) {
    const patch = { ...(x && withNumbers(state, x)), ...withLayer(state, layer), notice: null, step: null };
    const demand = demandOf({ ...state, ...patch });
    if (!x || meets(x, demand)) return patch;
    throw new Problem("needs_sides", { block: shapeText(...shapeOf(x[0])), least: demand.least, most: demand.most });
  },
};
