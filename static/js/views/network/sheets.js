// The arithmetic of one cell, for each kind of layer.

import { argmax, place, range, reachOf, sum, transpose } from "../../core/arrays.js";
import { t } from "../../core/i18n.js";
import { cellsOfWindow } from "../../core/layout.js";
import { format } from "../../core/numbers.js";
import { equals, factor, outcome, sign, total, word } from "../../ui/cells.js";
import { dotProduct, largestFirst } from "../../ui/dot-product.js";
import { paddedPicture } from "../../ui/picture-grids.js";
import { windowRow } from "../../ui/window-sum.js";

/** @import { Cell, Layout, Line, Sheet } from "../../types.js" */
/** @import { Reading, Stage } from "./reading.js" */

/** @typedef {{ reading: Reading, stage: Stage, before: Stage, map: number, cell: number, value: number }} Spot */

const RESULT = { kind: "result", result: true };

/** @param {Cell[]} cells @returns {Line} */
const term = (...cells) => ({ kind: "term", cells });

/** @param {Spot} spot @returns {Sheet} */
function input({ reading, cell, value }) {
  const pixel = reading.digit.flat()[cell];
  const lines = [
    term(
      factor(pixel, { room: 3 }),
      sign("÷"),
      factor(255, { kind: "" }),
      equals(value),
      outcome(value, { ...RESULT, room: 5 }),
    ),
  ];
  return { key: "input", title: t("network.input.sum"), lines: () => lines };
}

/** @param {Spot} spot */
function conv({ stage, before, map, cell, value }) {
  const layout = /** @type {Layout} */ (stage.layout);
  const [row, column] = place(cell, layout.output[1]);
  return dotProduct({
    ...windowRow(paddedPicture(before.maps, layout), cell, reachOf(before.maps)),
    matrix: transpose(stage.w.map((/** @type {number[][][]} */ filter) => filter.flat(2))),
    column: map,
    bias: stage.b,
    sums: (stage.u ?? []).map((sums) => sums[row][column]),
    curve: stage.curve,
    y: value,
    withoutMatrix: true,
    rank: before.maps.length === 1 ? largestFirst : undefined,
  });
}

/** The winner so far meets each pixel in turn. @param {Spot} spot @returns {Sheet} */
function pool({ stage, before, map, cell, value }) {
  const values = before.maps[map].flat();
  const window = cellsOfWindow(/** @type {Layout} */ (stage.layout), cell).map((source) => values[source]);
  const lines = range(window.length - 1, 1).map((next) => {
    const [held, isLast] = [Math.max(...window.slice(0, next)), next === window.length - 1];
    const winner = outcome(isLast ? value : Math.max(held, window[next]), { room: 5, ...(isLast && RESULT) });
    return term(
      word("max("),
      outcome(held, { room: 5 }),
      sign(","),
      outcome(window[next], { room: 5 }),
      sign(") ="),
      winner,
    );
  });
  const look = { values: [window], note: "", reach: 1.3 * reachOf(values), picked: argmax(window) };
  return {
    key: "pool",
    strip: { title: t("network.pool.window"), look },
    title: t("network.pool.sum"),
    note: "≈",
    lines: () => lines,
  };
}

/** @param {Spot} spot @returns {Sheet} */
function flatten({ before, cell, value }) {
  const [height, width] = [before.maps[0].length, before.maps[0][0].length];
  const [map, within] = place(cell, height * width);
  const [row, column] = place(within, width);
  /** @param {string} name @param {number} index @param {number} size */
  const part = (name, index, size) =>
    term(
      word(t(`network.flatten.${name}`)),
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
    { kind: "total", cells: [word(t("network.flatten.place"), 5), outcome(cell, { kind: "sum", room: 3 })] },
    term(word(t("network.flatten.value"), 3), total(value, { ...RESULT, span: 3 })),
  ];
  return { key: "flatten", title: t("network.flatten.sum"), lines: () => lines };
}

/** @param {Spot} spot */
const affine = ({ stage, before, cell }) =>
  dotProduct({
    row: before.maps[0][0],
    rowTitle: t("network.flatten"),
    rowLook: {},
    matrix: stage.w,
    column: cell,
    bias: stage.b,
    sums: stage.maps[0][0],
    rank: largestFirst,
    withoutMatrix: true,
  });

/** Powers range from almost nothing to millions, so they are printed by significant figures. @param {number} value @returns {Cell} */
const power = (value, kind = "") => ({
  text: (value < 0.01 ? value.toExponential(3) : value.toPrecision(value < 1 ? 4 : 6))
    .replace("e+", "e")
    .replace("-", "−"),
  kind,
  room: 8,
});

/** @param {Spot} spot @returns {Sheet} */
function softmax({ reading: { powers, total: all }, before, cell, value }) {
  const scores = before.maps[0][0];
  const order = range(scores.length).sort((a, b) => Number(b === cell) - Number(a === cell) || scores[b] - scores[a]);
  return {
    key: "softmax",
    title: t("network.softmax.sum"),
    length: scores.length,
    lines({ length }) {
      const listed = order.slice(0, length < scores.length ? length - 1 : length).sort();
      const others = order.filter((digit) => !listed.includes(digit));
      const rest = [
        word(t("sum.moreTerms", { count: others.length }), 4),
        power(sum(others.map((digit) => powers[digit]))),
      ];
      return [
        ...listed.map((digit) => ({
          kind: `term ${digit === cell ? "pointed" : ""}`,
          cells: [
            word(String(digit)),
            word("exp("),
            outcome(scores[digit], { room: 6 }),
            sign(") ≈"),
            power(powers[digit]),
          ],
        })),
        ...(others.length ? [term(...rest)] : []),
        { kind: "total", cells: [word(t("sum.sum"), 4), power(all, "sum")] },
        {
          kind: "term",
          cells: [
            { text: `${power(powers[cell]).text}\n${power(all).text}`, kind: "fraction", span: 3 },
            sign("≈"),
            outcome(value, { ...RESULT, text: format(value, value < 0.01 ? undefined : 4) }),
          ],
        },
      ];
    },
  };
}

/** @type {Record<string, (spot: Spot) => Sheet>} */
export const SHEETS = { input, conv, pool, flatten, affine, softmax };
