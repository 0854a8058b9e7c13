// What the forward and backward scenes both draw: the input, and maps with a grid for each channel.

import { range, shapeOf } from "../../core/arrays.js";
import { shapeText } from "../../core/numbers.js";
import { say } from "../../core/words.js";
import { controls, grid, group, text } from "../../model/figures.js";
import { PADDING } from "../../model/geometry.js";
import { boxDrag, channelName, inputFigure, patternKey, rowOf } from "../../model/input-figures.js";
import { sizeFormulas } from "../../model/size-formulas.js";
import { picking, showing } from "../../model/stepping.js";
import { originalBar } from "../../ui/picture/picture-controls.js";

/** @import { Words } from "../../core/words.js" */
/** @import { Actions, Group, Look } from "../../model/figures.js" */
/** @import { Input } from "../../model/input-figures.js" */
/** @import { PoolWindow } from "../../model/sheets/pooling.js" */
/** @import { Matrix, Moment } from "../../types.js" */
/** @import { Source, State } from "./settings.js" */

/** @typedef {{ source: Source, state: State, input: Input, at: Moment, channel: number }} Shown */

const MOST_NAMED_IN_FULL = 3;
const MOST_NUMBERED = 12;

/**
 * Many channels share one title, and each has at most its number.
 * @param {number} count
 * @param {number} channel
 */
const shortTitle = (count, channel) =>
  count > MOST_NAMED_IN_FULL && { title: count > MOST_NUMBERED ? undefined : `[${channel}]`, note: "" };

/**
 * @param {Shown} shown
 * @returns {PoolWindow}
 */
export const windowOf = ({ state, input, at, channel: chosen }, window = at.index, channel = chosen) => ({
  mode: state.keep,
  layout: input.layout,
  map: input.x[channel],
  window,
});

/**
 * @param {State} state
 * @param {number} channel
 * @param {number} window
 */
export const opening = (state, channel, window) => ({ ...showing(state, window), channel });

/**
 * Cells are as large on every map, so that pooling is seen to shrink it.
 * @param {Input} input
 */
export const scaleOf = ({ x, layout }) => 6 / Math.max(...layout.padded, 4) / Math.sqrt(x.length);

/**
 * A map of a few cells from a fine picture would be a speck at that scale.
 * @param {Input} input
 */
export const pooledScale = (input) =>
  Math.max(scaleOf(input), 3 / Math.max(...input.layout.output, 3) / Math.sqrt(input.x.length));

/** @param {Shown} shown */
export const channelNote = ({ input, channel }) => (input.x.length > 1 ? channelName(input, channel) : undefined);

/**
 * @param {Shown} shown
 * @param {number} channel
 */
const emphasis = (shown, channel) => (channel === shown.channel ? "" : "other-channel");

/**
 * @param {string} part
 * @param {Words} title
 * @param {Matrix[]} maps
 * @param {Group<State>["children"]} grids
 * @returns {Group<State>}
 */
function channels(part, title, maps, grids) {
  const heading = maps.length > MOST_NAMED_IN_FULL && { title, note: shapeText(...shapeOf(maps)) };
  return group({ kind: "pooling-maps", part, ...heading }, group("channels", ...grids));
}

/**
 * @param {Shown} shown
 * @param {(channel: number) => number[]} lit
 * @returns {Group<State>}
 */
export function inputs(shown, lit) {
  const { source, state, input, at } = shown;
  // To a maximum the padding is not 0, so it prints no number.
  const blanksPadding = state.keep === "max";
  /** @type {Group<State>} */
  const figure = inputFigure(input, at.index, (channel) => ({
    ...shortTitle(input.x.length, channel),
    kind: `${emphasis(shown, channel)} ${blanksPadding ? "blank-padding" : ""}`,
    scale: scaleOf(input),
    lit: lit(channel),
    pending: blanksPadding ? (cell) => input.patterns[cell] === PADDING : undefined,
    slot: source.slot(channel),
    press: (cell) => ({ channel, ...picking({ on: "pixel", plane: channel, cell }) }),
    drag: boxDrag(input.layout, (window) => opening(state, channel, window)),
  }));
  return channels("input", say("input"), input.x, figure.children);
}

/**
 * @param {Shown} shown
 * @param {{ part: string, title: Words, symbol: string, maps: Matrix[] }} about
 * @param {(channel: number) => Partial<Look> & Actions<State>} more
 * @returns {Group<State>}
 */
export function channelMaps(shown, { part, title, symbol, maps }, more) {
  /** @type {Group<State>["children"]} */
  const grids = maps.map((values, channel) =>
    grid({
      values,
      title: maps.length > 1 ? `${symbol}[${channel}]` : title,
      ...shortTitle(maps.length, channel),
      name: [title, maps.length > 1 && channelName(shown.input, channel)].flat(),
      kind: emphasis(shown, channel),
      plane: channel,
      ...more(channel),
    }),
  );
  return channels(part, title, maps, grids);
}

/**
 * @param {Shown} shown
 * @param {string} kind
 * @param {Group<State>["children"]} figures
 * @returns {Group<State>}
 */
export function board({ source, input, at }, kind, ...figures) {
  // A lesson asks for the number of parameters.
  const parameters = !at.asking && text(say("pooling.parameters"), undefined, "parameters");
  const notes = group(
    "notes",
    group("formulas note", ...patternKey(input.patterns), ...sizeFormulas(input.layout, at.asking), parameters),
    !source.example && controls(originalBar),
  );
  const variables = { "to-a-line": Math.ceil(input.x.length / Math.ceil(Math.sqrt(input.x.length / 4))) };
  return group({ kind: `pooling ${kind}`, variables }, ...figures, notes);
}

/**
 * A step for each window. A picture opens at its first ink.
 * @param {Input} input
 */
export function sweepOver(input) {
  const blank = (/** @type {number} */ step) => !rowOf(input, step - 1).some(Boolean);
  const count = input.layout.corners.length;
  const start = input.isPicture ? range(count, 1).find((step) => !blank(step)) : 1;
  return { count, unit: "unit.window", start, blank };
}
