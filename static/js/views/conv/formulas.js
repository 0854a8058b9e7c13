// The output's size and the number of parameters, with this scene's numbers filled in.

import { same, shapeOf } from "../../core/arrays.js";
import { INITIAL } from "../../core/state.js";
import { say } from "../../core/words.js";
import { group, text } from "../../model/figures.js";
import { isOneRow } from "../../model/geometry.js";
import { patternKey } from "../../model/input-figures.js";
import { filterSize, parameterCount } from "../../model/layer.js";
import { sizeFormulas } from "../../model/size-formulas.js";

/** @import { State } from "../../core/state.js" */
/** @import { Layout } from "../../core/wire.js" */
/** @import { Input } from "../../model/input-figures.js" */
/** @import { ConvState } from "./index.js" */

/** @param {State} state */
const sizesOf = (state) => [filterSize(state), state.stride, state.pad, state.dilation, state.groups];

/**
 * Formulas wait until they are asked for, or until a size is changed and there is something to explain.
 * @param {ConvState} state
 */
export const wantsFormulas = (state) => state.formulas || !same(sizesOf(state), sizesOf(INITIAL));

/**
 * With groups, also the count that the same filters would have if each read every channel.
 * @param {State} state
 * @param {Layout} layout
 * @param {boolean} asking
 */
function parameters(state, layout, asking) {
  const [filters, depth, ...size] = shapeOf(state.w);
  const sidesWith = (/** @type {number} */ channels) => [channels, ...size.slice(isOneRow(layout) ? 1 : 0)].join("·");
  const count = parameterCount(state);
  const ungrouped = {
    filters,
    sides: sidesWith(depth * state.groups),
    count: (count - filters) * state.groups + filters,
  };
  return [
    text(say("parameters", { filters, sides: sidesWith(depth), count: asking ? "?" : count }), "formula", "parameters"),
    state.groups > 1 && !asking && text(say("parameters.ungrouped", ungrouped), "formula"),
  ];
}

/**
 * They are always on the board, so that a lesson can show them before they are wanted.
 * @param {ConvState} state
 * @param {Input} input
 * @param {boolean} asking
 */
export function formulas(state, { layout, patterns }, asking) {
  return group(
    `formulas note ${wantsFormulas(state) ? "" : "unwanted"} ${state.formulas ? "asked" : ""}`,
    ...patternKey(patterns, layout),
    state.flip && text(say("conv.flipped")),
    ...sizeFormulas(layout, asking),
    ...parameters(state, layout, asking),
  );
}
