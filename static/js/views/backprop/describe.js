// One output of a backward pass: the board, the arithmetic and the code.

import { place, shapeOf } from "../../core/arrays.js";
import { say } from "../../core/words.js";
import { isOneRow } from "../../model/geometry.js";
import { picking, showing } from "../../model/stepping.js";
import { slices, variable } from "../../model/variables.js";
import { board } from "./board.js";
import { explanation } from "./explanation.js";
import { nudgedWeight } from "./presses.js";
import { markedTerm } from "./sheets.js";
import { slotsOf } from "./slots.js";
import { DUE, gradientAfter, isFolded, stepsInto, termsOf } from "./trace.js";

/** @import { Code, Frame, Moment, Scene } from "../../types.js" */
/** @import { State } from "./fields.js" */
/** @import { Homes } from "./slots.js" */
/** @import { Gradient, Trace } from "./trace.js" */

/** Each phase, with the tags of its lines in either layer's `backward`. */
const PHASES = [["slope", "take"], ["weights"], ["bias"], ["send back", "input"]];

/** @type {Scene<State, Trace>["timeline"]} */
export const timeline = (_, { layout, grad_u }) => ({
  count: grad_u.length,
  unit: layout ? "unit.window" : "unit.cell",
  phases: PHASES.length,
  start: grad_u.findIndex(Boolean) + 1,
  blank: (step) => !grad_u[step - 1],
});

/**
 * By each line's tag.
 * @param {Trace} trace
 * @param {Moment} at
 * @returns {Record<string, string>}
 */
function codeValues(trace, at) {
  const { layout, w, b, x } = trace;
  const [oh, ow] = place(at.index, trace.y[0].length);
  const { row } = termsOf(trace, at.index);
  const soFar = (/** @type {Gradient} */ name) =>
    !at.asking && at.phase >= DUE[name] && gradientAfter(trace, name, stepsInto(name, at)).flat();
  const bias = variable("grad_b", [b.length], soFar("grad_b"));
  if (!layout) {
    return {
      bias,
      weights: variable("grad_w", shapeOf(w), soFar("grad_w")),
      input: variable("grad_x", shapeOf(x), soFar("grad_x")),
    };
  }
  return {
    down: `oh = ${oh}`,
    across: `ow = ${ow}`,
    locate: slices(layout, "at", [oh, ow]),
    flatten: variable("row", [1, row.length], row),
    take: variable("grad", [1, 1], [trace.grad_u[at.index]]),
    weights: variable("grad_W", [row.length, 1], soFar("grad_w") && trace.grad_w.totals[at.index]),
    bias,
    input: variable("", [1, 1, ...shapeOf(w)], !isFolded(trace) && soFar("grad_x") && trace.grad_x.totals[at.index]),
  };
}

/**
 * @param {Trace} trace
 * @param {Moment} at
 * @returns {Code}
 */
function code(trace, at) {
  const { source, layout } = trace;
  // A convolution finds all its slopes before the loop.
  const running = at.slow ? PHASES[at.phase] : PHASES.flat().slice(layout ? 1 : 0);
  const lit = running.filter((tag) => source.lines.some((line) => line.tag === tag));
  return { source, lit, values: () => codeValues(trace, at) };
}

/**
 * @param {State} state
 * @param {Trace} trace
 * @param {Moment} at
 * @param {Homes} homes
 * @returns {Frame<State>}
 */
export function describe(state, trace, at, homes) {
  const wanted = nudgedWeight({ ...state, pick: at.pick }, timeline(state, trace));
  const nudged = wanted === null ? null : Math.min(wanted, trace.nudges.slopes.length - 1);
  const [last, term] = [trace.u.length - 1, markedTerm(trace, at)];
  return {
    board: board(state, trace, at, slotsOf(trace, homes), nudged),
    arrangements: ["usual", "stacked", "abreast"],
    onPhone: trace.layout && isOneRow(trace.layout) ? ["phone signal"] : ["phone", "phone stacked"],
    ...explanation(state, trace, at, nudged),
    question: { ask: say("backprop.question"), answer: trace.grad_w.totals[at.index][term] },
    output: {
      maps: [gradientAfter(trace, "grad_w", last + 1)],
      open: (_, cell) => ({ ...showing(state, last), ...picking({ on: "grad_w", plane: 0, cell }), nudged: null }),
      current: at.index === last ? [0, trace.grad_w.cells[last][term]] : undefined,
    },
    code: code(trace, at),
    layer: () => trace.layer,
  };
}
