// The input, the filter and the output, with one stamp landing at each step.

import { fold, reachOf, same, shapeOf } from "../../core/arrays.js";
import { shapeText } from "../../core/numbers.js";
import { say } from "../../core/words.js";
import { planeSlot } from "../../model/editing.js";
import { cellBox, grid, group, line, operator, text } from "../../model/figures.js";
import { boxOf, cellsOfWeight, cellsOfWindow, isOneRow, isPadded, readersOf } from "../../model/geometry.js";
import { planeTitle } from "../../model/input-figures.js";
import { MOST_IN_VIEW, matrixWindow } from "../../model/matrix-window.js";
import { namedBySide } from "../../model/size-formulas.js";
import { picking, showing } from "../../model/stepping.js";
import { biasSlot, channelSlot, weightsSlot } from "./numbers.js";
import { demandOf } from "./settings.js";
import { landedOn } from "./stamping.js";

/** @import { Figure, Group } from "../../model/figures.js" */
/** @import { Shown } from "./describe.js" */
/** @import { Origin } from "./index.js" */
/** @import { State } from "./settings.js" */

/** @typedef {{ inputs?: number[], weights?: number[], outputs?: number[] }} Lit */

/** How wide each grid may be, in standard cells. */
const WIDTHS = {
  stamps: { input: 2.6, filter: 2.6, output: 6 },
  product: { input: 2.6, filter: 2.6, output: 6 },
  roundtrip: { input: 3, filter: 2, output: 6 },
  checker: { input: 3, filter: 2.6, output: 7.5 },
};

const SIGNAL_WIDTH = 8;

/**
 * What lights up for whatever is pointed at.
 * @param {Shown} shown
 * @returns {Lit}
 */
function highlights({ state, trace, at: { pointed }, progress: { stamp, isDone, examined } }) {
  const { layout, origin } = trace;
  if (pointed?.on === "input") return { outputs: cellsOfWindow(layout, pointed.cell) };
  if (pointed?.on === "weight") return { outputs: cellsOfWeight(layout, pointed.cell) };
  if (pointed?.on === "pixel" && origin) {
    return { inputs: readersOf(origin.input.layout, pointed.cell).map(({ window }) => window) };
  }
  const cell = pointed?.on === "output" ? pointed.cell : examined;
  const landed = cell === undefined ? [] : landedOn(trace, stamp, cell);
  return {
    inputs: landed.map(({ window }) => window),
    weights: landed.map(({ weight }) => weight),
    // With dilation, the box also covers cells that the stamp skips.
    outputs: state.tdilation > 1 && !isDone ? cellsOfWindow(layout, stamp) : [],
  };
}

/** @param {Shown} shown */
function filterCells({ kind, trace }) {
  const side = Math.max(...shapeOf(trace.weights[0]));
  return { scale: Math.min(1, WIDTHS[kind].filter / side), least: side < 6 ? 1.55 : 0 };
}

/**
 * A round trip's picture has the same, so that their sizes can be compared by eye.
 * @param {Shown} shown
 */
const outputScale = ({ kind, trace: { layout, origin } }) =>
  Math.min(
    1.4,
    (isOneRow(layout) ? SIGNAL_WIDTH : WIDTHS[kind].output) /
      Math.max(...layout.padded, ...(origin?.input.layout.padded ?? [])),
  );

/**
 * @param {Shown} shown
 * @param {Origin} origin
 * @returns {Figure<State>}
 */
function pictureGrid(shown, { plane, input }) {
  const sides = shapeText(...shapeOf(plane.values));
  return grid({
    values: input.padded[0],
    title: say("transposed.picture"),
    note: planeTitle(plane).note ?? (isPadded(input.layout) ? say("padded", { sides }) : sides),
    part: "picture",
    ...input.shading,
    scale: outputScale(shown),
    patterns: input.patterns,
    on: "pixel",
    slot: planeSlot(demandOf(shown.state), plane),
    sources: input.layout.sources,
  });
}

