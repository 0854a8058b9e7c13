// The arithmetic of one cell, for each kind of layer.

import { flat, place, valueAt } from "../../core/arrays.js";
import { say } from "../../core/words.js";
import { inputFor, windowRow } from "../../model/input-figures.js";
import { factor, outcome, sign, total, word } from "../../model/sheets/cells.js";
import { dotProduct, largestFirst } from "../../model/sheets/dot-product.js";
import { poolingSheet } from "../../model/sheets/pooling.js";
import { groupsOf, mapSize } from "./chain.js";
import { ribbonOf } from "./ribbon.js";
import { softmax } from "./softmax.js";
import { bendOf, input, passing, RESULT, scaling, term } from "./steps.js";
import { titleOf } from "./words.js";

/** @import { Layout, Unit } from "../../core/wire.js" */
/** @import { Moment, Sheet } from "../../types.js" */
/** @import { Layer, Spot } from "./chain.js" */
/** @import { Trace } from "./reading.js" */

/**
 * @typedef {{ trace: Trace, layer: Layer, before: Layer, unit: Unit, map: number, cell: number, value: number }}
 *   Subject
 */
/** @typedef {(subject: Subject, at: Moment) => Sheet} SheetMaker */

/** Keeps the numbers on a window's strongest cell dark on light. */
const HEADROOM = 1.3;

/**
 * The part of a dot product that describes its one column of W.
 * @param {Subject} subject
 * @param {number} outputs The columns that meet the same row.
 */
function columnOf(subject, outputs) {
  const { layer, unit, cell, value } = subject;
  const [weights, { curve, note }] = [unit.column ?? [], bendOf(subject)];
  const hasBias = layer.settings && "bias" in layer.settings && layer.settings.bias;
  return {
    matrix: weights.map((weight) => [weight]),
    column: 0,
    bias: hasBias ? [unit.bias ?? 0] : undefined,
    sums: [valueAt(unit.u, cell)],
    curve,
    y: value,
    note: note ?? `(1×${weights.length})(${weights.length}×${outputs})`,
    withoutMatrix: true,
  };
}

/** @type {SheetMaker} */
function conv(subject, at) {
  const { trace, layer, before, unit, cell } = subject;
  const readsInk = before.kind === "input" && trace.plane.top !== null && !trace.own;
  const row = windowRow(inputFor(unit.inputs, readsInk ? 1 : null, /** @type {Layout} */ (layer.layout)), cell);
  return dotProduct(
    {
      ...row,
      ...columnOf(subject, layer.shape[0] / groupsOf(layer)),
      groups: row.groups?.map((_, channel) => `x[${unit.first + channel}]`),
      windowWidth: undefined, // trained weights are too long for a phone to show as grids
      rank: unit.inputs.length === 1 ? largestFirst : undefined,
    },
    at,
  );
}

/**
 * The layout with only as much of a window's padding as its average counts.
 * @param {Layout} layout
 * @param {number} window
 * @param {number} divisor
 */
function counted(layout, window, divisor) {
  const padding = layout.offsets.filter((offset) => layout.sources[layout.corners[window] + offset] < 0);
  const dropped = padding.slice(padding.length - (layout.offsets.length - divisor));
  return { ...layout, offsets: layout.offsets.filter((offset) => !dropped.includes(offset)) };
}

/** @type {SheetMaker} */
function pool({ layer, before, unit, map, cell, value }, at) {
  const [{ divisors }, layout] = [layer, /** @type {Layout} */ (layer.layout)];
  return poolingSheet(
    {
      mode: divisors ? "average" : "max",
      layout: divisors ? counted(layout, cell, divisors[cell]) : layout,
      map: unit.inputs[map - unit.first],
      window: cell,
      y: value,
      shading: { reach: HEADROOM * before.reach },
    },
    at,
  );
}

/**
 * Where a number stands when the maps are read in order: before a flattening, or after a reshaping.
 * @type {SheetMaker}
 */
function rearranged({ layer, before, map: own, cell: within, value }) {
  const [, height, width] = (layer.isFlat ? before : layer).shape;
  const cell = own * mapSize(layer) + within;
  const map = Math.floor(cell / (height * width));
  const [row, column] = place(cell % (height * width), width);
  /**
   * @param {string} name
   * @param {number} index
   * @param {number} size
   */
  const part = (name, index, size) =>
    term(
      word(say(`network.flatten.${name}`)),
      factor(index, { room: 2 }),
      sign("×"),
      factor(size),
      sign("="),
      outcome(index * size),
    );
  const lines = [
    part("map", map, height * width),
    part("row", row, width),
    part("column", column, 1),
    { kind: "total", cells: [word(say("network.flatten.place"), 5), outcome(cell, { kind: "sum", room: 3 })] },
    term(word(say("network.flatten.value"), 3), total(value, { ...RESULT, span: 3 })),
  ];
  const working = say("network.flatten.brief", { map, size: height * width, row, width, column, cell });
  return { key: "flatten", title: say("network.flatten.sum"), brief: () => ({ working }), lines: () => lines };
}

/** @type {SheetMaker} */
function affine(subject, at) {
  const { layer, before, unit } = subject;
  const row = flat(unit.inputs);
  const values = ribbonOf(row);
  const rowLook = values.length > 1 ? { values, box: null } : {};
  const column = columnOf(subject, mapSize(layer));
  return dotProduct({ row, rowTitle: titleOf(before), rowLook, ...column, rank: largestFirst }, at);
}

/** @type {Record<string, SheetMaker>} */
const SHEETS = {
  input,
  conv,
  pool,
  norm: scaling,
  rescale: scaling,
  activation: passing,
  dropout: passing,
  flatten: rearranged,
  reshape: rearranged,
  affine,
  softmax,
};

/**
 * @param {Trace} trace
 * @param {Spot} spot
 * @param {Unit} unit
 * @param {Moment} at
 */
export function sheetOf(trace, { layer: index, map, cell }, unit, at) {
  const [layer, before] = [trace.layers[index], trace.layers[index - 1]];
  return SHEETS[layer.kind]({ trace, layer, before, unit, map, cell, value: valueAt(unit.y, cell) }, at);
}
