// The Convolution view: a box steps across the picture, and the side panel works out each window.

import { post } from "../../core/api.js";
import { reachOf } from "../../core/arrays.js";
import { convNeeds, convRequest } from "../../core/layer.js";
import { paddedPicture } from "../../ui/picture-grids.js";
import { rowOf } from "../../ui/window-sum.js";
import { mount, PHASES } from "./board.js";

/** @import { Curve, Layout, Matrix, Scene, Source } from "../../types.js" */
/** @import { State } from "../../core/state.js" */

/**
 * @typedef {object} Trace
 * @property {Matrix[]} y
 * @property {{ oh: number, ow: number, ih: number, iw: number, u: number[], y: number[] }[]} steps
 * @property {Matrix} matrix
 * @property {Layout} layout
 * @property {Curve | null} curve
 * @property {Source} source
 * @property {import("../../ui/picture-grids.js").PaddedPicture} picture
 * @property {number} reach
 */

/** @type {Scene<State, Trace>} */
const sweep = {
  fields: {},
  needs: convNeeds,
  async load(state, signal) {
    const trace = await post("conv", convRequest(state), signal);
    return { ...trace, picture: paddedPicture(state.x, trace.layout), reach: reachOf(trace.y) };
  },
  timeline({ step }, { steps, picture }) {
    const hasInk = (/** @type {number} */ window) => rowOf(picture, window).some(Boolean);
    return {
      count: steps.length,
      unit: "unit.window",
      start: step ?? steps.findIndex((_, window) => hasInk(window)) + 1,
      phases: PHASES.length,
      blank: (number) => !hasInk(number - 1),
    };
  },
  mount,
};

export default { sweep };
