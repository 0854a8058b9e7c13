// The Backprop view: the same box visits the same windows, and the error flows back.

import { post } from "../../core/api.js";
import { fold } from "../../core/arrays.js";
import { fixedTensor, oneOf, optional, tensor, whole } from "../../core/fields.js";
import { convNeeds, oneFilter, withWeights } from "../../core/layer.js";
import { padded, patternsOf, unpadded } from "../../core/layout.js";
import { LIMITS } from "../../core/limits.js";
import { withPicture } from "../../core/picture.js";
import { greyPicture } from "../../core/picture-reading.js";
import { Problem } from "../../core/problem.js";
import { ACTIVATIONS } from "../../core/state.js";
import { activationMenu, presetMenu } from "../../ui/layer-controls.js";
import { pictureButtons } from "../../ui/picture-controls.js";
import { filterChooser, layerSection } from "../../ui/sections.js";
import { mount, PHASES } from "./board.js";

/** @import { Curve, Layout, Matrix, Scene, Source, Tally, With } from "../../types.js" */
/** @import { Patch } from "../../core/store.js" */

/**
 * @typedef {object} Trace Each output cell is a step.
 * @property {Matrix} x With its padding, if any.
 * @property {Matrix} w After any steps downhill.
 * @property {number[]} b
 * @property {number[]} u
 * @property {Matrix} y
 * @property {Matrix} target
 * @property {number} loss
 * @property {{ loss: number, rate: number, before: number[], gradients: number[] } | null} descent The latest step
 *   downhill. Its lists hold the weights, then the biases.
 * @property {Matrix} grad_y
 * @property {number[]} slopes
 * @property {number[]} grad_u
 * @property {Tally} grad_w
 * @property {Tally} grad_b
 * @property {Tally} grad_x
 * @property {{ size: number, losses: Matrix, slopes: number[] }} nudges
 * @property {Curve | null} curve
 * @property {Source} source
 * @property {Layout} [layout] Only for a convolution.
 * @property {number[]} [patterns]
 * @property {object} request
 */

/**
 * @typedef {object} Variant Where a scene keeps its numbers.
 * @property {(state: State, x: Matrix, trace: Trace) => Patch} withInput
 * @property {(state: State, w: Matrix, b: number[]) => Patch} withParameters
 * @property {() => Node[]} controls
 * @property {() => Node[]} more
 */

const PICTURE_SIDES = [1, 28];
const MAP_SIDE = LIMITS.SIDE + 2 * LIMITS.PAD;

const progressFields = () => ({ descents: whole(0, 0, LIMITS.DESCENTS), nudged: optional(whole(0, 0, 1e6)) });

/** @param {Matrix} x @param {Matrix} w @param {number[]} b @param {Matrix} target */
const exampleFields = (x, w, b, target) => ({
  ...progressFields(),
  bx: fixedTensor(x),
  bw: fixedTensor(w),
  bb: fixedTensor(b),
  target: fixedTensor(target),
  act: oneOf(...ACTIVATIONS),
});

/** @typedef {With<ReturnType<typeof exampleFields>>} State */

/** @param {State} state @param {import("../../core/layer.js").ConvRequest | { x: Matrix[] }} request @param {Matrix | null} target
 * @param {AbortSignal} signal @returns {Promise<Trace>} */
async function loadConv({ descents }, request, target, signal) {
  const trace = await post("conv/backprop", { ...request, descents, target: target && [target] }, signal);
  const now = { ...request, w: [[trace.w]], b: trace.b, grad_y: [trace.grad_y] };
  return { ...trace, x: padded(trace.layout, request.x[0]), patterns: patternsOf(trace.layout), request: now };
}

/** @type {Scene<State, Trace>["timeline"]} */
const timeline = (_, { u, layout, grad_u }) => ({
  count: u.length,
  unit: layout ? "unit.window" : "unit.cell",
  phases: PHASES.length,
  start: grad_u.findIndex(Boolean) + 1,
  blank: (step) => !grad_u[step - 1],
});

/** @param {ReturnType<typeof exampleFields>} fields @param {Scene<State, Trace>["load"]} load @returns {Scene<State, Trace>} */
const exampleScene = (fields, load) => ({
  example: true,
  fields,
  needs: ({ bx, bw, bb, target, act, descents }) => [bx, bw, bb, target, act, descents],
  load,
  timeline,
  mount: () =>
    mount({
      withInput: (_, bx) => ({ bx }),
      withParameters: (_, bw, bb) => ({ bw, bb }),
      controls: () => [activationMenu("act")],
      more: () => [],
    }),
});

const example = exampleScene(
  exampleFields(
    fold([1, 2, 0, 1, 0, 1, 3, 1, 2, 1, 0, 2, 1, 0, 1, 1], 4),
    fold([1, -1, 0, 2], 2),
    [0],
    fold([-1, 7, 1, 2, -1, 5, 1, 2, 2], 3),
  ),
  (state, signal) => {
    const request = { x: [state.bx], w: [[state.bw]], b: state.bb, activation: state.act };
    return loadConv(state, request, state.target, signal);
  },
);

const affine = exampleScene(
  exampleFields(fold([1, 2, 0, 3, 1, 2], 3), fold([1, 0, -1, 2, 1, 1], 2), [0, 0], fold([1, 3, 3, 5], 2)),
  async ({ bx, bw, bb, target, act, descents }, signal) => {
    const request = { x: bx, w: bw, b: bb, activation: act };
    const trace = await post("affine/backprop", { ...request, target, descents }, signal);
    return { ...trace, x: bx, request: { ...request, w: trace.w, b: trace.b, grad_y: trace.grad_y } };
  },
);

/** @type {Scene<State, Trace>} */
const picture = {
  fields: { ...progressFields(), target: optional(tensor([[0]], MAP_SIDE, MAP_SIDE)) }, // null lets the server suggest one
  needs: (state) => [...convNeeds(state), state.filter, state.target, state.descents],
  async load(state, signal) {
    const x = await greyPicture(state, PICTURE_SIDES[0], PICTURE_SIDES[1], signal);
    const request = { ...oneFilter(state, [x]), flip: false };
    return loadConv(state, request, state.target, signal).catch((problem) => {
      // The target was made for an output of another size.
      if (problem instanceof Problem && problem.code === "wrong_shape") return loadConv(state, request, null, signal);
      throw problem;
    });
  },
  timeline,
  mount: () =>
    mount({
      withInput: (state, x, { layout }) => withPicture(state, [layout ? unpadded(layout, x) : x]),
      withParameters: (state, w, [b]) => ({ w: withWeights(state, w), b: state.b.with(state.filter, b) }),
      controls: () => [pictureButtons()],
      more: () => [layerSection(presetMenu(), filterChooser(), activationMenu())],
    }),
};

export default { example, picture, affine };
