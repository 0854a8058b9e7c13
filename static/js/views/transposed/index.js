// The Transposed view: each input cell stamps a scaled filter on the output, and overlaps add.

import { post } from "../../core/api.js";
import { argmax, fold, matrix, reachOf } from "../../core/arrays.js";
import { padded, patternsOf, replay } from "../../core/layout.js";
import { greyPicture } from "../../core/picture-reading.js";
import { mount } from "./board.js";
import { fieldsFor, PICTURE_SIDES, requestOf, settingsOf } from "./settings.js";

/** @import { Layout, Matrix, Scene, Source, Tally } from "../../types.js" */
/** @import { Kind, State } from "./settings.js" */

/**
 * @typedef {object} Trace
 * @property {Matrix} x
 * @property {Matrix} y
 * @property {Matrix} stamps
 * @property {Tally} tally
 * @property {Layout} layout Its padding is the border that is cropped from the output.
 * @property {Source} source
 * @property {number[]} patterns
 * @property {number} reach
 * @property {number} strongest The cell whose sum is shown at the end.
 * @property {Matrix} [picture] In a round trip, what `x` was convolved from.
 */

/** @param {State} state @param {Matrix} x @param {AbortSignal} signal @returns {Promise<Trace>} */
async function stamp(state, x, signal) {
  const trace = await post("conv-transpose/stamps", requestOf(state, x), signal);
  const reach = reachOf([trace.y, replay(trace.tally, trace.stamps.length, trace.layout.padded)]);
  const strongest = argmax(
    padded(
      trace.layout,
      trace.y.map((/** @type {number[]} */ row) => row.map((value) => 1 + Math.abs(value))),
    ).flat(),
  );
  return { ...trace, x, reach, strongest, patterns: patternsOf(trace.layout) };
}

/** @param {State} state @param {AbortSignal} signal */
async function thereAndBack(state, signal) {
  const picture = await greyPicture(state, PICTURE_SIDES.least, PICTURE_SIDES.most, signal);
  const { y } = await post("conv", { x: [picture], ...settingsOf(state) }, signal);
  return { ...(await stamp(state, y[0], signal)), picture };
}

/** @param {Kind} kind @param {ReturnType<typeof fieldsFor>} fields @returns {Scene<State, Trace>} */
const scene = (kind, fields) => ({
  example: kind !== "roundtrip",
  fields,
  needs: (state) => [
    kind === "roundtrip" ? state.x : state.tx,
    state.tw,
    state.tb,
    state.tstride,
    state.tpad,
    state.tdilation,
    state.extra,
  ],
  load: (state, signal) => (kind === "roundtrip" ? thereAndBack(state, signal) : stamp(state, state.tx, signal)),
  timeline(_, { stamps }) {
    const count = stamps.length + 1; // the last step crops, and adds the bias
    return { count, unit: "unit.step", start: kind === "roundtrip" || kind === "checker" ? count : 2 };
  },
  mount: () => mount(kind),
});

const example = fieldsFor(fold([1, 2, 3, 4], 2), fold([1, 0, 1, 2, 1, 2, 1, 0, -1], 3), 2);
const ones = (/** @type {number} */ side) => matrix(side, side, () => 1);

export default {
  stamps: scene("stamps", example),
  product: scene("product", example),
  roundtrip: scene("roundtrip", fieldsFor([[0]], fold([0, 1, 0, 1, 2, 1, 0, 1, 0], 3), 2)),
  checker: scene("checker", fieldsFor(ones(4), ones(3), 2)),
};
