// One window of a convolution: the board, the sum and the code.

import { fold } from "../../core/arrays.js";
import { say } from "../../core/words.js";
import { inputSlot } from "../../model/editing.js";
import { controls, group } from "../../model/figures.js";
import {
  boxOf,
  cellsOfWeight,
  cellsOfWindow,
  copiesOf,
  isOneRow,
  originalOf,
  readersOf,
  readersOfPixel,
} from "../../model/geometry.js";
import { boxDrag, inputFigure, rowOf, windowRow, windowTargets } from "../../model/input-figures.js";
import { channelsOf, convRequest, filterSize } from "../../model/layer.js";
import { dotProduct } from "../../model/sheets/dot-product.js";
import { showing } from "../../model/stepping.js";
import { originalBar } from "../../ui/picture/picture-controls.js";
import { arrangementsOf } from "./arrangements.js";
import { formulas, wantsFormulas } from "./formulas.js";
import { outputs } from "./outputs.js";
import { filterInBrief, shelf, termOfWeight, weightInPanel } from "./shelf.js";
import { caption, codeValues, factsOf } from "./words.js";

/** @import { State, Target } from "../../core/state.js" */
/** @import { Layout } from "../../core/wire.js" */
/** @import { Frame, Moment, Motion } from "../../types.js" */
/** @import { ConvState, Trace } from "./index.js" */

/** @typedef {{ pixels?: (channel: number) => number[], outputs?: number[], term?: number }} Lit */

/** The tags of the loop's five lines, in the order of the code. */
export const PHASES = ["cut out", "flatten", "multiply", "add the bias", "place"];
const PLACED = PHASES.length - 1;
const LARGEST_LEGIBLE_SIDE = 14;

/**
 * A copy in the padding lights its pixel. A pixel lights its copies, and all that they feed.
 * @param {State} state
 * @param {Trace} trace
 * @param {Target} pointed
 * @param {number} index
 * @returns {Lit}
 */
function pixelHighlights(state, { layout }, { plane, cell }, index) {
  const original = originalOf(layout, cell);
  const isCopy = original !== cell;
  const twins = isCopy ? [original] : copiesOf(layout, cell).filter((other) => other !== cell);
  const pixels = (/** @type {number} */ channel) => (channel === plane ? twins : []);
  if (!channelsOf(state, state.filter).includes(plane)) return { pixels };
  const readers = [...readersOf(layout, cell), ...(isCopy ? [] : readersOfPixel(layout, cell))];
  const here = readers.find(({ window }) => window === index);
  const outputs = [...new Set(readers.map(({ window }) => window))];
  return { pixels, outputs, term: here && plane * layout.offsets.length + here.weight };
}

/**
 * What lights up for whatever is pointed at.
 * @param {State} state
 * @param {Trace} trace
 * @param {Moment} at
 * @returns {Lit}
 */
function highlights(state, trace, { pointed, index }) {
  const { layout } = trace;
  const size = layout.offsets.length;
  if (pointed?.on === "weight") {
    const term = termOfWeight(state, pointed);
    return {
      pixels: (channel) => (channel === Math.floor(term / size) ? cellsOfWeight(layout, term % size) : []),
      term,
    };
  }
  if (pointed?.on === "pixel") return pixelHighlights(state, trace, pointed, index);
  const readBy = (/** @type {number} */ window) => (/** @type {number} */ channel) =>
    channelsOf(state, state.filter).includes(channel) ? cellsOfWindow(layout, window) : [];
  if (pointed?.on === "output") return { pixels: readBy(pointed.cell), outputs: [pointed.cell] };
  // With dilation, the box also covers pixels that the window skips.
  return state.dilation.some((gap) => gap > 1) ? { pixels: readBy(index) } : {};
}

/**
 * How many cells right of a signal its output starts, so that each result lies under its window's middle.
 * With causal padding it lies under the window's last value instead.
 * @param {Layout} layout
 */
function indentOf(layout) {
  const [{ before, after, stride }, span] = [layout.axes[1], boxOf(layout, 0).columns];
  const isCausal = before === span - 1 && after === 0;
  return (isCausal ? span - 0.5 : span / 2) - stride / 2;
}

