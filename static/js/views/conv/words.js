// What is said about a window: its caption, the numbers that lessons quote, and the values beside the code.

import { flat, same, shapeOf, sum, transpose } from "../../core/arrays.js";
import { sentences, t } from "../../core/i18n.js";
import { filterSize } from "../../core/layer.js";
import { UNREAD } from "../../core/layout.js";
import { signOf } from "../../core/numbers.js";
import { pixelCaption } from "../../ui/picture-grids.js";
import { resultVariable, slice, variable } from "../../ui/variables.js";
import { parameterCount } from "./formulas.js";

/** @import { Matrix } from "../../types.js" */
/** @import { State } from "../../core/state.js" */
/** @import { Trace } from "./index.js" */

/** @param {State} state @param {Trace} trace @param {number} index @param {number[]} row */
export function factsOf(state, trace, index, row) {
  const { filter, x, w } = state;
  const products = row.map((value, term) => value * trace.matrix[term][filter]);
  return {
    y: trace.steps[index].y[filter],
    u: trace.steps[index].u[filter],
    dot: sum(products),
    gains: sum(products.filter((product) => product > 0)),
    losses: sum(products.filter((product) => product < 0)),
    bias: state.b[filter],
    row: row.slice(0, 9).join(" "),
    terms: row.length,
    windows: trace.steps.length,
    filters: w.length,
    channels: x.length,
    side: x[0].length,
    pixels: flat(x).length,
    top: state.top,
    size: filterSize(state)[0],
    stride: state.stride[0],
    outputSide: trace.layout.output[0],
    unread: trace.picture.patterns.filter((pattern) => pattern === UNREAD).length,
    parameters: parameterCount(state),
    activation: t(`activation.${state.activation}`),
  };
}

/** If the filter sets one half of the window against the other: those halves, and which has more ink.
 * @param {Matrix} weights @param {Matrix} window */
function edgeOf(weights, window) {
  const axes = [
    { lines: weights, ink: window, sides: ["top", "bottom"] },
    { lines: transpose(weights), ink: transpose(window), sides: ["left", "right"] },
  ];
  for (const { lines, ink, sides } of axes) {
    const half = Math.floor(lines.length / 2);
    const negated = lines.toReversed().map((line) => line.map((weight) => -weight));
    const signs = new Set(flat(lines.slice(0, half)).map(Math.sign));
    if (!same(lines, negated) || signs.size !== 1 || signs.has(0)) continue;
    const lead = sum(flat(ink.slice(0, half))) - sum(flat(ink.slice(-half)));
    const [liked, other] = (signs.has(1) ? sides : sides.toReversed()).map((side) => t(`side.${side}`));
    return { liked, other, lead: signs.has(1) ? lead : -lead };
  }
  return null;
}

/** @param {State} state @param {Matrix[]} window @param {ReturnType<typeof factsOf>} facts */
function meaning(state, window, facts) {
  const { dot, gains, losses } = facts;
  if (!flat(window).some(Boolean)) return t("conv.blank");
  const edge = window.length === 1 && !state.flip && edgeOf(state.w[state.filter][0], window[0]);
  if (edge && signOf(edge.lead) === signOf(dot)) return t(`conv.edge.${signOf(dot)}`, { ...facts, ...edge });
  if (gains && losses) return t(`conv.mixed.${signOf(dot)}`, facts);
  return t(`conv.plain.${signOf(dot)}`, facts);
}

/** @param {State} state @param {Trace} trace @param {Matrix[]} window @param {ReturnType<typeof factsOf>} facts
 * @param {string | null} phase In slow motion, its tag. */
export function caption(state, trace, window, facts, phase) {
  const { on, layer = 0, cell = 0 } = state.pick ?? {};
  if (on === "pixel") return pixelCaption(trace.picture, layer, cell);
  if (on === "weight") return t("weight.meets", { value: flat(state.w.flat()[layer])[cell], count: facts.windows });
  const activated =
    state.activation !== "identity" && t(facts.y === facts.u ? "activation.keeps" : "activation.turns", facts);
  if (phase) return sentences(t(`conv.phase.${phase}`, facts), phase === "place" && activated);
  return sentences(meaning(state, window, facts), facts.bias !== 0 && t("conv.bias", facts), activated);
}

/** By each line's tag. Lines that have not run yet for this window have no value.
 * @param {State} state @param {Trace} trace @param {number} index @param {number[]} row @param {number} phase */
export function codeValues(state, { steps, layout, matrix }, index, row, phase) {
  const { oh, ow, ih, iw, u, y } = steps[index];
  const [M, C, Fh, Fw] = shapeOf(state.w);
  const dots = transpose(matrix).map((column) => sum(column.map((weight, term) => weight * row[term])));
  const phases = {
    "cut out": variable("window", [1, C, Fh, Fw], row),
    flatten: variable("row", [1, row.length], row),
    multiply: resultVariable("dot", [1, M], dots),
    "add the bias": resultVariable("cell", [1, M], u),
    place: resultVariable(`u[:, :, ${oh}, ${ow}]`, [1, M], u),
    activate: resultVariable(`y[:, :, ${oh}, ${ow}]`, [1, M], y),
  };
  return {
    pad: variable("padded", [1, C, ...layout.padded]),
    "make room": variable("u", [1, M, ...layout.output]),
    down: `oh = ${oh}`,
    across: `ow = ${ow}`,
    locate: `ys = ${slice(ih, Fh, state.dilation[0])}, xs = ${slice(iw, Fw, state.dilation[1])}`,
    ...Object.fromEntries(Object.entries(phases).filter((_, line) => Math.min(line, 4) <= phase)),
  };
}
