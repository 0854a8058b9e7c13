// Each window's gradient goes back to its winner, or is shared among its pixels. Where windows overlap, it adds.

import { post } from "../../core/api.js";
import { place, reachOf, same, shapeOf, valueAt } from "../../core/arrays.js";
import { shapeText } from "../../core/numbers.js";
import { say } from "../../core/words.js";
import { cellBox } from "../../model/figures.js";
import { inputFor } from "../../model/input-figures.js";
import { picking } from "../../model/stepping.js";
import { variable } from "../../model/variables.js";
import { windowValues } from "./code.js";
import { controlsFor } from "./controls.js";
import { board, channelMaps, inputs, opening, pooledScale, scaleOf, sweepOver } from "./figures.js";
import { arraysWithGradient, channelIn, gradientOn, layerOn, shrinkage } from "./settings.js";
import {
  ADDED,
  DECIDED,
  gatheredAfter,
  pixelEntries,
  sharesOf,
  sharesSheet,
  windowEntries,
  windowsOver,
} from "./shares.js";
import { factsOf, fedBy, pickedPixel } from "./words.js";

/** @import { PoolBackwardTrace } from "../../core/wire.js" */
/** @import { Input } from "../../model/input-figures.js" */
/** @import { Entry } from "../../model/sheets/ledger.js" */
/** @import { Frame, Matrix, Motion, Scene } from "../../types.js" */
/** @import { Source, State } from "./settings.js" */
/** @import { Returning } from "./shares.js" */

/** @typedef {PoolBackwardTrace & { input: Input, gradient: Matrix[], reach: number }} Trace */

/** Keeps the numbers on the strongest cell dark on light. */
const HEADROOM = 1.3;

/** @param {State} state */
const phasesOf = ({ keep }) => ["take", keep === "max" ? "winner" : "share", "add"];

/**
 * How many windows have been added in.
 * @param {Returning} shown
 */
const windowsDone = ({ at }) => (at.phase === ADDED && !at.asking ? at.index + 1 : at.index);

/**
 * The pixels that get a share: of the gradient that is pointed at, or else of this window's.
 * @param {Returning} shown
 * @param {number} channel
 */
function receivers(shown, channel) {
  const { pointed, phase, asking, index } = shown.at;
  const isPointed = pointed?.on === "grad";
  if (asking || (isPointed ? pointed.plane !== channel : phase < DECIDED)) return [];
  return sharesOf(shown, isPointed ? pointed.cell : index, channel).filter(({ share }) => share > 0);
}

/**
 * @param {Returning} shown
 * @param {Trace} trace
 */
function arriving(shown, { gradient: maps, reach }) {
  const { source, state, input, at } = shown;
  const { pointed } = at;
  const cell = pointed?.on === "back" ? input.layout.sources.indexOf(pointed.cell) : pointed?.cell;
  const isPixel = pointed?.on === "back" || pointed?.on === "pixel";
  const givers = isPixel && cell !== undefined ? fedBy(shown, { plane: pointed.plane, cell }) : [];
  const read = (/** @type {State} */ latest) => gradientOn(latest, source.x(latest));
  return channelMaps(shown, { part: "gradient", title: say("pooling.grad_y"), symbol: "grad_y", maps }, (channel) => ({
    reach,
    scale: pooledScale(input),
    box: cellBox(at.index, input.layout.output[1]),
    hook: channel === shown.channel ? "output-cell" : undefined,
    lit: pointed?.plane === channel ? givers : [],
    on: "grad",
    slot: {
      read: (latest) => read(latest)[channel],
      write: (latest, values) => ({ grad: read(latest).with(channel, values) }),
    },
    press: (window) => ({
      ...opening(state, channel, window),
      ...picking({ on: "grad", plane: channel, cell: window }),
    }),
  }));
}

/**
 * Shows a pixel once the last window that reads it has been added in.
 * @param {Returning} shown
 * @param {number} channel
 * @param {number} cell
 */
const openingPixel = (shown, channel, cell) => ({
  ...opening(shown.state, channel, windowsOver(shown, cell).at(-1) ?? shown.at.index),
  ...picking({ on: "back", plane: channel, cell }),
});

/**
 * @param {Returning} shown
 * @param {Trace} trace
 */
function leaving(shown, { grad_x, reach, layout }) {
  const { input, at } = shown;
  const done = windowsDone(shown);
  const isFinished = done === layout.corners.length;
  const maps = isFinished ? grad_x : grad_x.map((_, channel) => gatheredAfter(shown, done, channel));
  const corners = sharesOf(shown, at.index, 0).map(({ pixel }) => place(pixel, input.x[0][0].length));
  const [[row, column], [bottom, right]] = [corners[0], corners[corners.length - 1]];
  return channelMaps(shown, { part: "returned", title: say("pooling.grad_x"), symbol: "grad_x", maps }, (channel) => ({
    reach,
    scale: scaleOf(input),
    box: { row, column, rows: bottom - row + 1, columns: right - column + 1 },
    lit: receivers(shown, channel).map(({ pixel }) => pixel),
    outputMap: channel,
    on: "back",
    press: (cell) => openingPixel(shown, channel, cell),
  }));
}

/**
 * @param {Returning} shown
 * @param {Entry[]} entries This window's.
 */