/**
 * @param {Shown} shown
 * @param {Lit} lit
 * @param {number} channel
 * @returns {Figure<State>}
 */
const inputGrid = ({ kind, state, trace: { x, shading, origin, layout }, progress }, lit, channel) =>
  grid({
    values: x[channel],
    title: x.length > 1 ? `x[${channel}]` : say(origin ? "transposed.convolved" : "input"),
    part: "input",
    ...shading,
    scale: Math.min(1, (isOneRow(layout) ? SIGNAL_WIDTH / 2 : WIDTHS[kind].input) / Math.max(...shapeOf(x[0]))),
    box: progress.isDone ? null : cellBox(progress.stamp, x[0][0].length),
    lit: lit.inputs,
    on: "input",
    plane: channel,
    press: (cell) => ({ ...showing(state, cell), ...picking({ on: "input", plane: channel, cell }) }),
    slot: origin ? undefined : channelSlot(state, channel),
  });

/**
 * @param {Shown} shown
 * @param {Lit} lit
 * @param {number} channel
 * @returns {Figure<State>}
 */
function filterGrid(shown, lit, channel) {
  const { weights, maps, filter } = shown.trace;
  return grid({
    values: weights[channel],
    title: weights.length > 1 || maps.length > 1 ? `w[${channel}, ${filter}]` : say("filter"),
    part: "filters",
    reach: 1.6 * reachOf(weights),
    ...filterCells(shown),
    lit: lit.weights,
    on: "weight",
    plane: channel,
    slot: weightsSlot(shown.state, channel, filter),
  });
}

/**
 * @param {Shown} shown
 * @returns {Figure<State>}
 */
const biasGrid = ({ trace: { bias, reach, filter } }) =>
  grid({
    values: [[bias]],
    name: say("bias"),
    part: "bias",
    kind: "bias",
    reach,
    rowLabels: ["b"],
    on: "bias",
    slot: biasSlot(filter),
  });

/**
 * A button for each output map, if there are several.
 * @param {Shown} shown
 * @returns {Figure<State> | false}
 */
function filterChoice({ trace: { maps, filter: chosen } }) {
  const buttons = maps.map((_, filter) => ({
    ...text(String(filter + 1), filter === chosen ? "chosen" : ""),
    name: say("filterNumber", { number: filter + 1 }),
    press: { tfilter: filter, guess: null },
  }));
  return maps.length > 1 && group("row filter-choice", text(say("filter")), group("segments", ...buttons));
}

/**
 * @param {Shown} shown
 * @returns {Figure<State>}
 */
function stampGrid(shown) {
  const { trace, progress } = shown;
  return grid({
    values: fold(trace.stamps[progress.stamp], trace.weights[0][0].length),
    title: say("transposed.stamp"),
    part: "stamp",
    reach: trace.reach,
    ...filterCells(shown),
    secret: true,
    pending: () => progress.isDone,
    on: "stamp",
    press: null,
  });
}

/**
 * Every stamp, each as a row.
 * @param {Shown} shown
 * @returns {Figure<State>}
 */
function stampRows({ state, trace: { stamps, reach }, at, progress }) {
  return matrixWindow({
    part: "stamps",
    values: stamps,
    rows: [progress.stamp],
    column: at.term ?? 0,
    label: (row) => String(row + 1),
    boxed: (row) => row === at.index,
    pending: at.asking ? (row) => row >= at.index : undefined,
    press: (row) => showing(state, row),
    turnTo: (term) => ({ term, pick: null }),
    look: { title: "stamps", reach, scale: Math.min(0.9, 5 / Math.min(stamps[0].length, MOST_IN_VIEW)), aspect: 1 },
  }).figure;
}

/** @param {Shown} shown */
const hasBorder = ({ trace: { y, layout } }) => !same(layout.padded, shapeOf(y));

/**
 * The user's own answer has no border, so it is marked on a grid that has none.
 * @param {Shown} shown
 * @returns {Figure<State>}
 */
