// Editing. After steps downhill the weights on the screen are not the stored ones, so an edit first stores them.

import { reachOf, same, shapeOf } from "../../core/arrays.js";
import { LIMITS } from "../../core/limits.js";

/** @import { Slot } from "../../model/editing.js" */
/** @import { Matrix } from "../../types.js" */
/** @import { State } from "./fields.js" */
/** @import { Trace } from "./trace.js" */

/** @typedef {Record<"x" | "w" | "b", Slot<State>>} Homes Where a scene keeps its numbers. */

/**
 * The user's target, or the suggested one if they have none of this shape.
 * @param {State} state
 * @param {Trace} trace
 */
const targetOf = ({ target }, trace) =>
  target && same(shapeOf(target), shapeOf(trace.target)) ? target : trace.target;

/**
 * Stores what the server worked out, so that an edit changes nothing but its own cells.
 * @param {State} state
 * @param {Trace} trace
 * @param {Homes} homes
 * @returns {Partial<State>}
 */
function asShown(state, trace, { w, b }) {
  const target = targetOf(state, trace);
  return {
    ...(state.descents > 0 && { ...w.write(state, trace.w), ...b.write(state, [trace.b]), descents: 0 }),
    ...(reachOf(target) <= LIMITS.VALUE && { target }),
  };
}

/**
 * `grad_y` is y − target, so editing it moves the target.
 * @param {Trace} trace
 * @returns {Slot<State>}
 */
function differenceSlot(trace) {
  const { y } = trace;
  return {
    read: (state) => targetOf(state, trace).map((line, row) => line.map((wanted, at) => y[row][at] - wanted)),
    write: (state, errors) => ({
      target: targetOf(state, trace).map((line, row) =>
        line.map((wanted, at) => (y[row][at] - wanted === errors[row][at] ? wanted : y[row][at] - errors[row][at])),
      ),
    }),
  };
}

/**
 * @param {Trace} trace
 * @param {Homes} homes
 * @returns {Record<keyof Homes | "target" | "grad_y", Slot<State>>}
 */
export function slotsOf(trace, homes) {
  const afterStoring =
    (/** @type {Slot<State>["write"]} */ write) => (/** @type {State} */ state, /** @type {Matrix} */ values) => {
      const shown = asShown(state, trace, homes);
      return { ...shown, ...write({ ...state, ...shown }, values) };
    };
  /** @returns {Slot<State>} */
  const onScreen = (/** @type {Slot<State>} */ { read, write, replace }) => ({
    read: (state) => read({ ...state, ...asShown(state, trace, homes) }),
    write: afterStoring(write),
    replace: replace && afterStoring(replace),
  });
  const { replace } = homes.x;
  return {
    // A whole new input starts from the weights before any step.
    x: { ...onScreen(homes.x), replace: replace && ((state, block) => ({ ...replace(state, block), descents: 0 })) },
    w: onScreen(homes.w),
    b: onScreen(homes.b),
    target: onScreen({ read: (state) => targetOf(state, trace), write: (_, target) => ({ target }) }),
    grad_y: onScreen(differenceSlot(trace)),
  };
}
