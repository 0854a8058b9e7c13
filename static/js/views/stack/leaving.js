// What leaves this view: one layer made small, and the whole network as code or as a worksheet.

/** @import { Patch } from "../../core/state.js" */
/** @import { StackTable } from "../../core/wire.js" */
/** @import { State } from "./fields.js" */

/**
 * Nothing, if no view steps through such a layer. The patch names the `view` and `scene` to open.
 * @param {State} _state
 * @param {StackTable} _trace
 * @param {number} _index
 * @returns {Patch | undefined}
 */
export const openSmall = (_state, _trace, _index) => undefined;

/**
 * @param {State} _state
 * @param {StackTable} _trace
 */
export const takeHome = (_state, _trace) => ({});
