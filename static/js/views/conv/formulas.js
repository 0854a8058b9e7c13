// The output's size and the number of parameters, with this scene's numbers filled in.

import { shapeOf } from "../../core/arrays.js";
import { say } from "../../core/words.js";
import { group, text } from "../../model/figures.js";
import { patternKey } from "../../model/input-figures.js";
import { parameterCount } from "../../model/layer.js";

/** @import { State } from "../../core/state.js" */
/** @import { AxisLayout } from "../../core/wire.js" */
/** @import { Input } from "../../model/input-figures.js" */

/** @param {AxisLayout} axis */
function sizeFormula({ pixels, before, after, size, stride, dilation, at }) {
  const padding = before === after ? `2·${before}` : `${before} + ${after}`;
  const span = dilation === 1 ? size : `(${dilation}·${size - 1} + 1)`;
  return `⌊(${pixels} + ${padding} − ${span}) / ${stride}⌋ + 1 = ${at.length}`;
}

/**
 * @param {State} state
 * @param {Input} input
 */
export function formulas(state, { layout, patterns }) {
  const [down, across] = layout.axes.map(sizeFormula);
  const [filters, ...sides] = shapeOf(state.w);
  return group(
    "formulas note",
    ...patternKey(patterns),
    text(down === across ? `Oh = Ow = ${down}` : `Oh = ${down}`, undefined, "size"),
    down !== across && text(`Ow = ${across}`),
    text(say("parameters", { filters, sides: sides.join("·"), count: parameterCount(state) }), undefined, "parameters"),
  );
}
