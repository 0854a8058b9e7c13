// Asking the server for a backward pass, and looking things up in its reply.

import { post } from "../../core/api.js";
import { shapeOf } from "../../core/arrays.js";
import { hasCode } from "../../core/problem.js";
import { hasCopies, replay } from "../../model/geometry.js";
import { inputFor, shadingOf } from "../../model/input-figures.js";

/** @import { BackpropTrace, ConvRequest, Layout, LayerRequest, Tally } from "../../core/wire.js" */
/** @import { Input } from "../../model/input-figures.js" */
/** @import { Plane } from "../../model/picture.js" */
/** @import { Matrix, Moment } from "../../types.js" */
/** @import { ExampleState, State } from "./fields.js" */

/**
 * @typedef {object} Given
 * @property {Plane} plane
 * @property {Matrix} x With its padding, if any.
 * @property {Input["shading"]} shading
 * @property {Input | null} input Only for a convolution.
 * @property {LayerRequest} layer As the steps downhill left it.
 */

/** @typedef {BackpropTrace & Given} Trace */
/** @typedef {"grad_w" | "grad_b" | "grad_x"} Gradient */

/** The phase of slow motion that adds into each gradient. */
export const DUE = { grad_w: 1, grad_b: 2, grad_x: 3 };

/**
 * @param {Matrix} values
 * @returns {Plane}
 */
export const asGiven = (values) => ({ values, top: null, isResampled: false });

/** @param {State} state */
export const learningOf = ({ descents, rate, hold_bias }) => ({ descents, rate, hold_bias });

/**
 * A target that was made for an output of another size gives way to the server's suggestion.
 * @param {Matrix | null} target
 * @param {(target: Matrix | null) => Promise<BackpropTrace>} ask
 */
const towards = (target, ask) =>
  ask(target).catch((problem) => {
    if (hasCode(problem, "wrong_shape")) return ask(null);
    throw problem;
  });

/**
 * @param {State} state
 * @param {ConvRequest} request
 * @param {Plane} plane
 * @param {AbortSignal} signal
 * @returns {Promise<Trace>}
 */
export async function loadConv(state, request, plane, signal) {
  const trace = await towards(state.target, (target) =>
    post("conv/backprop", { ...request, ...learningOf(state), target: target && [target] }, signal),
  );
  const input = inputFor(request.x, plane.top, /** @type {Layout} */ (trace.layout));
  const now = { ...request, w: [[trace.w]], b: trace.b, grad_y: [trace.grad_y] };
  const { padded, shading } = input;
  return { ...trace, plane, x: padded[0], shading, input, layer: { route: "conv/backward", request: now } };
}

/**
 * @param {ExampleState} state
 * @param {AbortSignal} signal
 * @returns {Promise<Trace>}
 */
export async function loadAffine(state, signal) {
  const { bx: x, bw: w, bb: b, act: activation } = state;
  const trace = await towards(state.target, (target) =>
    post("affine/backprop", { x, w, b, activation, target, ...learningOf(state) }, signal),
  );
  const request = { x, w: trace.w, b: trace.b, activation, grad_y: trace.grad_y };
  const shading = shadingOf(x, null);
  return { ...trace, plane: asGiven(x), x, shading, input: null, layer: { route: "affine/backward", request } };
}

/**
 * Padding that is made of copies has no gradient of its own, so `grad_x` then has only the pixels.
 * @param {Trace} trace
 */
export const isFolded = ({ layout }) => Boolean(layout && hasCopies(layout));

/**
 * The cell of `grad_x` that a cell of x sends its gradient to.
 * @param {Trace} trace
 * @param {number} cell
 */
export const gradientCell = (trace, cell) => (trace.layout && isFolded(trace) ? trace.layout.sources[cell] : cell);

/**
 * Every term that adds into a cell. Through copies, one step may have several.
 * @param {Tally} tally
 * @param {number} cell
 */
export const usesOf = ({ cells }, cell) =>
  cells.flatMap((targets, step) =>
    targets.includes(cell) ? targets.flatMap((target, term) => (target === cell ? [{ step, term }] : [])) : [],
  );

/**
 * How many steps have added into a gradient. The present one counts once its phase has come.
 * @param {Gradient} name
 * @param {Moment} at
 */
export const stepsInto = (name, { index, phase, asking }) => index + Number(!asking && phase >= DUE[name]);

/**
 * @param {Trace} trace
 * @param {Gradient} name
 * @param {number} steps
 */
export const gradientAfter = (trace, name, steps) =>
  replay(
    trace[name],
    steps,
    shapeOf({ grad_w: trace.w, grad_b: [trace.b], grad_x: isFolded(trace) ? trace.plane.values : trace.x }[name]),
  );

/**
 * The inputs and the weights that made one output, term by term.
 * @param {Trace} trace
 * @param {number} step
 */
export function termsOf(trace, step) {
  const [x, w] = [trace.x.flat(), trace.w.flat()];
  return {
    row: trace.reads[step].map((cell) => x[cell]),
    column: trace.grad_w.cells[step].map((cell) => w[cell]),
  };
}
