// A large model comes one layer at a time, so the layers on either side are fetched before the user steps to them.

import { store } from "../../core/store.js";
import { isLoaded } from "../../model/showing.js";
import { placeIn, traceOf } from "./reading.js";

/** @import { Trace } from "./reading.js" */

/** After a new input. More ink would make them useless, and they would hold it up. */
const REST_MS = 400;

/** @type {Trace | undefined} */
let surrounded;

/** @param {Trace} trace */
function isAtRest(trace) {
  const { loaded, strokes, original } = store.state;
  return loaded?.trace === trace && isLoaded(store.state) && (!strokes || strokes === original?.strokes);
}

/** @param {Trace} trace */
async function fetchNeighbours(trace) {
  const { own, plane, layers } = trace;
  const { index, cell } = placeIn(store.state);
  for (const next of [index + 1, index - 1]) {
    // If this fails, the step that needs it will ask again and say so.
    if (next in layers && isAtRest(trace)) await traceOf(own, plane, { index: next, cell }).catch(() => {});
  }
}

export function lookAhead() {
  const trace = /** @type {Trace | undefined} */ (store.state.loaded?.trace);
  if (!trace?.own || !trace.focus || trace === surrounded) return;
  setTimeout(fetchNeighbours, trace.plane === surrounded?.plane ? 0 : REST_MS, trace);
  surrounded = trace;
}
