// The Convolution view: a box steps across the picture, and the side panel works out each window.

import { post } from "../../core/api.js";
import { range, reachOf } from "../../core/arrays.js";
import { rowOf, sharedInput } from "../../model/input-figures.js";
import { convNeeds, convRequest } from "../../model/layer.js";
import { layerArrays } from "../../model/own-arrays.js";
import { controls, more } from "./controls.js";
import { describe, PHASES } from "./describe.js";

/** @import { State } from "../../core/state.js" */
/** @import { ConvTrace } from "../../core/wire.js" */
/** @import { Input } from "../../model/input-figures.js" */
/** @import { Scene } from "../../types.js" */

/** @typedef {ConvTrace & { input: Input, reach: number, start: number }} Trace */

/**
 * @param {Input} input
 * @param {number} window
 */
const isBlank = (input, window) => !rowOf(input, window).some(Boolean);

/** @type {Scene<State, Trace>} */
const sweep = {
  fields: {},
  needs: convNeeds,
  async load(state, signal) {
    const trace = await post("conv", convRequest(state), signal);
    const input = sharedInput(state, trace.layout);
    const start = input.isPicture ? range(trace.steps.length).findIndex((window) => !isBlank(input, window)) + 1 : 1;
    return { ...trace, input, reach: reachOf(trace.y), start };
  },
  timeline: (_, { steps, input, start }) => ({
    count: steps.length,
    unit: "unit.window",
    start,
    phases: PHASES.length,
    blank: (step) => isBlank(input, step - 1),
  }),
  describe,
  arrays: layerArrays(),
  controls,
  more,
};

export default { sweep };
