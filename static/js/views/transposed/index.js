// The Transposed view: each input cell stamps a scaled filter on the output, and overlaps add.

import { post } from "../../core/api.js";
import { fold, matrix, reachOf } from "../../core/arrays.js";
import { patternsOf, replay } from "../../model/geometry.js";
import { inputFor, shadingOf } from "../../model/input-figures.js";
import { planeNeeds } from "../../model/picture.js";
import { planeFor } from "../../ui/picture/reading.js";
import { exampleArrays, roundTripArrays } from "./arrays.js";
import { controls, more } from "./controls.js";
import { describe } from "./describe.js";
import { MOST_PLANES, numbersOf } from "./numbers.js";
import { demandOf, fieldsFor, mirroredRequest, transposedRequest } from "./settings.js";

/** @import { StampTrace } from "../../core/wire.js" */
/** @import { Input } from "../../model/input-figures.js" */
/** @import { Plane } from "../../model/picture.js" */
/** @import { Matrix, Scene } from "../../types.js" */
/** @import { Kind, State } from "./settings.js" */

/** @typedef {{ plane: Plane, input: Input }} Origin In a round trip, the picture that `x` was convolved from. */
/**
 * @typedef {StampTrace & { x: Matrix[], shading: Input["shading"], patterns: number[], reach: number, origin?: Origin
 *   }}
 *   Trace
 */

/**
 * @param {State} state
 * @param {Matrix[]} x
 * @param {AbortSignal} signal
 * @returns {Promise<Trace>}
 */
async function stamped(state, x, signal) {
  const trace = await post("conv-transpose/stamps", transposedRequest(state, x), signal);
  const reach = reachOf(
    trace.maps.map(({ y, tally, stamps }) => [y, replay(tally, stamps.length, trace.layout.padded)]),
  );
  return {
    ...trace,
    x,
    shading: { ...shadingOf(x, null), reach: 2 * reachOf(x) },
    patterns: patternsOf(trace.layout),
    reach,
  };
}

/**
 * @param {State} state
 * @param {AbortSignal} signal
 * @returns {Promise<Trace>}
 */
async function thereAndBack(state, signal) {
  const plane = await planeFor(state, demandOf(state), signal);
  const { y: maps, layout } = await post("conv", mirroredRequest(state, [plane.values]), signal);
  return {
    ...(await stamped(state, maps, signal)),
    shading: { paint: "signed", reach: reachOf(maps) },
    origin: { plane, input: inputFor([plane.values], plane.top, layout) },
  };
}

/**
 * @param {Kind} kind
 * @param {ReturnType<typeof fieldsFor>} fields
 * @returns {Scene<State, Trace>}
 */
const scene = (kind, fields) => ({
  example: kind !== "roundtrip",
  fields,
  needs: (state) => [
    ...(kind === "roundtrip" ? planeNeeds(state) : []),
    ...Object.keys(fields)
      .filter((key) => key !== "tfilter")
      .map((key) => Reflect.get(state, key)),
  ],
  load: (state, signal) =>
    kind === "roundtrip" ? thereAndBack(state, signal) : stamped(state, numbersOf(state).x, signal),
  timeline(_, { layout }) {
    const count = layout.corners.length + 1; // the last step crops, and adds the bias
    return { count, unit: "unit.step", start: kind === "roundtrip" || kind === "checker" ? count : 2 };
  },
  describe: (state, trace, at) => describe(kind, state, trace, at),
  arrays: kind === "roundtrip" ? roundTripArrays : exampleArrays,
  controls: () => controls(kind),
  more: () => more(kind),
});

const example = fieldsFor(fold([1, 2, 3, 4], 2), fold([1, 0, 1, 2, 1, 2, 1, 0, -1], 3), MOST_PLANES);
const ones = (/** @type {number} */ side) => matrix(side, side, () => 1);

export default {
  stamps: scene("stamps", example),
  product: scene("product", example),
  roundtrip: scene("roundtrip", fieldsFor([[0]], fold([0, 1, 0, 1, 2, 1, 0, 1, 0], 3), 1)),
  checker: scene("checker", fieldsFor(ones(4), ones(3), MOST_PLANES)),
};
