// The output's size and the number of parameters, with this scene's numbers filled in.

import { shapeOf } from "../../core/arrays.js";
import { say } from "../../core/words.js";
import { group, text } from "../../model/figures.js";
import { isOneRow } from "../../model/geometry.js";
import { patternKey } from "../../model/input-figures.js";
import { parameterCount } from "../../model/layer.js";

/** @import { State } from "../../core/state.js" */
/** @import { AxisLayout, Layout } from "../../core/wire.js" */
/** @import { Input } from "../../model/input-figures.js" */

/** @param {AxisLayout} axis */
function sizeFormula({ pixels, before, after, size, stride, dilation, at }) {
  const padding = before === after ? `2·${before}` : `${before} + ${after}`;
  const span = dilation === 1 ? size : `(${dilation}·${size - 1} + 1)`;
  return `⌊(${pixels} + ${padding} − ${span}) / ${stride}⌋ + 1 = ${at.length}`;
}

/**
 * With groups, also the count that the same filters would have if each read every channel.
 * @param {State} state
 * @param {Layout} layout
 */
function parameters(state, layout) {
  const [filters, depth, ...size] = shapeOf(state.w);
  const sidesWith = (/** @type {number} */ channels) => [channels, ...size.slice(isOneRow(layout) ? 1 : 0)].join("·");
  const count = parameterCount(state);
  const ungrouped = {
    filters,
    sides: sidesWith(depth * state.groups),
    count: (count - filters) * state.groups + filters,
  };
  return [
    text(say("parameters", { filters, sides: sidesWith(depth), count }), undefined, "parameters"),
    state.groups > 1 && text(say("parameters.ungrouped", ungrouped)),
  ];
}

/**
 * @param {State} state
 * @param {Input} input
 */
export function formulas(state, { layout, patterns }) {
  const [down, across] = layout.axes.map(sizeFormula);
  const sides = down === across ? [`Oh = Ow = ${down}`] : [`Oh = ${down}`, `Ow = ${across}`];
  const [first, second] = isOneRow(layout) ? [say("outputLength", { formula: across })] : sides;
  return group(
    "formulas note",
    ...patternKey(patterns, layout),
    text(first, undefined, "size"),
    second ? text(second) : null,
    ...parameters(state, layout),
  );
}
