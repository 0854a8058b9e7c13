// The filters. Each has its weights for every channel, and its bias.

import { flat, place, range, reachOf } from "../../core/arrays.js";
import { say } from "../../core/words.js";
import { biasSlot, filterSlot } from "../../model/editing.js";
import { grid, group } from "../../model/figures.js";
import { channelLabel } from "../../model/input-figures.js";
import { channelsOf, filterSize } from "../../model/layer.js";
import { picking } from "../../model/stepping.js";

/** @import { State, Target } from "../../core/state.js" */
/** @import { Cell, Matrix } from "../../types.js" */
/** @import { Trace } from "./index.js" */

// With more weights or filters than this, only the selected filter is shown.
const MOST_WEIGHTS = 64;
const MOST_OPEN = 4;

/**
 * @param {State} state
 * @param {number} cell
 */
const flipped = ({ flip, w }, cell) => (flip ? w[0][0].flat().length - 1 - cell : cell);

/**
 * A weight's plane counts through every filter's channels.
 * @param {State} state
 * @param {Target} weight
 */
export function termOfWeight(state, { plane, cell }) {
  const [filter, own] = place(plane, state.w[0].length);
  return channelsOf(state, filter)[own] * state.w[0][0].flat().length + flipped(state, cell);
}

/**
 * Makes a weight in the side panel act as it does on the shelf.
 * @param {State} state
 * @param {number} term
 * @param {number} filter
 * @returns {Partial<Cell>}
 */
export function weightInPanel(state, term, filter) {
  const [channel, cell] = place(term, state.w[0][0].flat().length);
  return {
    target: {
      on: "weight",
      plane: filter * state.w[0].length + (channel % state.w[0].length),
      cell: flipped(state, cell),
    },
    press: { filter },
  };
}

/**
 * A strong weight's colour must leave its number dark on light.
 * @param {Matrix[]} weights
 */
const reachIn = (weights) => 1.6 * reachOf(weights);

/**
 * @param {number} filter
 * @param {string} on
 * @param {number} plane
 */
const pickable = (filter, on, plane) => ({
  on,
  plane,
  press: (/** @type {number} */ cell) => ({ filter, ...picking({ on, plane, cell }) }),
});

/**
 * @param {State} state
 * @param {number} filter
 * @param {number} channel
 */
const editable = ({ w }, filter, channel) => ({
  reach: reachIn(w[filter]),
  ...pickable(filter, "weight", filter * w[0].length + channel),
  slot: filterSlot(filter, channel),
});

/**
 * A phone keeps the shelf behind Settings, so its brief sum edits the filter and turns to the next.
 * @param {State} state
 */
export function filterInBrief(state) {
  const next = (state.filter + 1) % state.w.length;
  const others = { name: [say("filterNumber", { number: next + 1 }), "\u00a0›"], press: { filter: next, pick: null } };
  return {
    filterLook: state.flip ? undefined : editable(state, state.filter, 0),
    others: state.w.length > 1 ? others : undefined,
  };
}

/** @param {State} state */
export const showsEveryFilter = ({ w }) => w.length <= MOST_OPEN && w[0].length <= 3 && flat(w).length <= MOST_WEIGHTS;

/**
 * As large as a column of filters can be beside the input.
 * @param {State} state
 */
function cellSize(state) {
  const [side, channels] = [Math.max(...filterSize(state)), state.w[0].length];
  const shown = showsEveryFilter(state) ? state.w.length : 1;
  const whole = channels > 3 ? 4.5 / Math.sqrt(channels) : Math.min(4.8, 6.6 / shown);
  const largest = channels > 1 ? 1.3 : 1.4;
  return { scale: Math.min(largest, whole / side), least: side * channels <= 11 ? 1.55 : 0 };
}

/**
 * @param {State} state
 * @param {Trace} trace
 * @param {number} filter
 */
function card(state, { input }, filter) {
  const { w, b } = state;
  const name = w.length > 1 ? say("filterNumber", { number: filter + 1 }) : say("filter");
  const weights = w[filter].map((values, channel) =>
    grid({
      values,
      name,
      ...(state.groups > 1 && { title: channelLabel(input, channelsOf(state, filter)[channel]), note: "" }),
      ...cellSize(state),
      ...editable(state, filter, channel),
    }),
  );
  const bias = grid({
    values: [[b[filter]]],
    name: [name, say("bias")],
    kind: "bias",
    part: "bias",
    reach: reachIn(w[filter]),
    rowLabels: [say("sum.biasName")],
    ...pickable(filter, "bias", filter),
    slot: biasSlot(filter),
  });
  const current = filter === state.filter ? "true" : undefined;
  return group({ kind: "card", title: name, current }, group("weights", ...weights), bias);
}

/**
 * @param {State} state
 * @param {Trace} trace
 * @param {Matrix | null} window The present window, if the picture is too fine to print it.
 */
export function shelf(state, trace, window) {
  const [rows, columns] = filterSize(state);
  const { shading } = trace.input;
  const closeUp =
    window &&
    Math.max(rows, columns) <= 5 &&
    grid({
      values: window,
      title: say("window"),
      note: "",
      part: "window",
      kind: "window",
      ...shading,
      scale: 2 / Math.max(rows, columns),
      least: shading.reach > 99 ? 2.1 : 1.55,
      box: { row: 0, column: 0, rows, columns },
    });
  const shown = showsEveryFilter(state) ? range(state.w.length) : [state.filter];
  return group(
    "shelf",
    closeUp,
    group({ kind: "cards", part: "filters" }, ...shown.map((filter) => card(state, trace, filter))),
  );
}