/**
 * @param {ConvState} state
 * @param {Trace} trace
 * @param {Moment} at
 * @param {Lit} lit
 */
function board(state, trace, { index, phase, asking }, lit) {
  const { input, layout } = trace;
  const channels = input.x.length;
  const side = Math.max(...layout.padded, 6);
  const isSignal = isOneRow(layout);
  const scale = (isSignal ? 11 : 8) / side;
  const placed = phase === PLACED && !asking ? index + 1 : index;
  const pending = (/** @type {number} */ cell) => cell >= placed;
  const moveTo = (/** @type {number} */ window) => showing(state, window);
  const inputs = inputFigure(input, index, (channel) => ({
    ...(state.groups > 1 && { kind: channelsOf(state, state.filter).includes(channel) ? "own-group" : "other-group" }),
    scale: channels > 3 && !isSignal ? scale * Math.sqrt(2 / channels) : scale,
    lit: lit.pixels?.(channel),
    slot: inputSlot(channel),
    drag: boxDrag(layout, moveTo),
  }));
  const window = side > LARGEST_LEGIBLE_SIDE && channels === 1 ? fold(rowOf(input, index), filterSize(state)[1]) : null;
  const variables = {
    indent: isSignal ? indentOf(layout) * scale : 0,
    fold: Math.ceil(Math.sqrt(channels)),
    ...trace.narrowest,
  };
  return group(
    { kind: `conv ${isSignal ? "signal" : ""} ${channels > 3 ? "deep" : channels > 1 ? "layered" : ""}`, variables },
    inputs,
    shelf(state, trace, window),
    outputs(state, trace, index, { scale, pending, lit: lit.outputs }),
    group("notes", formulas(state, input, asking), controls(originalBar)),
  );
}

/**
 * @param {Trace} trace
 * @param {Moment} at
 * @returns {Motion}
 */
function motion({ input }, { index, phase }) {
  if (phase === PLACED)
    return { flights: [{ from: { on: "result", plane: 0, cell: 0 }, to: { on: "output", plane: 0, cell: index } }] };
  if (PHASES[phase] === "multiply") return { appear: "products" };
  if (PHASES[phase] === "add the bias") return { appear: "sum" };
  const sources = PHASES[phase] === "flatten" ? windowTargets(input, index) : [];
  return { flights: sources.map((from, cell) => ({ from, to: { on: "strip", plane: 0, cell } })) };
}

/**
 * @param {ConvState} state
 * @param {Trace} trace
 * @param {Moment} at
 * @returns {Frame<State>}
 */
export function describe(state, trace, at) {
  const { filter } = state;
  const { u, y } = trace.steps[at.index];
  const lit = highlights(state, trace, at);
  const window = windowRow(trace.input, at.index);
  const facts = factsOf(state, trace, at.index, window.row);
  const sum = {
    ...window,
    matrix: trace.matrix,
    blocks: state.groups,
    column: filter,
    bias: state.b,
    sums: u,
    curve: trace.curve,
    y: y[filter],
    shown: at.phase,
    ...filterInBrief(state),
    inWords: !state.code && !wantsFormulas(state),
    litTerm: lit.term,
    weightActions: (/** @type {number} */ term, /** @type {number} */ column) => weightInPanel(state, term, column),
  };
  const activates = at.phase === PLACED && trace.curve ? ["activate"] : [];
  return {
    board: board(state, trace, at, lit),
    ...arrangementsOf(trace),
    caption: caption(state, trace, at, facts, at.slow ? PHASES[at.phase] : null),
    facts,
    question: { ask: say("quiz.cell"), answer: y[filter] },
    output: {
      maps: trace.y,
      open: (map, cell) => ({ ...showing(state, cell), filter: map }),
      current: [filter, at.index],
      chains: true,
    },
    sheet: dotProduct(sum, at),
    code: {
      source: trace.source,
      phases: PHASES,
      lit: at.slow ? [PHASES[at.phase], ...activates] : PHASES,
      values: () => codeValues(state, trace, at, window.row),
    },
    motion: () => motion(trace, at),
    layer: () => ({ route: "conv", request: convRequest(state), filter }),
  };
}
