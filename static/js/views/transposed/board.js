// The input, the filter and the output, with one stamp landing at each step.

import { fold, reachOf, same, shapeOf } from "../../core/arrays.js";
import { LIMITS } from "../../core/limits.js";
import { shapeText } from "../../core/numbers.js";
import { say } from "../../core/words.js";
import { matrixSlot, planeSlot } from "../../model/editing.js";
import { cellBox, grid, group, line, operator, text } from "../../model/figures.js";
import { boxOf, cellsOfWeight, cellsOfWindow, isPadded, readersOf } from "../../model/geometry.js";
import { planeTitle } from "../../model/input-figures.js";
import { MOST_IN_VIEW, matrixWindow } from "../../model/matrix-window.js";
import { picking, showing } from "../../model/stepping.js";
import { demandOf, LARGEST_INPUT } from "./settings.js";
import { landedOn } from "./stamping.js";

/** @import { Slot } from "../../model/editing.js" */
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

/** @type {Slot<State>} */
const BIAS_SLOT = { read: ({ tb }) => [[tb]], write: (_, [[tb]]) => ({ tb }) };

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
function filterCells({ kind, state }) {
  const side = Math.max(...shapeOf(state.tw));
  return { scale: Math.min(1, WIDTHS[kind].filter / side), least: side < 6 ? 1.55 : 0 };
}

/**
 * A round trip's picture has the same, so that their sizes can be compared by eye.
 * @param {Shown} shown
 */
const outputScale = ({ kind, trace: { layout, origin } }) =>
  Math.min(1.4, WIDTHS[kind].output / Math.max(...layout.padded, ...(origin?.input.layout.padded ?? [])));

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
 * @returns {Figure<State>}
 */
const inputGrid = ({ kind, state, trace: { x, shading, origin }, progress }, lit) =>
  grid({
    values: x,
    title: say(origin ? "transposed.convolved" : "input"),
    part: "input",
    ...shading,
    scale: Math.min(1, WIDTHS[kind].input / Math.max(...shapeOf(x))),
    box: progress.isDone ? null : cellBox(progress.stamp, x[0].length),
    lit: lit.inputs,
    on: "input",
    press: (cell) => ({ ...showing(state, cell), ...picking({ on: "input", plane: 0, cell }) }),
    slot: origin ? undefined : matrixSlot("tx", LARGEST_INPUT),
  });

/**
 * @param {Shown} shown
 * @param {Lit} lit
 * @returns {Figure<State>}
 */
const filterAndBias = (shown, lit) =>
  group(
    "column",
    grid({
      values: shown.state.tw,
      title: say("filter"),
      part: "filters",
      reach: 1.6 * reachOf(shown.state.tw),
      ...filterCells(shown),
      lit: lit.weights,
      on: "weight",
      slot: matrixSlot("tw", LIMITS.FILTER_SIDE),
    }),
    grid({
      values: [[shown.state.tb]],
      name: say("bias"),
      part: "bias",
      kind: "bias",
      reach: shown.trace.reach,
      rowLabels: ["b"],
      on: "bias",
      slot: BIAS_SLOT,
    }),
  );

/**
 * @param {Shown} shown
 * @returns {Figure<State>}
 */
function stampGrid(shown) {
  const { state, trace, progress } = shown;
  return grid({
    values: fold(trace.stamps[progress.stamp], state.tw[0].length),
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
    outputMap: 0,
    on: "kept",
  });

/**
 * @param {Shown} shown
 * @param {Lit} lit
 * @returns {Figure<State>}
 */
function outputGrid(shown, lit) {
  const { y, layout, origin, reach, patterns } = shown.trace;
  const { output, stamp, isDone, examined } = shown.progress;
  const changing = cellsOfWindow(layout, stamp);
  return grid({
    values: output,
    title: say(origin ? "transposed.back" : "output"),
    note: shapeText(...shapeOf(y)),
    part: "output",
    reach,
    scale: outputScale(shown),
    patterns,
    box: isDone ? null : boxOf(layout, stamp),
    picked: examined,
    lit: lit.outputs,
    pending: shown.at.asking ? (cell) => isDone || cell === examined || changing.includes(cell) : undefined,
    outputMap: hasBorder(shown) ? undefined : 0,
    on: "output",
  });
}

/**
 * @param {Shown} shown
 * @returns {Figure<State>}
 */
function sizeFormulas({ state, trace }) {
  const [down, across] = trace.layout.axes.map(({ at, stride, size, dilation, before, pixels }, axis) => {
    const span = dilation === 1 ? size : `(${dilation}·${size - 1} + 1)`;
    return `(${at.length} − 1)·${stride} + ${span} − 2·${before} + ${state.extra[axis]} = ${pixels}`;
  });
  const lines = down === across ? [`Oh = Ow = ${down}`] : [`Oh = ${down}`, `Ow = ${across}`];
  return group({ kind: "rule note size-formulas", part: "size" }, ...lines.map((formula) => text(formula)));
}

/**
 * @param {Shown} shown
 * @param {Lit} lit
 * @returns {Figure<State>[]}
 */
function beforeOutput(shown, lit) {
  const [input, filter] = [inputGrid(shown, lit), filterAndBias(shown, lit)];
  if (shown.kind === "stamps") {
    return [group("board", line(input, operator("×"), filter), line(operator("="), stampGrid(shown)))];
  }
  /** @type {Figure<State>} */
  const factors = group("board factors", input, filter);
  if (shown.kind === "product") return [factors, operator("→"), stampRows(shown)];
  return shown.trace.origin ? [pictureGrid(shown, shown.trace.origin), operator("→"), factors] : [factors];
}

/**
 * @param {Shown} shown
 * @returns {Group<State>}
 */
export function board(shown) {
  const lit = highlights(shown);
  const isChecking = shown.state.attempt !== null && hasBorder(shown);
  return group(
    `board compact stamping-${shown.kind}`,
    line(...beforeOutput(shown, lit), line(operator("→"), outputGrid(shown, lit)), isChecking && croppedGrid(shown)),
    sizeFormulas(shown),
  );
}
