// The filters. Each has its weights for every channel, its bias and a small copy of its map.

import { flat, place, reachOf } from "../../core/arrays.js";
import { shapeText } from "../../core/numbers.js";
import { say } from "../../core/words.js";
import { biasSlot, filterSlot } from "../../model/editing.js";
import { grid, group } from "../../model/figures.js";
import { isOneRow } from "../../model/geometry.js";
import { channelLabel, sidesOf } from "../../model/input-figures.js";
import { channelsOf, filterSize } from "../../model/layer.js";
import { picking } from "../../model/stepping.js";

/** @import { State, Target } from "../../core/state.js" */
/** @import { Cell, Matrix } from "../../types.js" */
/** @import { Trace } from "./index.js" */

// With more weights than this, only the selected filter shows its own.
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

/** @param {State} state */
function cellSize(state) {
  const [side, channels] = [Math.max(...filterSize(state)), state.w[0].length];
  return { scale: Math.min(0.85, 2.1 / side) * (channels > 3 ? 0.5 : 1), least: side * channels <= 11 ? 1.55 : 0 };
}

/**
 * @param {State} state
 * @param {Trace} trace
 * @param {(cell: number) => boolean} pending
 * @param {number} filter
 */
function card(state, trace, pending, filter) {
  const { w, b } = state;
  const isOpen = filter === state.filter || (w.length <= MOST_OPEN && flat(w).length <= MOST_WEIGHTS);
  const name = say("filterNumber", { number: filter + 1 });
  const reach = reachOf(w[filter]) * 1.6;
  /**
   * @param {string} on
   * @param {number} plane
   */
  const pickable = (on, plane) => ({
    on,
    plane,
    press: (/** @type {number} */ cell) => ({ filter, ...picking({ on, plane, cell }) }),
  });
  const weights = w[filter].map((values, channel) =>
    grid({
      values,
      name,
      ...(state.groups > 1 && { title: channelLabel(trace.input, channelsOf(state, filter)[channel]), note: "" }),
      reach,
      ...cellSize(state),
      ...pickable("weight", filter * w[0].length + channel),
      slot: filterSlot(filter, channel),
    }),
  );
  const mapSide = Math.max(...trace.layout.output);
  const map = grid({
    values: trace.y[filter],
    name: [name, say("output")],
    kind: "thumbnail",
    reach: trace.reach,
    scale: (w.length > 12 ? 0.75 : 1.05) / mapSide,
    ...(isOneRow(trace.layout) ? { aspect: mapSide / 4, least: 0.9 } : { least: 2 / mapSide }),
    pending,
    press: () => ({ filter }),
  });
  const bias = grid({
    values: [[b[filter]]],
    name: [name, say("bias")],
    kind: "bias",
    part: "bias",
    reach,
    rowLabels: ["b"],
    ...pickable("bias", filter),
    slot: biasSlot(filter),
  });
  return group(
    { kind: "card", current: filter === state.filter ? "true" : undefined },
    isOpen && group("row wrap", ...weights),
    group("card-side", w.length > 1 && map, isOpen && bias),
  );
}

/**
 * @param {State} state
 * @param {Trace} trace
 * @param {(cell: number) => boolean} pending
 * @param {Matrix | null} window The present window, if the picture is too fine to print it.
 */
export function shelf(state, trace, pending, window) {
  const [rows, columns] = filterSize(state);
  const { shading } = trace.input;
  const depth = state.w[0].length;
  const sides = isOneRow(trace.layout) ? [columns] : [rows, columns];
  const each = depth > 1 ? shapeText(depth, ...sides) : sidesOf(trace.layout, [rows, columns]);
  const shape = state.groups > 1 ? say("inGroups", { shape: each, groups: state.groups }) : each;
  const closeUp =
    window &&
    Math.max(rows, columns) <= 5 &&
    grid({
      values: window,
      title: say("window"),
      note: "",
      kind: "window",
      ...shading,
      ...cellSize(state),
      least: shading.reach > 99 ? 2.1 : 1.55,
      box: { row: 0, column: 0, rows, columns },
    });
  const cards = group("row wrap cards", ...state.w.map((_, filter) => card(state, trace, pending, filter)));
  const note = state.flip ? say("flipped", { shape }) : shape;
  return group("shelf row", closeUp, group({ part: "filters", title: say("filters"), note }, cards));
}
