// The output, its target and their difference; below them the layer, and the gradients as they build up.

import { place, reachOf, shapeOf } from "../../core/arrays.js";
import { marked, shapeText } from "../../core/numbers.js";
import { say } from "../../core/words.js";
import { cellBox, grid, group, line, operator, text } from "../../model/figures.js";
import { boxOf, isPadded } from "../../model/geometry.js";
import { planeTitle } from "../../model/input-figures.js";
import { noteOfFilter } from "../../model/layer.js";
import { picking, showing } from "../../model/stepping.js";
import { DUE, gradientAfter, gradientCell, isFolded, stepsInto, usesOf } from "./trace.js";

/** @import { Figure, Group } from "../../model/figures.js" */
/** @import { Matrix, Moment } from "../../types.js" */
/** @import { State } from "./fields.js" */
/** @import { Gradient, Trace } from "./trace.js" */

/** @typedef {ReturnType<typeof import("./slots.js").slotsOf>} Slots */
/** @typedef {{ x?: number[], w?: number[], y?: number[] }} Lit */

/** A cell this high, in rem, has room for its number. */
const LEGIBLE = 1.35;

/**
 * What lights up for whatever is pointed at.
 * @param {Trace} trace
 * @param {Moment} at
 * @returns {Lit}
 */
function ties(trace, { pointed }) {
  const { grad_x, grad_w, grad_b, reads } = trace;
  const { on = "", cell = 0 } = pointed ?? {};
  const name = on.replace("grad_", "");
  if (name === "y" || name === "target") return { x: reads[cell], w: grad_w.cells[cell], y: [cell] };
  const own = { x: grad_x, w: grad_w, b: grad_b }[name];
  const uses = own ? usesOf(own, on === "x" ? gradientCell(trace, cell) : cell) : [];
  return {
    y: [...new Set(uses.map(({ step }) => step))],
    x: name === "w" ? uses.map(({ step, term }) => reads[step][term]) : [],
    w: name === "x" ? uses.map(({ step, term }) => grad_w.cells[step][term]) : [],
  };
}

/**
 * After steps downhill, errors are shaded against the target, so that they fade as the layer learns.
 * @param {Trace} trace
 * @param {Matrix} values
 */
const fading = ({ descent, target }, values) => Math.max(reachOf(values), descent ? reachOf(target) : 0);

/**
 * A grid whose title, name in lessons and name for picking are all one.
 * @param {string} name
 */
const named = (name) => ({ title: name, part: name, on: name });

/**
 * @param {State} state
 * @param {Trace} trace
 * @returns {Figure<State>}
 */
const lossFigure = ({ descents }, { loss, descent }) =>
  group(
    { kind: "loss", part: "loss", on: "loss" },
    text(say("backprop.loss")),
    text(marked(loss), "loss-value"),
    text(descent ? say("backprop.was", { loss: descent.loss }) : "½ Σ grad_y²", "note"),
    descent && text(say("backprop.steps", { count: descents }), "note"),
  );

/**
 * @param {State} state
 * @param {Trace} trace
 * @param {Moment} at
 * @param {Slots} slots
 * @param {Lit} lit
 * @returns {Figure<State>}
 */
function errorLine(state, trace, { index }, slots, lit) {
  const { y, target, grad_y } = trace;
  const output = (/** @type {string} */ on, /** @type {Matrix} */ values) => ({
    ...named(on),
    values,
    reach: 1.3 * reachOf([y, target]),
    scale: Math.min(1, 3.8 / Math.max(...shapeOf(y))),
    lit: lit.y,
    box: cellBox(index, y[0].length),
    press: (/** @type {number} */ cell) => ({ ...showing(state, cell), ...picking({ on, plane: 0, cell }) }),
  });
  return group(
    { kind: "figures errors", part: "errors" },
    grid({ ...output("y", y), hook: "output-cell" }),
    operator("−"),
    grid({ ...output("target", target), title: say("backprop.target"), slot: slots.target }),
    operator("="),
    grid({ ...output("grad_y", grad_y), reach: 1.5 * fading(trace, grad_y), slot: slots.grad_y }),
    lossFigure(state, trace),
  );
}

