// How far the stamping has come at one moment.

import { argmax, flat, fold } from "../../core/arrays.js";
import { readersOf, replay } from "../../model/geometry.js";
import { numbersOf } from "./numbers.js";

/** @import { Matrix, Moment } from "../../types.js" */
/** @import { StampedMap } from "../../core/wire.js" */
/** @import { Trace } from "./index.js" */
/** @import { State } from "./settings.js" */

/**
 * @typedef {Trace & StampedMap & { filter: number, weights: Matrix[], bias: number }} Stamping The trace, with the one
 *   filter that is on the board and its output map.
 */

/**
 * @param {State} state
 * @param {Trace} trace
 * @returns {Stamping}
 */
export function stampingOf(state, trace) {
  const { w, b } = numbersOf(state);
  const filter = Math.min(state.tfilter, b.length - 1);
  return { ...trace, ...trace.maps[filter], filter, weights: w.map((filters) => filters[filter]), bias: b[filter] };
}

/**
 * @typedef {object} Progress
 * @property {number} stamp The latest to land.
 * @property {boolean} isDone After the last stamp comes a step that crops, and adds the bias.
 * @property {Matrix} output With the border that is cropped.
 * @property {number | undefined} examined The output cell that is worked out in place of the stamp.
 */

/**
 * @param {Stamping} trace
 * @param {Moment} at
 * @returns {Progress}
 */
export function progressOf({ y, stamps, tally, layout }, { index, pick }) {
  const [isDone, stamp] = [index === stamps.length, Math.min(index, stamps.length - 1)];
  const sums = replay(tally, stamp + 1, layout.padded);
  const picked = pick?.on === "output" ? pick.cell : undefined;
  if (!isDone) return { stamp, isDone, output: sums, examined: picked };
  const results = flat(y);
  const finished = flat(sums).map((sum, cell) => results[layout.sources[cell]] ?? sum);
  const strongest = layout.sources.indexOf(argmax(results.map(Math.abs)));
  return { stamp, isDone, output: fold(finished, layout.padded[1]), examined: picked ?? strongest };
}

/**
 * The stamps that have landed on a cell: each one's input, as `window`, and the weight that it put there.
 * @param {Trace} trace
 * @param {number} stamp The latest.
 * @param {number} cell
 */
export const landedOn = ({ layout }, stamp, cell) => readersOf(layout, cell).filter(({ window }) => window <= stamp);

/**
 * @param {Trace} trace
 * @param {number} cell
 */
export const isCropped = ({ layout }, cell) => layout.sources[cell] < 0;
