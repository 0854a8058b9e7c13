// The sheet for one window of a pooling: its numbers in a column, and their maximum or their average.

import { argmax, place, range, sum, valueAt } from "../../core/arrays.js";
import { format, shapeText } from "../../core/numbers.js";
import { say } from "../../core/words.js";
import { cellsOfWindow } from "../geometry.js";
import { equalsText, sumText } from "./brief.js";
import { equals, factor, outcome, sign, total, word } from "./cells.js";
import { foldTerms } from "./folding.js";

/** @import { Layout } from "../../core/wire.js" */
/** @import { Words } from "../../core/words.js" */
/** @import { Cell, Line, Matrix, Moment, Sheet } from "../../types.js" */
/** @import { Look } from "../figures.js" */
/** @import { Fold } from "./folding.js" */

/**
 * @typedef {object} PoolWindow
 * @property {"max" | "average"} mode
 * @property {Layout} layout
 * @property {Matrix} map One channel, without its padding.
 * @property {number} window
 */

/**
 * @typedef {object} Working
 * @property {number} y From the server.
 * @property {Partial<Look> & { reach: number }} shading
 * @property {Words} [note]
 * @property {string} [symbol] The map's, before each index.
 * @property {number} [shown] How much has been worked out so far: one of POOL_SHOWN.
 * @property {number} [litCell] Of the padded map.
 * @property {(cell: number) => Partial<Cell>} [cellActions]
 */

/** @typedef {{ cell: number, pixel: number, value: number }} Term In the padding, `pixel` is -1. */

const MOST_IN_BRIEF = 9;

export const POOL_SHOWN = { nothing: 0, row: 1, result: 2 };

/**
 * What a window pools, in reading order. A maximum ignores padding, and an average counts it as 0.
 * @param {PoolWindow} pooled
 * @returns {Term[]}
 */
export function termsOf({ mode, layout, map, window }) {
  const terms = cellsOfWindow(layout, window).map((cell) => {
    const pixel = layout.sources[cell];
    return { cell, pixel, value: pixel < 0 ? 0 : valueAt(map, pixel) };
  });
  return mode === "max" ? terms.filter(({ pixel }) => pixel >= 0) : terms;
}

/**
 * In a tie, the first.
 * @param {Term[]} terms
 */
export const winnerOf = (terms) => terms[argmax(terms.map(({ value }) => value))];

/**
 * `[row, column]`
 * @param {number} cell
 * @param {Matrix} map
 */
export const indexText = (cell, map) => `[${place(cell, map[0].length).join(", ")}]`;

/**
 * @param {PoolWindow & Working} model
 * @param {Term[]} terms
 * @param {Partial<Cell>} late What hides a result until its time.
 * @returns {Line[]}
 */
function ending({ mode, y }, terms, late) {
  const result = { ...late, kind: "result", result: true };
  if (mode === "max") return [{ kind: "total", cells: [word(say("pool.largest")), total(y, result), word("")] }];
  const all = sum(terms.map(({ value }) => value));
  const division = [sign("÷"), factor(terms.length, { kind: "" }), equals(y, all), outcome(y, result)];
  return [{ kind: "total", cells: [word(say("sum.sum")), total(all, { ...late, kind: "sum" }), ...division] }];
}

/**
 * What a phone prints before the result.
 * @param {PoolWindow & Working} model
 * @param {number[]} values
 * @param {boolean} isLate The result may be shown.
 * @returns {Words}
 */
function workingOf({ mode, y }, values, isLate) {
  const [count, sign] = [values.length, isLate ? equalsText(y, ...values) : "="];
  const isShort = count <= MOST_IN_BRIEF;
  if (mode === "max") {
    const listed = values.map((value) => format(value)).join(", ");
    return [isShort ? say("pool.brief.largest", { listed }) : say("pool.brief.largestOf", { count }), sign];
  }
  if (isShort) return [`(${sumText(values)}) ÷ ${count}`, sign];
  const all = isLate ? format(sum(values)) : "?";
  return [say("pool.brief.average", { all, count }), isLate ? equalsText(y, sum(values)) : "="];
}

/**
 * @param {PoolWindow & Working} model
 * @param {Moment} at
 * @returns {Sheet}
 */
export function poolingSheet(model, at) {
  const { mode, layout, map, shading, litCell, cellActions, symbol = "", shown = POOL_SHOWN.result } = model;
  const terms = termsOf(model);
  const values = terms.map(({ value }) => value);
  const room = Math.max(format(shading.reach, 0).length, 2);
  const early = { room, veil: shown < POOL_SHOWN.row ? "" : undefined };
  const late = { room, veil: at.asking ? "?" : shown < POOL_SHOWN.result ? "" : undefined };
  const winner = mode === "max" && late.veil === undefined ? argmax(values) : undefined;
  const lit = terms.findIndex(({ cell }) => cell === litCell);
  const focus = lit >= 0 ? lit : Math.min(at.term ?? winner ?? 0, terms.length - 1);
  const rest = (/** @type {Words} */ text) => word(text, mode === "max" ? 1 : 4, "winner-mark");

  /** @param {number} term */
  function termLine(term) {
    const { cell, pixel, value } = terms[term];
    const name = word(pixel < 0 ? say("key.padding") : symbol + indexText(pixel, map));
    const number = factor(value, { ...early, ...cellActions?.(cell), kind: term === winner ? "lit" : "pixel" });
    const cells = [name, number, rest(term === winner ? say("pool.wins") : "")];
    return { kind: `term ${term === lit ? "pointed" : ""}`, cells };
  }

  /** @param {Fold} fold */
  function foldLine({ folded, label }) {
    const press = { term: folded.find((term) => term > focus) ?? folded[0], pick: null };
    const hidden = folded.map((term) => values[term]);
    const name = mode === "max" ? say("pool.largestOf", { count: folded.length }) : label;
    // A question must leave enough on view to be answered.
    const subtotal = total(mode === "max" ? Math.max(...hidden) : sum(hidden), { ...early, press });
    return { kind: "term fold", cells: [{ ...word(name), press }, subtotal, rest("")] };
  }

  return {
    key: ["pool", mode, layout.offsets.length, terms.length, room].join(),
    strip: {
      title: say(terms.length < layout.offsets.length ? "pool.pixels" : "sum.window"),
      values: [values],
      note: shapeText(1, terms.length),
      box: { row: 0, column: 0, columns: terms.length },
      lit: lit >= 0 ? [lit] : winner === undefined ? [] : [winner],
      pending: shown < POOL_SHOWN.row ? () => true : undefined,
      ...shading,
    },
    title: say(`pool.${mode}`),
    note: model.note,
    brief: () => ({
      title: [say(`pool.${mode}`), ...(model.note ? ["·", model.note].flat() : [])],
      working: workingOf(model, values, late.veil === undefined),
    }),
    length: terms.length,
    lines: ({ length }) => [
      ...foldTerms(range(terms.length), length, focus).map((entry) =>
        "term" in entry ? termLine(entry.term) : foldLine(entry),
      ),
      ...ending(model, terms, late),
    ],
  };
}
