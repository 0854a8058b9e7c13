// The input, the large matrix, the filter whose weights it holds, and the output.

import { fold, place, range, reachOf, shapeOf } from "../../core/arrays.js";
import { shapeText } from "../../core/numbers.js";
import { say } from "../../core/words.js";
import { biasSlot, filterSlot, planeSlot } from "../../model/editing.js";
import { cellBox, grid, group, line } from "../../model/figures.js";
import { cellsOfWeight, cellsOfWindow, copiesOf, windowsFedBy } from "../../model/geometry.js";
import { boxDrag, inputFigure, planeTitle } from "../../model/input-figures.js";
import { showing } from "../../model/stepping.js";

/** @import { State, Target } from "../../core/state.js" */
/** @import { Moment } from "../../types.js" */
/** @import { Trace } from "./sparse.js" */

/** @typedef {{ pixels?: number[], entries?: number[], outputs?: number[] }} Lit */

/** In standard cells: the longer side of the input, the sides of the matrix, and the most for any one cell. */
const ROOM = { input: 5.2, across: 6.4, down: 9.6, cell: 1 };

/**
 * Where a weight of the filter stands in the matrix, alone or in a sum.
 * @param {State} state
 * @param {Trace} trace
 * @param {number} weight
 */
export function entriesOfWeight({ flip }, { input: { layout }, b }, weight) {
  const met = cellsOfWeight(layout, flip ? layout.offsets.length - 1 - weight : weight);
  return met.flatMap((cell, output) => (layout.sources[cell] < 0 ? [] : [layout.sources[cell] * b.length + output]));
}

/**
 * @param {State} state
 * @param {Trace} trace
 * @param {Target | null} pointed
 * @returns {Lit}
 */
function highlights(state, trace, pointed) {
  const { layout } = trace.input;
  const outputs = trace.b.length;
  if (pointed?.on === "weight") return { entries: entriesOfWeight(state, trace, pointed.cell) };
  if (pointed?.on === "bias") return { outputs: range(outputs) };
  if (pointed?.on === "output") return { pixels: cellsOfWindow(layout, pointed.cell), outputs: [pointed.cell] };
  if (pointed?.on === "entry") {
    const [pixel, output] = place(pointed.cell, outputs);
    return { pixels: copiesOf(layout, layout.sources.indexOf(pixel)), outputs: [output] };
  }
  if (pointed?.on !== "pixel") return {};
  const [pixel, fed] = [layout.sources[pointed.cell], windowsFedBy(layout, pointed.cell)];
  return {
    pixels: copiesOf(layout, pointed.cell).filter((cell) => cell !== pointed.cell),
    entries: pixel < 0 ? [] : fed.map((output) => pixel * outputs + output),
    outputs: fed,
  };
}

/**
 * Each weight has a colour of its own, which it keeps in the matrix.
 * @param {State} state
 */
function filterGrid({ w, filter, flip }) {
  const [height, width] = shapeOf(w[filter][0]);
  return grid({
    values: w[filter][0],
    tints: fold(range(height * width, 1), width),
    paint: "kinds",
    title: w.length > 1 ? say("filterNumber", { number: filter + 1 }) : say("filter"),
    note: flip ? say("flipped", { shape: shapeText(height, width) }) : "",
    part: "filters",
    scale: Math.min(0.9, 2.4 / Math.max(height, width)),
    on: "weight",
    slot: filterSlot(filter, 0),
  });
}

/**
 * @param {State} state
 * @param {Trace} trace
 * @param {Moment} at
 */
export function figures(state, trace, { index, asking, pointed }) {
  const { input, plane, demand } = trace;
  const [[pixels, outputs], width] = [shapeOf(trace.w), input.layout.output[1]];
  const lit = highlights(state, trace, pointed);
  const scale = Math.min(ROOM.input / Math.max(...input.layout.padded), ROOM.cell);
  const [wide, high] = [ROOM.across / outputs, ROOM.down / pixels].map((side) => Math.min(side, ROOM.cell));
  const moveTo = (/** @type {number} */ window) => showing(state, window);
  const picture = inputFigure(input, index, () => ({
    ...planeTitle(plane),
    scale,
    lit: lit.pixels,
    slot: planeSlot(demand, plane),
    drag: boxDrag(input.layout, moveTo),
  }));
  const large = grid({
    values: trace.w,
    tints: trace.weightNumbers,
    paint: "kinds",
    title: "W",
    part: "w",
    scale: wide,
    aspect: high / wide,
    lit: lit.entries,
    box: { row: 0, column: index, rows: pixels },
    on: "entry",
    press: (cell) => moveTo(cell % outputs),
  });
  const output = grid({
    values: fold(trace.y[0], width),
    title: state.w.length > 1 ? say("outputNumber", { number: state.filter + 1 }) : say("output"),
    part: "output",
    kind: "output",
    scale,
    lit: lit.outputs,
    box: cellBox(index, width),
    pending: (cell) => cell >= index + Number(!asking),
    outputMap: 0,
    on: "output",
    press: moveTo,
  });
  const bias = grid({
    values: [[state.b[state.filter]]],
    name: say("bias"),
    part: "bias",
    kind: "bias",
    reach: 2 * reachOf(trace.u),
    rowLabels: ["b"],
    on: "bias",
    slot: biasSlot(state.filter),
  });
  return line(picture, large, group("board", group("column", filterGrid(state), bias), output));
}
