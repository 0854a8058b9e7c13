// What leaves this view: one layer made small, and the whole network as code or as a worksheet.

import { shapeText } from "../../core/numbers.js";
import { say } from "../../core/words.js";
import { smallOf } from "./small.js";

/** @import { Patch } from "../../core/state.js" */
/** @import { StackTable } from "../../core/wire.js" */
/** @import { State } from "./fields.js" */

/**
 * Nothing, if no view steps through such a layer. The patch names the `view` and `scene` to load, and goes on top of
 * `goneTo` for them.
 * @param {State} _state
 * @param {StackTable} trace
 * @param {number} index
 * @returns {(Patch & { view: string, scene: string }) | undefined}
 */
export function openSmall(_state, { network, layers: rows, mismatch }, index) {
  const row = rows[index];
  const small = row && mismatch?.layer !== index && smallOf(network.layers[index], row);
  if (!small) return undefined;
  const { patch, given, makes, kept } = small;
  const [number, from, to] = [index + 1, shapeText(...row.given), shapeText(...given)];
  const changed = Object.keys(kept).filter((key) => !kept[key]);
  const notice = [
    given.length
      ? say(from === to ? "stack.small.same" : "stack.small.shrunk", { number, from, to })
      : say("stack.small.flatten", { number, from }),
    Boolean(makes && makes !== row.shape[0]) &&
      say(`stack.small.${row.kind === "affine" ? "outputs" : "filters"}`, { from: row.shape[0], to: Number(makes) }),
    ...changed.map((key) => say("stack.small.changed", { what: say(`stack.small.${key}`) })),
    say("stack.small.back"),
  ];
  return { ...patch, step: 1, notice };
}

/**
 * @param {State} _state
 * @param {StackTable} trace
 */
export const takeHome = (_state, trace) => ({ pytorch: trace.pytorch });
