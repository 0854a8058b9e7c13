// The Convolution view: a box steps across the picture, and the side panel works out each window.

import { post } from "../../core/api.js";
import { flat, range, reachOf, sum } from "../../core/arrays.js";
import { rowOf, sharedInput } from "../../model/input-figures.js";
import { convNeeds, convRequest } from "../../model/layer.js";
import { layerArrays } from "../../model/own-arrays.js";
import { narrowestCell } from "./arrangements.js";
import { controls, fields, more } from "./controls.js";
import { describe, PHASES } from "./describe.js";

/** @import { ConvTrace } from "../../core/wire.js" */
/** @import { Input } from "../../model/input-figures.js" */
/** @import { Scene, With } from "../../types.js" */

/** @typedef {With<typeof fields>} ConvState */
/** @typedef {ConvTrace & { input: Input, reach: number, start: number, narrowest: Record<string, number> }} Trace */

/** A window has real ink if it holds this share of what the inkiest one does. */
const REAL_INK = 0.3;

/**
 * @param {Input} input
 * @param {number} window
 */
const isBlank = (input, window) => !rowOf(input, window).some(Boolean);

/**
 * The first window with real ink and a result worth working out.
 * @param {Input} input
 * @param {number[]} results
 */
function firstInked(input, results) {
  const inks = results.map((_, window) => sum(rowOf(input, window)));
  const [enough, strong] = [REAL_INK * reachOf(inks), REAL_INK * reachOf(results)];
  const inked = range(inks.length).filter((window) => inks[window] >= enough);
  return inked.find((window) => Math.abs(results[window]) >= strong) ?? inked[0] ?? 0;
}

/** @type {Scene<ConvState, Trace>} */
const sweep = {
  fields,
  needs: convNeeds,
  async load(state, signal) {
    const trace = await post("conv", convRequest(state), signal);
    const input = sharedInput(state, trace.layout);
    const start = input.isPicture ? firstInked(input, flat(trace.y[0])) + 1 : 1;
    const narrowest = { "input-cell": narrowestCell(input.x), "output-cell": narrowestCell(trace.y) };
    return { ...trace, input, reach: reachOf(trace.y), start, narrowest };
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
