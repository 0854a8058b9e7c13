// A grid's numbers: as exact as its cells have room for, and never below the smallest legible size.

import { reachOf } from "../../core/arrays.js";
import { format, operand } from "../../core/numbers.js";

/**
 * Widths in ems, in the page's own font.
 * @type {Record<string, number>}
 */
const NARROW = { 1: 0.4, ".": 0.26, "/": 0.34 };
const WIDE = 0.585;
const GAP = 2;

/** @param {string} text */
const widthOf = (text) => [...text].reduce((width, character) => width + (NARROW[character] ?? WIDE), 0);

/**
 * @param {number[]} values
 * @param {number} width Of a cell.
 * @param {number} height
 * @param {number} smallest
 * @returns {{ texts: string[], size: number, rounded: boolean } | null} Null if they do not fit.
 */
export function fitNumbers(values, width, height, smallest) {
  if (height < 1.15 * smallest || width < smallest) return null;
  // Rounding must leave the largest value two figures, or the grid would fill with zeros.
  const reach = reachOf(values);
  for (const decimals of [undefined, ...[2, 1, 0].filter((kept) => reach * 10 ** kept >= 9.5)]) {
    const printed = values.map((value) =>
      decimals === undefined ? operand(value) : { text: format(value, decimals), exact: false },
    );
    const texts = printed.map(({ text }) => text);
    const widest = Math.max(WIDE, ...texts.map(widthOf));
    if (widest * smallest > width - GAP) continue;
    const size = Math.max(smallest, Math.min(0.5 * height, (0.8 * width) / widest));
    return { texts, size, rounded: printed.some(({ exact }) => !exact) };
  }
  return null;
}
