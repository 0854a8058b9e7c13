// A flat layer, drawn as a band.

import { fold } from "../../core/arrays.js";

/** A canvas cannot be much wider, and no screen could show it. */
const LONGEST_LINE = 4096;

/**
 * One line, or a few of equal length if that would be very long. Cells keep their numbers.
 * @param {number[]} values
 */
export function ribbonOf(values) {
  let lines = Math.ceil(values.length / LONGEST_LINE);
  while (values.length % lines) lines++;
  return fold(values, values.length / lines);
}