const croppedGrid = (shown) =>
  grid({
    values: shown.trace.y,
    title: say("transposed.kept"),
    part: "kept",
    reach: shown.trace.reach,
    scale: outputScale(shown),
    pending: () => true,
    outputMap: shown.trace.filter,
    on: "kept",
  });

/**
 * @param {Shown} shown
 * @param {Lit} lit
 * @returns {Figure<State>}
 */
function outputGrid(shown, lit) {
  const { y, maps, filter, layout, origin, reach, patterns } = shown.trace;
  const { output, stamp, isDone, examined } = shown.progress;
  const changing = cellsOfWindow(layout, stamp);
  return grid({
    values: output,
    title: maps.length > 1 ? say("outputNumber", { number: filter + 1 }) : say(origin ? "transposed.back" : "output"),
    note: shapeText(...shapeOf(y)),
    part: "output",
    reach,
    scale: outputScale(shown),
    patterns,
    box: isDone ? null : boxOf(layout, stamp),
    picked: examined,
    lit: lit.outputs,
    pending: shown.at.asking ? (cell) => isDone || cell === examined || changing.includes(cell) : undefined,
    outputMap: hasBorder(shown) ? undefined : shown.trace.filter,
    on: "output",
  });
}

/**
 * @param {Shown} shown
 * @returns {Figure<State>}
 */
function sizeFormulas({ state, trace }) {
  const formulas = trace.layout.axes.map(({ at, stride, size, dilation, before, pixels }, axis) => {
    const span = dilation === 1 ? size : `(${dilation}·${size - 1} + 1)`;
    return `(${at.length} − 1)·${stride} + ${span} − 2·${before} + ${state.extra[axis]} = ${pixels}`;
  });
  const lines = namedBySide(trace.layout, formulas);
  return group({ kind: "rule note size-formulas", part: "size" }, ...lines.map((formula) => text(formula)));
}

/**
 * @param {Shown} shown
 * @param {Lit} lit
 * @returns {Figure<State>[]}
 */
function beforeOutput(shown, lit) {
  const { kind, trace } = shown;
  if (trace.x.length > 1) return channelsBeforeOutput(shown, lit);
  /** @type {Figure<State>[]} */
  const [input, filter] = [inputGrid(shown, lit, 0), group("column", filterGrid(shown, lit, 0), biasGrid(shown))];
  if (kind === "stamps") {
    return [group("board", line(input, operator("×"), filter), line(operator("="), stampGrid(shown)))];
  }
  /** @type {Figure<State>} */
  const factors = group("board factors", input, filter);
  if (kind === "product") return [factors, operator("→"), stampRows(shown)];
  return trace.origin ? [pictureGrid(shown, trace.origin), operator("→"), factors] : [factors];
}

/**
 * Each channel stands beside its own weights.
 * @param {Shown} shown
 * @param {Lit} lit
 * @returns {Figure<State>[]}
 */
function channelsBeforeOutput(shown, lit) {
  const { kind, trace } = shown;
  /** @type {Figure<State>[]} */
  const terms = trace.x.map((_, channel) =>
    group(
      "figures term",
      text(channel ? "+" : "", "operator"),
      inputGrid(shown, lit, channel),
      operator("×"),
      filterGrid(shown, lit, channel),
    ),
  );
  const made = kind === "product" ? stampRows(shown) : kind === "stamps" && stampGrid(shown);
  return [group("channel-terms", ...terms), line(made && operator("="), group("column", made, biasGrid(shown)))];
}

/**
 * @param {Shown} shown
 * @returns {Group<State>}
 */
export function board(shown) {
  const [lit, { x }] = [highlights(shown), shown.trace];
  const isChecking = shown.state.attempt !== null && hasBorder(shown);
  return group(
    `board compact stamping-${shown.kind} ${x.length > 1 ? "of-channels" : ""}`,
    line(
      ...beforeOutput(shown, lit),
      line(operator("→"), group("column", outputGrid(shown, lit), filterChoice(shown))),
      isChecking && croppedGrid(shown),
    ),
    sizeFormulas(shown),
  );
}
