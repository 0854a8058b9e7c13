// Receptive fields: which cells of every other stage a cell is made from, or goes into.

import { place, range } from "../../core/arrays.js";
import { cellsOfWindow, readersOf } from "../../core/layout.js";

/** @import { Stage } from "./reading.js" */

/** @typedef {{ map: number | null, cells: number[] }} Region Some cells of one map, or of all maps if `map` is null. */

/** @param {Stage} stage */
const sizeOf = ({ maps }) => maps[0].length * maps[0][0].length;

/** @param {number[]} cells */
const distinct = (cells) => [...new Set(cells)];

/** The region of the stage before. @param {Stage} stage @param {Stage} before @param {Region} region @returns {Region} */
function sourceOf({ kind, layout }, before, { map, cells }) {
  if (layout)
    return { map: kind === "pool" ? map : null, cells: distinct(cells.flatMap((cell) => cellsOfWindow(layout, cell))) };
  if (kind !== "flatten" || cells.length > 1) return { map: null, cells: range(sizeOf(before)) };
  const [from, cell] = place(cells[0], sizeOf(before));
  return { map: from, cells: [cell] };
}

/** A region for each stage. From the input it runs forwards, as far as there are windows; otherwise backwards.
 * @param {Stage[]} stages @param {number} at @param {number} map @param {number} cell */
export function regionsOf(stages, at, map, cell) {
  /** @type {(Region | undefined)[]} */
  const regions = [];
  /** @type {Region} */
  let region = { map, cells: [cell] };
  regions[at] = region;
  for (let stage = at; stage > 0; stage--)
    regions[stage - 1] = region = sourceOf(stages[stage], stages[stage - 1], region);
  for (const [stage, { layout }] of at === 0 ? stages.entries() : []) {
    if (!layout) continue;
    const readers = region.cells.flatMap((source) => readersOf(layout, source));
    regions[stage] = region = { map: null, cells: distinct(readers.map(({ window }) => window)) };
  }
  return regions;
}

/** Windows on windows always cover a rectangle. @param {number[]} cells @param {number} width */
export function boxRound(cells, width) {
  const [[row, column], [bottom, right]] = [Math.min(...cells), Math.max(...cells)].map((cell) => place(cell, width));
  return { row, column, rows: bottom - row + 1, columns: right - column + 1 };
}