function windowFacts(shown, entries) {
  const { before = 0, a: grad, b: share = 0, after } = entries.find(({ isResult }) => isResult) ?? entries[0];
  return { ...factsOf(shown), grad, part: grad * share, before, after };
}

/**
 * @param {Returning} shown
 * @param {ReturnType<typeof windowFacts>} facts
 * @param {Entry[]} entries This window's.
 */
function caption(shown, facts, entries) {
  const { state, at } = shown;
  if (at.pick?.on === "pixel") return pickedPixel(shown, at.pick);
  if (at.slow) return say(`pooling.phase.${phasesOf(state)[at.phase]}`, facts);
  const isMax = state.keep === "max";
  return [
    say(`pooling.back.${state.keep}`, facts),
    isMax && facts.ties > 1 && say("pooling.back.tie"),
    !isMax && facts.padding > 0 && say("pooling.back.padding"),
    entries.some(({ before, b }) => before && b) && say("pooling.back.adds"),
  ];
}

/**
 * @param {Returning} shown
 * @param {Trace} trace
 */
function codeValues(shown, { layout, grad_x }) {
  const { gradient, at } = shown;
  const grads = gradient.map((map) => valueAt(map, at.index));
  return {
    ...windowValues(shown, place(at.index, layout.output[1])),
    "make room": variable("grad_x", [1, grad_x.length, ...layout.padded]),
    take: variable("grad", [1, grads.length, 1], grads),
  };
}

/**
 * @param {Returning} shown
 * @returns {Motion}
 */
function motion(shown) {
  const { at, channel: plane } = shown;
  const from = { on: "grad", plane, cell: at.index };
  const pixels = at.phase === ADDED ? receivers(shown, plane) : [];
  return { flights: pixels.map(({ pixel }) => ({ from, to: { on: "back", plane, cell: pixel } })) };
}

/**
 * The caption and the sheet, for a picked cell of `grad_x`.
 * @param {Returning} shown
 */
function aboutPickedGradient(shown) {
  const { pick, asking } = shown.at;
  if (pick?.on !== "back" || asking) return undefined;
  const entries = pixelEntries(shown, windowsDone(shown), pick);
  const facts = { count: entries.filter(({ b }) => b).length, value: entries.at(-1)?.after ?? 0 };
  return {
    caption: say(facts.count ? "pooling.back.received" : "pooling.back.nothing", facts),
    sheet: sharesSheet({ ...shown, channel: pick.plane }, "pixel", entries),
  };
}

/** @param {Returning} shown */
function refitting({ state: { grad }, gradient }) {
  if (!grad || same(shapeOf(grad), shapeOf(gradient))) return undefined;
  return say("pooling.refitted", { given: shapeText(...shapeOf(grad)), needed: shapeText(...shapeOf(gradient)) });
}

/**
 * @param {Returning} shown
 * @param {Trace} trace
 * @returns {Frame<State>}
 */
function describe(shown, trace) {
  const { state, input, at, channel, gradient } = shown;
  const entries = windowEntries(shown);
  const facts = windowFacts(shown, entries);
  const phases = phasesOf(state);
  const lit = at.slow ? [phases[at.phase]] : phases;
  const pixels = inputs(shown, (plane) => receivers(shown, plane).map(({ cell }) => cell));
  return {
    board: board(shown, "backward", pixels, arriving(shown, trace), leaving(shown, trace)),
    arrangements: ["beside", "stacked", "corner"],
    onPhone: ["phone", "phone corner", "phone stacked"],
    caption: caption(shown, facts, entries),
    facts,
    notice: shrinkage(state, input.x) ?? refitting(shown),
    question: { ask: say(`pooling.back.ask.${state.keep}`), answer: facts.after },
    output: { maps: trace.grad_x, open: (map, cell) => openingPixel(shown, map, cell) },
    sheet: sharesSheet(shown, "window", entries),
    code: {
      source: trace.source,
      phases,
      lit: lit.includes("winner") ? [...lit, "hand over"] : lit,
      values: () => codeValues(shown, trace),
    },
    motion: () => motion(shown),
    layer: () => ({
      route: "pool/backward",
      request: { ...layerOn(state, input.x), grad_y: gradient },
      filter: channel,
    }),
    ...aboutPickedGradient(shown),
  };
}

/**
 * @param {Source} source
 * @returns {Scene<State, Trace>}
 */
export const backward = (source) => ({
  example: source.example,
  fields: { ...source.fields, ...source.gradientFields },
  needs: (state) => [source.top(state), state.grad, ...Object.values(layerOn(state, source.x(state)))],
  async load(state, signal) {
    const x = source.x(state);
    const gradient = gradientOn(state, x);
    const trace = await post("pool/backward", { ...layerOn(state, x), grad_y: gradient }, signal);
    const reach = HEADROOM * reachOf([gradient, trace.grad_x]);
    return { ...trace, gradient, reach, input: inputFor(x, source.top(state), trace.layout) };
  },
  // A blank window still sends its gradient back.
  timeline: (state, { input }) => ({ ...sweepOver(input), blank: undefined, phases: phasesOf(state).length }),
  describe(state, trace, at) {
    const { input, gradient } = trace;
    return describe({ source, state, input, gradient, at, channel: channelIn(state, input.x) }, trace);
  },
  ...controlsFor({ ...source, arrays: arraysWithGradient(source) }),
});
