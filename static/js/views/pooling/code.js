// The values beside the lines that the forward and backward loops have in common.

import { shapeOf } from "../../core/arrays.js";
import { isPadded } from "../../model/geometry.js";
import { rowOf } from "../../model/input-figures.js";
import { termsOf } from "../../model/sheets/pooling.js";
import { slices, variable } from "../../model/variables.js";
import { windowOf } from "./figures.js";

/** @import { Shown } from "./figures.js" */

/**
 * @param {Shown} shown
 * @param {number[]} position `oh` and `ow`.
 */
export function windowValues(shown, [oh, ow]) {
  const { state, input, at } = shown;
  const { layout } = input;
  const [[channels], terms] = [shapeOf(input.x), layout.offsets.length];
  // The board has no number for the −inf that pads a maximum.
  const row = termsOf(windowOf(shown)).length === terms && rowOf(input, at.index);
  const border = isPadded(layout) ? `, pad = ${state.keep === "max" ? "−inf" : 0}` : "";
  return {
    pad: variable("padded", [1, channels, ...layout.padded]) + border,
    down: `oh = ${oh}`,
    across: `ow = ${ow}`,
    locate: slices(layout, "at", [oh, ow]),
    "cut out": variable("window", [1, channels, ...layout.axes.map(({ size }) => size)], row),
    flatten: variable("row", [1, channels, terms], row),
  };
}
