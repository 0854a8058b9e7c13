// What both directions say about a window, and about a pixel that is picked.

import { sum, valueAt } from "../../core/arrays.js";
import { say } from "../../core/words.js";
import { cellsOfWindow, PADDING, readersOf } from "../../model/geometry.js";
import { pixelCaption } from "../../model/input-figures.js";
import { termsOf, winnerOf } from "../../model/sheets/pooling.js";
import { windowOf } from "./figures.js";

/** @import { Target } from "../../core/state.js" */
/** @import { Shown } from "./figures.js" */

/** @param {Shown} shown */
export function factsOf(shown) {
  const { x, layout } = shown.input;
  const values = termsOf(windowOf(shown)).map(({ value }) => value);
  const largest = Math.max(...values);
  return {
    count: values.length,
    sum: sum(values),
    largest,
    smallest: Math.min(...values),
    ties: values.filter((value) => value === largest).length,
    padding: cellsOfWindow(layout, shown.at.index).filter((cell) => layout.sources[cell] < 0).length,
    windows: layout.corners.length,
    channels: x.length,
    side: x[0].length,
    outputSide: layout.output[0],
  };
}

/**
 * The windows whose result a cell of the padded input goes into: under a maximum, only those that it wins.
 * @param {Shown} shown
 * @param {Omit<Target, "on">} target
 */
export function fedBy(shown, { plane, cell }) {
  const windows = readersOf(shown.input.layout, cell).map(({ window }) => window);
  if (shown.state.keep === "average") return windows;
  return windows.filter((window) => winnerOf(termsOf(windowOf(shown, window, plane))).cell === cell);
}

/**
 * @param {Shown} shown
 * @param {Target} pick
 */
export function pickedPixel(shown, pick) {
  const { state, input } = shown;
  const pattern = input.patterns[pick.cell];
  if (pattern === PADDING) return say(`pooling.pixel.padding.${state.keep}`);
  if (pattern) return pixelCaption(input, pick);
  const facts = { value: valueAt(input.padded[pick.plane], pick.cell), count: fedBy(shown, pick).length };
  return say(facts.count ? `pooling.pixel.${state.keep}` : "pooling.pixel.loses", facts);
}
