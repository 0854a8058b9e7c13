// The arithmetic of one cell, for each kind of layer.

import { place, range, shapeOf, sum, valueAt } from "../../core/arrays.js";
import { format } from "../../core/numbers.js";
import { say } from "../../core/words.js";
import { windowRow } from "../../model/input-figures.js";
import { equals, factor, outcome, sign, total, word } from "../../model/sheets/cells.js";
import { dotProduct, largestFirst } from "../../model/sheets/dot-product.js";
import { foldTerms } from "../../model/sheets/folding.js";
import { poolingSheet } from "../../model/sheets/pooling.js";
import { titleOf } from "./words.js";

/** @import { Cell, Line, Moment, Sheet } from "../../types.js" */
/** @import { Convolution, Layer, Spot, Trace, Weighted, Windowed } from "./reading.js" */

/** @typedef {{ trace: Trace, layer: Layer, before: Layer, map: number, cell: number, value: number }} Subject */
/** @typedef {(subject: Subject, at: Moment) => Sheet} SheetMaker */

const RESULT = { kind: "result", result: true };
/** Keeps the numbers on a window's strongest cell dark on light. */
const HEADROOM = 1.3;

/**
 * @param {Cell[]} cells
 * @returns {Line}
 */
const term = (...cells) => ({ kind: "term", cells });

/** @type {SheetMaker} */
function input({ trace: { plane, top }, cell, value }) {
  const pixel = valueAt(plane.values, cell);
  const division = term(
    factor(pixel, { room: 3 }),
    sign("÷"),
    factor(top, { kind: "" }),
    equals(value, pixel),
    outcome(value, { ...RESULT, room: 5 }),
  );
  const title = say(plane.top === null ? "network.input.scaled" : "network.input.sum");
  return { key: "input", title, lines: () => [division] };
}

/** @type {SheetMaker} */
function conv({ layer, before, map, cell, value }, at) {
  const { input, matrix, b, u, curve } = /** @type {Convolution} */ (layer);
  return dotProduct(
    {
      ...windowRow(input, cell),
      matrix,
      column: map,
      bias: b,
      sums: u.map((sums) => valueAt(sums, cell)),
      curve,
      y: value,
      withoutMatrix: true,
      rank: before.maps.length === 1 ? largestFirst : undefined,
    },
    at,
  );
}

/** @type {SheetMaker} */
function pool({ layer, before, map, cell, value }, at) {
  const { layout } = /** @type {Windowed} */ (layer);
  const shading = { reach: HEADROOM * before.reach };
  return poolingSheet({ mode: "max", layout, map: before.maps[map], window: cell, y: value, shading }, at);
}

/** @type {SheetMaker} */
function flatten({ before, cell, value }) {
  const [height, width] = shapeOf(before.maps[0]);
  const [map, within] = place(cell, height * width);
  const [row, column] = place(within, width);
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
function affine({ layer, before, cell }, at) {
  const { matrix, b, maps } = /** @type {Weighted} */ (layer);
  const row = { row: before.maps[0][0], rowTitle: titleOf(before), rowLook: {} };
  return dotProduct(
    { ...row, matrix, column: cell, bias: b, sums: maps[0][0], rank: largestFirst, withoutMatrix: true },
    at,
  );
}

/**
 * Powers range from almost nothing to millions, so they are printed by significant figures.
 * @param {number} value
 */
function powerText(value) {
  const text = value < 0.01 ? value.toExponential(3) : value.toPrecision(value < 1 ? 4 : 6);
  return value ? text.replace("e+", "e").replace("-", "−") : "0";
}

/**
 * @param {number} value
 * @returns {Cell}
 */
const power = (value, kind = "") => ({ text: powerText(value), kind, room: 8 });

/** @type {SheetMaker} */
function softmax({ trace: { offset, powers, total: all }, before, cell, value }) {
  const scores = before.maps[0][0];
  const ranks = scores.with(cell, Number.MAX_VALUE);
  const powerLine = (/** @type {number} */ digit) => ({
    kind: `term ${digit === cell ? "pointed" : ""}`,
    cells: [
      word(String(digit)),
      word("exp("),
      outcome(scores[digit] - offset, { room: 6 }),
      sign(") ≈"),
      power(powers[digit]),
    ],
  });
  const ending = [
    { kind: "total", cells: [word(say("sum.sum"), 4), power(all, "sum")] },
    term(
      { text: `${powerText(powers[cell])}\n${powerText(all)}`, kind: "fraction", span: 3 },
      sign("≈"),
      outcome(value, { ...RESULT, text: format(value, value < 0.01 ? undefined : 4) }),
    ),
  ];
  return {
    key: "softmax",
    title: say("network.softmax.sum"),
    note: offset ? say("network.softmax.offset") : undefined,
    brief: () => ({ working: `${powerText(powers[cell])} ÷ ${powerText(all)} ≈` }),
    length: scores.length,
    lines({ length }) {
      const entries = foldTerms(range(scores.length), length, cell, ranks);
      const listed = entries.flatMap((entry) => ("term" in entry ? [entry.term] : [])).sort();
      const folds = entries.flatMap((entry) => ("folded" in entry ? [entry] : []));
      const rest = folds.map(({ label, folded }) => term(word(label, 4), power(sum(folded.map((n) => powers[n])))));
      return [...listed.map(powerLine), ...rest, ...ending];
    },
  };
}

const SHEETS = { input, conv, pool, flatten, affine, softmax };

/**
 * @param {Trace} trace
 * @param {Spot} spot
 * @param {number} value
 * @param {Moment} at
 */
export function sheetOf(trace, { layer: index, map, cell }, value, at) {
  const [layer, before] = [trace.layers[index], trace.layers[index - 1]];
  return SHEETS[layer.kind]({ trace, layer, before, map, cell, value }, at);
}