/**
 * @param {Trace} trace
 * @returns {import("../../core/words.js").Words | undefined}
 */
function inputNote({ plane, layout }) {
  const padded = layout && isPadded(layout) ? say("padded", { sides: shapeText(...shapeOf(plane.values)) }) : undefined;
  return planeTitle(plane).note ?? padded;
}

/**
 * @param {State} state
 * @param {Trace} trace
 * @param {Moment} at
 * @param {Slots} slots
 * @param {Lit} lit
 * @param {number | null} nudged
 * @returns {Figure<State>}
 */
function layerLine(state, trace, at, slots, lit, nudged) {
  const { x, w, b, layout, input, shading } = trace;
  const [row, column] = place(at.index, trace.y[0].length);
  const inputs = {
    scale: Math.min(1, 4.6 / Math.max(...shapeOf(x))),
    patterns: input?.patterns,
    box: layout ? boxOf(layout, at.index) : { row, column: 0, columns: x[0].length },
  };
  const weights = (/** @type {string} */ on) => ({
    scale: Math.min(1.15, 2.6 / w[0].length, 4 / w.length),
    aspect: 0.85,
    least: Math.max(...shapeOf(w)) <= 3 ? LEGIBLE : undefined,
    box: layout || nudged !== null ? null : { row: 0, column, rows: w.length },
    ...(nudged !== null && {
      picked: nudged,
      press: (/** @type {number} */ cell) => ({ nudged: cell, ...picking({ on, plane: 0, cell }) }),
    }),
  });
  const biases = { scale: 1.15, aspect: 0.7, least: LEGIBLE, note: "" };
  const [reach, note] = [1.5 * reachOf(w), state.scene === "picture" ? noteOfFilter(state, w) : undefined];
  const soFar = (/** @type {Gradient} */ name) => ({
    ...named(name),
    values: gradientAfter(trace, name, stepsInto(name, at)),
    reach: 1.4 * fading(trace, trace[name].totals),
  });
  const isWhole = at.index === trace.u.length - 1 && at.phase >= DUE.grad_w;
  const pixels = isFolded(trace) ? { scale: inputs.scale, lit: trace.grad_x.cells[at.index] } : inputs;
  const given = { note: inputNote(trace), sources: layout?.sources, hook: "filter-box", slot: slots.x };
  return line(
    grid({ ...named("x"), values: x, ...inputs, ...shading, ...given, lit: lit.x }),
    group(
      "board",
      grid({
        ...named("w"),
        values: w,
        note,
        ...weights("w"),
        reach,
        lit: lit.w,
        slot: slots.w,
      }),
      grid({
        ...named("b"),
        values: [b],
        ...biases,
        note: state.hold_bias ? say("backprop.held") : "",
        reach,
        slot: slots.b,
      }),
    ),
    group(
      { kind: "board gradients", part: "gradients" },
      grid({ ...soFar("grad_w"), ...weights("grad_w"), note: "", outputMap: isWhole ? 0 : undefined }),
      grid({ ...soFar("grad_b"), ...biases }),
    ),
    grid({ ...soFar("grad_x"), ...pixels }),
  );
}

/**
 * The layer comes first, so that a block pasted with nothing picked becomes x. The styles put it below.
 * @param {State} state
 * @param {Trace} trace
 * @param {Moment} at
 * @param {Slots} slots
 * @param {number | null} nudged
 * @returns {Group<State>}
 */
export function board(state, trace, at, slots, nudged) {
  const lit = ties(trace, at);
  return group(
    "board backprop",
    layerLine(state, trace, at, slots, lit, nudged),
    errorLine(state, trace, at, slots, lit),
  );
}
