// Receptive fields: which cells of every other layer a cell is made from, or goes into.

import { place, range } from "../../core/arrays.js";
import { cellsOfWindow, readersOf } from "../../model/geometry.js";
import { mapSize } from "./reading.js";

/** @import { Layer, Spot } from "./reading.js" */

/** @typedef {{ map: number | null, cells: number[] }} Region Some cells of one map, or of all maps if `map` is null. */

/** @param {number[]} cells */
const distinct = (cells) => [...new Set(cells)];

/**
 * The region of the layer before.
 * @param {Layer} layer
 * @param {Layer} before
 * @param {Region} region
 * @returns {Region}
 */
function sourceOf({ kind, layout }, before, { map, cells }) {
  if (layout) {
    return { map: kind === "pool" ? map : null, cells: distinct(cells.flatMap((cell) => cellsOfWindow(layout, cell))) };
  }
  if (kind !== "flatten" || cells.length > 1) return { map: null, cells: range(mapSize(before)) };
  const [from, cell] = place(cells[0], mapSize(before));
  return { map: from, cells: [cell] };
}

/**
 * A region for each layer. From the input it runs forwards, as far as there are windows; otherwise backwards.
 * @param {Layer[]} layers
 * @param {Spot} spot
 * @returns {(Region | undefined)[]}
 */
export function regionsOf(layers, { layer, map, cell }) {
  /** @type {Region[]} */
  const regions = [{ map, cells: [cell] }];
  for (let at = layer; at > 0; at--) regions.unshift(sourceOf(layers[at], layers[at - 1], regions[0]));
  for (const { layout } of layer === 0 ? layers.slice(1) : []) {
    if (!layout) break;
    const readers = regions[regions.length - 1].cells.flatMap((source) => readersOf(layout, source));
    regions.push({ map: null, cells: distinct(readers.map(({ window }) => window)) });
  }
  return regions;
}

/**
 * @param {Region | undefined} region
 * @param {number} map
 */
export const cellsOn = (region, map) => (region && (region.map ?? map) === map ? region.cells : []);

/**
 * Windows on windows always cover a rectangle.
 * @param {number[]} cells
 * @param {number} width
 */
export function boxRound(cells, width) {
  const [[row, column], [bottom, right]] = [Math.min(...cells), Math.max(...cells)].map((cell) => place(cell, width));
  return { row, column, rows: bottom - row + 1, columns: right - column + 1 };
}
