// What the Your numbers box reads and writes in the Transposed scenes.

import { shapeOf } from "../../core/arrays.js";
import { LIMITS } from "../../core/limits.js";
import { shapeText } from "../../core/numbers.js";
import { Problem } from "../../core/problem.js";
import { say } from "../../core/words.js";
import { inputArrays } from "../../model/own-arrays.js";
import { meets, withNumbers } from "../../model/picture.js";
import { LARGEST_INPUT, MOST_PLANES, numbersOf, storing } from "./numbers.js";
import { demandOf, LARGEST_PICTURE, leavesOutput, possibleExtra } from "./settings.js";

/** @import { OwnArray, OwnArrays } from "../../model/own-arrays.js" */
/** @import { Numbers } from "./numbers.js" */
/** @import { State } from "./settings.js" */

const { FILTER_SIDE } = LIMITS;

/**
 * @param {State} state
 * @param {number} planes The most channels, and the most filters.
 * @returns {{ w: OwnArray, b: OwnArray }}
 */
function layerOf(state, planes) {
  const { w, b } = numbersOf(state);
  return {
    w: {
      label: "filters",
      axes: ["channels", "filters", "height", "width"],
      values: w,
      most: [planes, planes, FILTER_SIDE, FILTER_SIDE],
    },
    b: { label: "bias", axes: ["length"], values: b, most: [planes] },
  };
}

/**
 * @param {State} state
 * @param {Partial<Numbers>} changed
 */
function withArrays(state, changed) {
  const patch = storing(state, changed);
  const { x, w, b } = { ...numbersOf({ ...state, ...patch }), b: changed.b };
  if (x.length !== w.length) throw new Problem("stamp_channels", { count: x.length, w: shapeText(...shapeOf(w)) });
  if (b && b.length !== w[0].length) throw new Problem("biases", { count: w[0].length, given: b.length });
  return { ...patch, extra: possibleExtra({ ...state, ...patch }), step: null };
}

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
  read: (state) => ({
    x: {
      label: "input",
      axes: ["channels", "height", "width"],
      values: numbersOf(state).x,
      most: [MOST_PLANES, LARGEST_INPUT, LARGEST_INPUT],
    },
    ...layerOf(state, MOST_PLANES),
  }),
  write(state, changed) {
    const patch = withArrays(state, changed);
    const { tx, tw } = { ...state, ...patch };
    if (leavesOutput({ ...state, ...patch })) return patch;
    throw new Problem("nothing_left", { x: shapeText(...shapeOf(tx)), w: shapeText(...shapeOf(tw)) });
  },
};

/** @type {OwnArrays<State>} */
export const roundTripArrays = {
  ...settings,
  read: (state) => ({ ...inputArrays({ least: 1, most: LARGEST_PICTURE }).read(state), ...layerOf(state, 1) }),
  write(state, { x, ...layer }) {
    const patch = { ...(x && withNumbers(state, x)), ...withArrays(state, layer), notice: null };
    const demand = demandOf({ ...state, ...patch });
    if (!x || meets(x, demand)) return patch;
    throw new Problem("needs_sides", { block: shapeText(...shapeOf(x[0])), least: demand.least, most: demand.most });
  },
};
