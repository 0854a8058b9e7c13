// The moved digit, its feature map and pooled map, and the Affine layer's scores.

import { argmax, flat, place, shapeOf } from "../../core/arrays.js";
import { format, shapeText } from "../../core/numbers.js";
import { say } from "../../core/words.js";
import { planeSlot } from "../../model/editing.js";
import { bars, cellBox, grid, group, line, operator } from "../../model/figures.js";
import { boxOf, cellsOfWindow, windowNear } from "../../model/geometry.js";
import { planeTitle } from "../../model/input-figures.js";
import { noteOfFilter } from "../../model/layer.js";
import { SMALL_DIGIT } from "../../model/picture.js";
import { picking, showing } from "../../model/stepping.js";
import { blockOf, cellsOfPatch, following, followingWinner, subjectOf } from "./patch.js";

/** @import { Figure, Group } from "../../model/figures.js" */
/** @import { Moment } from "../../types.js" */
/** @import { State, Trace } from "./move.js" */
/** @import { Followed } from "./patch.js" */

/** @param {State} state */
const scaleOf = ({ pool }) => (pool ? 0.46 : 0.5);

/**
 * The shift that comes nearest to a drag.
 * @param {Trace} trace
 * @param {number} from The shift at which it began.
 * @param {number} down
 * @param {number} across
 */
function shiftAfter({ shifts }, from, down, across) {
  const [row, column] = [shifts[from][0] + down, shifts[from][1] + across];
  return argmax(shifts.map((shift) => -Math.hypot(shift[0] - row, shift[1] - column)));
}

/**
 * The box is always a window. Where no window lies on the patch, the patch is lit beside it.
 * @param {State} state
 * @param {Trace} trace
 * @param {Moment} at
 * @param {Followed} followed
 * @returns {Figure<State>}
 */
function digitGrid(state, trace, { index, pointed }, { now }) {
  const { layout, plane } = trace;
  const { title, note: redrawn } = planeTitle(plane);
  const values = trace.pictures[index];
  const patch = now.lies === "on" ? [] : cellsOfPatch(trace, now);
  return grid({
    values,
    title,
    note: redrawn && say("shift.redrawn", { sides: shapeText(...shapeOf(values)), redrawn }),
    part: "input",
    kind: "movable",
    ...trace.shading,
    scale: scaleOf(state),
    box: boxOf(layout, now.window),
    hook: "filter-box",
    lit: pointed?.on === "output" ? cellsOfWindow(layout, pointed.cell) : patch,
    on: "pixel",
    slot: planeSlot(SMALL_DIGIT, plane),
    sources: trace.sources[index],
    press(cell) {
      const [row, column] = place(cell, values[0].length);
      const window = windowNear(layout, row, column);
      return { ...following(trace, index, window), ...picking({ on: "pixel", plane: 0, cell }) };
    },
    drag: (down, across) => showing(state, shiftAfter(trace, index, down, across)),
  });
}

/**
 * The cells that a pooled cell is chosen from, or else where the patch's result was before the shift.
 * @param {State} state
 * @param {Trace} trace
 * @param {Moment} at
 * @param {Followed} followed
 */
function litOnMap(state, trace, at, { unmoved, now }) {
  const worked = subjectOf(state, trace, at, now.window) === "block" ? blockOf(trace, now.window) : undefined;
  const block = at.pointed?.on === "pooled" ? at.pointed.cell : worked;
  if (block !== undefined) return cellsOfWindow(trace.pool_layout, block);
  return at.index > 0 && unmoved.lies === "on" ? [unmoved.window] : [];
}

/**
 * @param {State} state
 * @param {Trace} trace
 * @param {Moment} at
 * @param {Followed} followed
 * @returns {Figure<State>}
 */
const mapGrid = (state, trace, at, followed) =>
  grid({
    values: trace.maps[at.index],
    title: say("shift.map"),
    note: noteOfFilter(state, trace.maps[at.index]),
    part: "output",
    kind: "output",
    reach: trace.reach,
    scale: scaleOf(state) * (state.jump > 1 ? 1.7 : 1.09),
    box: cellBox(followed.now.window, trace.layout.output[1]),
    hook: "output-cell",
    lit: litOnMap(state, trace, at, followed),
    secret: true,
    outputMap: subjectOf(state, trace, at, followed.now.window) === "window" ? 0 : undefined,
    on: "output",
    press: (window) => following(trace, at.index, window),
  });

/**
 * @param {State} state
 * @param {Trace} trace
 * @param {Moment} at
 * @param {Followed} followed
 * @returns {Figure<State>}
 */
function pooledGrid(state, trace, at, { now }) {
  const block = blockOf(trace, now.window);
  return grid({
    values: trace.pooled[at.index],
    title: say("shift.pooled"),
    part: "pooled",
    reach: trace.reach,
    scale: scaleOf(state) * 1.4,
    box: block === undefined ? null : cellBox(block, trace.pool_layout.output[1]),
    secret: true,
    outputMap: subjectOf(state, trace, at, now.window) === "block" ? 0 : undefined,
    on: "pooled",
    press: (cell) => followingWinner(trace, at.index, cell),
  });
}

/**
 * @param {State} state
 * @param {Trace} trace
 * @param {Moment} at
 * @returns {Figure<State>}
 */
const scoreBars = (state, { scores }, { index, asking }) =>
  bars({
    part: "scores",
    title: say("shift.scores"),
    note: say("shift.scores.note"),
    values: scores[index],
    before: scores[0],
    text: (value) => format(value, 1),
    span: [Math.min(0, ...flat(scores)), Math.max(0, ...flat(scores))],
    isHidden: asking,
    selected: state.score ?? undefined,
    press: (score) => ({ score, pick: null }),
  });

/**
 * @param {State} state
 * @param {Trace} trace
 * @param {Moment} at
 * @param {Followed} followed
 * @returns {Group<State>}
 */
export const board = (state, trace, at, followed) =>
  group(
    "board shift",
    line(
      digitGrid(state, trace, at, followed),
      operator("→"),
      mapGrid(state, trace, at, followed),
      state.pool && operator("→"),
      state.pool && pooledGrid(state, trace, at, followed),
    ),
    scoreBars(state, trace, at),
  );
