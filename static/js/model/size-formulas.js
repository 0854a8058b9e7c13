// The formula for an output's size, with a layout's numbers filled in.

import { say } from "../core/words.js";
import { text } from "./figures.js";
import { isOneRow } from "./geometry.js";

/** @import { AxisLayout, Layout } from "../core/wire.js" */

/**
 * @param {AxisLayout} axis
 * @param {boolean} asking
 */
function formulaAlong({ pixels, before, after, size, stride, dilation, at }, asking) {
  const padding = before === after ? `2·${before}` : `${before} + ${after}`;
  const span = dilation === 1 ? size : `(${dilation}·${size - 1} + 1)`;
  return `⌊(${pixels} + ${padding} − ${span}) / ${stride}⌋ + 1 = ${asking ? "?" : at.length}`;
}

/**
 * One for each direction, unless they are alike.
 * @param {Layout} layout
 * @param {string[]} formulas Down, then across.
 */
export function namedBySide(layout, [down, across]) {
  const sides = down === across ? { outputSide: down } : { outputHeight: down, outputWidth: across };
  return Object.entries(isOneRow(layout) ? { outputLength: across } : sides).map(([key, formula]) =>
    say(key, { formula }),
  );
}

/**
 * @param {Layout} layout
 * @param {boolean} asking
 */
export function sizeFormulas(layout, asking) {
  const formulas = layout.axes.map((axis) => formulaAlong(axis, asking));
  return namedBySide(layout, formulas).map((words) => text(words, "formula", "size"));
}
