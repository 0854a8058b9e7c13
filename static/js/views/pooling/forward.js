// A box steps across each channel, and each window shrinks to one number.

import { post } from "../../core/api.js";
import { place, shapeOf, valueAt } from "../../core/arrays.js";
import { say } from "../../core/words.js";
import { cellBox } from "../../model/figures.js";
import { cellsOfWindow } from "../../model/geometry.js";
import { inputFor } from "../../model/input-figures.js";
import { POOL_SHOWN, poolingSheet, termsOf, winnerOf } from "../../model/sheets/pooling.js";
import { variable } from "../../model/variables.js";
import { windowValues } from "./code.js";
import { controlsFor } from "./controls.js";
import { board, channelMaps, channelNote, inputs, opening, pooledScale, sweepOver, windowOf } from "./figures.js";
import { channelIn, layerOn, shrinkage } from "./settings.js";
import { factsOf, fedBy, pickedPixel } from "./words.js";

/** @import { PoolTrace } from "../../core/wire.js" */
/** @import { Input } from "../../model/input-figures.js" */
/** @import { Frame, Matrix, Motion, Scene } from "../../types.js" */
/** @import { Shown } from "./figures.js" */
/** @import { Source, State } from "./settings.js" */

/** @typedef {PoolTrace & { input: Input }} Trace */

/**
 * The tags of the loop's four lines, in the order of the code.
 * @param {State} state
 */
const phasesOf = ({ keep }) => ["cut out", "flatten", keep === "max" ? "largest" : "average", "place"];
const PLACED = 3;

/**
 * The window of an output cell that is pointed at, or else this window's winner.
 * @param {Shown} shown
 * @param {number} channel
 */
function litPixels(shown, channel) {
  const { pointed, phase, asking, index } = shown.at;
  if (pointed?.on === "output") return pointed.plane === channel ? cellsOfWindow(shown.input.layout, pointed.cell) : [];
  const isDecided = shown.state.keep === "max" && phase >= POOL_SHOWN.result && !asking;
  return isDecided ? [winnerOf(termsOf(windowOf(shown, index, channel))).cell] : [];
}

/**
 * @param {Shown} shown
 * @param {Matrix[]} maps
 */
function outputs(shown, maps) {
  const { state, input, at } = shown;
  const { pointed, index } = at;
  const placed = at.phase === PLACED && !at.asking ? index + 1 : index;
  const lit = pointed?.on === "pixel" ? fedBy(shown, pointed) : pointed?.on === "output" ? [pointed.cell] : [];
  return channelMaps(shown, { part: "output", title: say("output"), symbol: "y", maps }, (channel) => ({
    ...input.shading,
    scale: pooledScale(input),
    pending: (cell) => cell >= placed,
    lit: pointed?.plane === channel ? lit : [],
    box: cellBox(index, input.layout.output[1]),
    hook: channel === shown.channel ? "output-cell" : undefined,
    outputMap: channel,
    on: "output",
    press: (window) => opening(state, channel, window),
  }));
}

/**
 * @param {Shown} shown
 * @param {ReturnType<typeof factsOf> & { y: number }} facts
 */
function caption(shown, facts) {
  const { state, at } = shown;
  if (at.pick?.on === "pixel") return pickedPixel(shown, at.pick);
  if (at.slow) return say(`pooling.phase.${phasesOf(state)[at.phase]}`, facts);
  return [
    say(`pooling.${state.keep}`, facts),
    facts.padding > 0 && say(`pooling.${state.keep}.padding`, { count: facts.padding }),
    facts.channels > 1 && say("pooling.alone"),
  ];
}

/**
 * @param {Shown} shown
 * @returns {Motion}
 */
function motion(shown) {
  const { at, channel: plane } = shown;
  if (at.phase === POOL_SHOWN.result) return { appear: "sum" };
  if (at.phase === PLACED) {
    return { flights: [{ from: { on: "result", plane: 0, cell: 0 }, to: { on: "output", plane, cell: at.index } }] };
  }
  const terms = at.phase === POOL_SHOWN.row ? termsOf(windowOf(shown)) : [];
  return {
    flights: terms.map(({ cell }, term) => ({
      from: { on: "pixel", plane, cell },
      to: { on: "strip", plane: 0, cell: term },
    })),
  };
}

/**
 * @param {Shown} shown
 * @param {Trace} trace
 */
function codeValues(shown, { y, layout }) {
  const { index, phase, asking } = shown.at;
  const [oh, ow] = place(index, layout.output[1]);
  const cells = !asking && y.map((map) => valueAt(map, index));
  const phases = phasesOf(shown.state);
  const values = {
    ...windowValues(shown, [oh, ow]),
    "make room": variable("y", [1, ...shapeOf(y)]),
    [phases[POOL_SHOWN.result]]: variable("cell", [1, y.length], cells),
    place: variable(`y[:, :, ${oh}, ${ow}]`, [1, y.length], cells),
  };
  return Object.fromEntries(Object.entries(values).filter(([tag]) => phases.indexOf(tag) <= phase));
}

/**
 * @param {Shown} shown
 * @param {Trace} trace
 * @returns {Frame<State>}
 */
function describe(shown, trace) {
  const { state, input, at, channel } = shown;
  const y = valueAt(trace.y[channel], at.index);
  const facts = { ...factsOf(shown), y };
  const phases = phasesOf(state);
  const working = {
    y,
    shading: input.shading,
    note: channelNote(shown),
    symbol: input.x.length > 1 ? `x[${channel}]` : "x",
    shown: at.phase,
    litCell: at.pointed?.on === "pixel" && at.pointed.plane === channel ? at.pointed.cell : undefined,
    cellActions: (/** @type {number} */ cell) => ({ target: { on: "pixel", plane: channel, cell } }),
  };
  const pixels = inputs(shown, (plane) => litPixels(shown, plane));
  return {
    board: board(shown, "forward", pixels, outputs(shown, trace.y)),
    arrangements: ["beside", "stacked"],
    onPhone: ["phone", "phone stacked"],
    caption: caption(shown, facts),
    facts,
    notice: shrinkage(state, input.x),
    question: { ask: say("quiz.cell"), answer: y },
    output: {
      maps: trace.y,
      open: (map, cell) => opening(state, map, cell),
      current: [channel, at.index],
      chains: true,
    },
    sheet: poolingSheet({ ...windowOf(shown), ...working }, at),
    code: {
      source: trace.source,
      phases,
      lit: at.slow ? [phases[at.phase]] : phases,
      values: () => codeValues(shown, trace),
    },
    motion: () => motion(shown),
    layer: () => ({ route: "pool", request: layerOn(state, input.x), filter: channel }),
  };
}

/**
 * @param {Source} source
 * @returns {Scene<State, Trace>}
 */
export const forward = (source) => ({
  example: source.example,
  fields: source.fields,
  needs: (state) => [source.top(state), ...Object.values(layerOn(state, source.x(state)))],
  async load(state, signal) {
    const trace = await post("pool", layerOn(state, source.x(state)), signal);
    return { ...trace, input: inputFor(source.x(state), source.top(state), trace.layout) };
  },
  timeline: (state, { input }) => ({ ...sweepOver(input), phases: phasesOf(state).length }),
  describe: (state, trace, at) =>
    describe({ source, state, input: trace.input, at, channel: channelIn(state, trace.input.x) }, trace),
  ...controlsFor(source),
});
