// What is said about a window: its caption, the numbers that lessons quote, and the values beside the code.

import { flat, fold, same, shapeOf, sum, transpose, valueAt } from "../../core/arrays.js";
import { close, signOf } from "../../core/numbers.js";
import { say } from "../../core/words.js";
import { copiesOf, PADDING, UNREAD } from "../../model/geometry.js";
import { channelLabel, pixelCaption, rowOf } from "../../model/input-figures.js";
import { channelsOf, filterSize, parameterCount } from "../../model/layer.js";
import { slices, variable } from "../../model/variables.js";

/** @import { State, Target } from "../../core/state.js" */
/** @import { Words } from "../../core/words.js" */
/** @import { Matrix, Moment } from "../../types.js" */
/** @import { Trace } from "./index.js" */

/**
 * @param {State} state
 * @param {Trace} trace
 * @param {number} index
 * @param {number[]} row
 */
export function factsOf(state, { input, matrix, steps, layout }, index, row) {
  const { filter } = state;
  const products = row.map((value, term) => value * matrix[term][filter]);
  return {
    y: steps[index].y[filter],
    u: steps[index].u[filter],
    dot: sum(products),
    gains: sum(products.filter((product) => product > 0)),
    losses: sum(products.filter((product) => product < 0)),
    bias: state.b[filter],
    row: row.slice(0, 9).join(" "),
    terms: row.length,
    windows: steps.length,
    filters: state.w.length,
    channels: input.x.length,
    side: input.x[0].length,
    pixels: shapeOf(input.x).reduce((a, b) => a * b),
    top: state.top,
    size: filterSize(state)[0],
    stride: state.stride[0],
    outputSide: layout.output[0],
    unread: input.patterns.filter((pattern) => pattern === UNREAD).length,
    parameters: parameterCount(state),
    activation: say(`activation.${state.activation}`),
  };
}

/**
 * If the filter sets one half of the window against the other: those halves, and which has more ink.
 * @param {Matrix} weights
 * @param {Matrix} window
 */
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
    const [liked, other] = (signs.has(1) ? sides : sides.toReversed()).map((side) => say(`side.${side}`));
    return { liked, other, lead: signs.has(1) ? lead : -lead };
  }
  return null;
}

/**
 * @param {State} state
 * @param {Trace} trace
 * @param {number} index
 * @param {ReturnType<typeof factsOf>} facts
 */
function meaning(state, { input }, index, facts) {
  const { dot, gains, losses } = facts;
  const row = rowOf(input, index);
  if (!row.some(Boolean)) return say("conv.blank");
  const isInk = input.isPicture && input.x.length === 1;
  const edge = isInk && !state.flip && edgeOf(state.w[state.filter][0], fold(row, filterSize(state)[1]));
  if (edge && signOf(edge.lead) === signOf(dot)) return say(`conv.edge.${signOf(dot)}`, { ...facts, ...edge });
  if (gains && losses) return say(`conv.mixed.${signOf(dot)}`, facts);
  return say(`conv.plain.${gains ? "positive" : losses ? "negative" : "zero"}`, facts);
}

/**
 * Which channels the selected filter reads.
 * @param {State} state
 * @param {Trace} trace
 */
function groupFacts(state, { input }) {
  const own = channelsOf(state, state.filter);
  const channels = own.length > 1 ? `x[${own[0]}:${own[0] + own.length}]` : channelLabel(input, own[0]);
  return { number: state.filter + 1, channels };
}

/**
 * @param {State} state
 * @param {Trace} trace
 * @param {Target} pick
 */
function pickedPixel(state, trace, pick) {
  const isOfOthers = !channelsOf(state, state.filter).includes(pick.plane);
  if (isOfOthers && trace.input.patterns[pick.cell] !== PADDING)
    return say("conv.otherGroup", groupFacts(state, trace));
  return pixelCaption(trace.input, pick, copiesOf(trace.layout, pick.cell).length > 1 ? "conv.copied" : undefined);
}

/**
 * @param {State} state
 * @param {Trace} trace
 * @param {Moment} at
 * @param {ReturnType<typeof factsOf>} facts
 * @param {string | null} phase In slow motion, its tag.
 * @returns {Words}
 */
export function caption(state, trace, { pick, index }, facts, phase) {
  if (pick?.on === "pixel") return pickedPixel(state, trace, pick);
  if (pick?.on === "weight") {
    return say("weight.meets", { value: valueAt(state.w.flat()[pick.plane], pick.cell), count: facts.windows });
  }
  const activated =
    state.activation !== "identity" && say(close(facts.y, facts.u) ? "activation.keeps" : "activation.turns", facts);
  if (phase) return [say(`conv.phase.${phase}`, facts), phase === "place" && activated];
  const reads = state.groups > 1 && say("conv.group", groupFacts(state, trace));
  return [reads, meaning(state, trace, index, facts), facts.bias !== 0 && say("conv.bias", facts), activated];
}

/**
 * By each line's tag. Lines that have not run yet for this window have no value.
 * @param {State} state
 * @param {Trace} trace
 * @param {Moment} at
 * @param {number[]} row
 */
export function codeValues(state, { steps, layout, matrix }, { index, phase, asking }, row) {
  const { oh, ow, u, y } = steps[index];
  const [M, depth, Fh, Fw] = shapeOf(state.w);
  const C = depth * state.groups;
  const dots = transpose(matrix).map((column) => sum(column.map((weight, term) => weight * row[term])));
  const phases = {
    "cut out": variable("window", [1, C, Fh, Fw], row),
    flatten: variable("row", [1, row.length], row),
    multiply: variable("dot", [1, M], !asking && dots),
    "add the bias": variable("cell", [1, M], !asking && u),
    place: variable(`u[:, :, ${oh}, ${ow}]`, [1, M], !asking && u),
    activate: variable(`y[:, :, ${oh}, ${ow}]`, [1, M], !asking && y),
  };
  return {
    pad: variable("padded", [1, C, ...layout.padded]),
    "make room": variable("u", [1, M, ...layout.output]),
    down: `oh = ${oh}`,
    across: `ow = ${ow}`,
    locate: slices(layout, "at", [oh, ow]),
    ...Object.fromEntries(Object.entries(phases).filter((_, line) => Math.min(line, 4) <= phase)),
  };
}
