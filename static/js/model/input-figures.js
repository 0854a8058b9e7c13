// The padded input with its moving box: one grid for each channel.

import { flat, fold, place, range, reachOf, shapeOf, valueAt } from "../core/arrays.js";
import { shapeText } from "../core/numbers.js";
import { say } from "../core/words.js";
import { grid, group, text } from "./figures.js";
import {
  boxOf,
  cellsOfWindow,
  hasCopies,
  isOneRow,
  isPadded,
  PADDING,
  padded,
  patternsOf,
  readersOfPixel,
  UNREAD,
  windowNear,
  windowsFedBy,
} from "./geometry.js";
import { inputOf } from "./layer.js";

/** @import { State, Target } from "../core/state.js" */
/** @import { Layout } from "../core/wire.js" */
/** @import { Matrix } from "../types.js" */
/** @import { Actions, Box, Figure, Group, Look, Paint } from "./figures.js" */
/** @import { Plane } from "./picture.js" */

/**
 * @typedef {object} Input
 * @property {Matrix[]} x
 * @property {boolean} isPicture Only a picture has ink, or red, green and blue.
 * @property {{ paint: Paint, reach: number }} shading
 * @property {Layout} layout
 * @property {Matrix[]} padded
 * @property {number[]} patterns
 */

const COLOURS = /** @type {const} */ (["red", "green", "blue"]);

/**
 * Everything is shaded by its own range, so that a picture of 0s and 1s shows.
 * @param {unknown[]} x
 * @param {number | null} top A picture's full ink.
 * @returns {Input["shading"]}
 */
export function shadingOf(x, top) {
  if (top !== null) return { paint: "ink", reach: reachOf(x) || top };
  return { paint: flat(x).some((value) => value < 0) ? "signed" : "ink", reach: 1.25 * reachOf(x) };
}

/**
 * @param {Matrix[]} x
 * @param {number | null} top
 * @param {Layout} layout
 * @returns {Input}
 */
export const inputFor = (x, top, layout) => ({
  x,
  isPicture: top !== null,
  shading: shadingOf(x, top),
  layout,
  padded: x.map((channel) => padded(layout, channel)),
  patterns: patternsOf(layout),
});

/**
 * @param {State} state
 * @param {Layout} layout
 */
export const sharedInput = (state, layout, x = inputOf(state)) => inputFor(x, state.numbers ? null : state.top, layout);

/** @param {Input} input */
const isColour = ({ x, isPicture }) => isPicture && x.length === COLOURS.length;

/**
 * @param {Input} input
 * @param {number} channel
 */
export const channelName = (input, channel) =>
  isColour(input) ? say(`channel.${COLOURS[channel]}`) : say("channel", { number: channel + 1 });

/**
 * The same, as short as it stands over a grid.
 * @param {Input} input
 * @param {number} channel
 */
export const channelLabel = (input, channel) => (isColour(input) ? channelName(input, channel) : `x[${channel}]`);

/**
 * The title of a picture that a scene could not take as it was.
 * @param {Plane} plane
 */
export const planeTitle = ({ values, isResampled }) => ({
  title: say("input"),
  ...(isResampled && { note: say("resampled", { sides: shapeText(...shapeOf(values)) }) }),
});

/**
 * @param {Input} input
 * @param {number} window
 */
export function rowOf({ layout, padded: channels }, window) {
  const cells = cellsOfWindow(layout, window);
  return channels.flatMap((channel) => cells.map((cell) => valueAt(channel, cell)));
}

/**
 * The part of a dot product that describes its row.
 * @param {Input} input
 * @param {number} window
 */
export const windowRow = (input, window) => ({
  row: rowOf(input, window),
  rowTitle: say("sum.window"),
  windowWidth: input.x.length === 1 ? input.layout.axes[1].size : undefined,
  rowLook: input.shading,
  groups: input.x.length > 1 ? range(input.x.length).map((channel) => channelLabel(input, channel)) : undefined,
});

/**
 * Where each term of a window's row is on the board.
 * @param {Input} input
 * @param {number} window
 * @returns {Target[]}
 */
export const windowTargets = ({ x, layout }, window, on = "pixel") =>
  x.flatMap((_, plane) => cellsOfWindow(layout, window).map((cell) => ({ on, plane, cell })));

/**
 * What one of the input's numbers is called.
 * @param {Layout} layout
 */
export const itemName = (layout) => say(isOneRow(layout) ? "item.value" : "item.pixel");

/**
 * What to say about a picked pixel. With its copies, it is read `reads` times by `count` windows.
 * @param {Input} input
 * @param {Target} pick
 */
export function pixelCaption({ layout, padded: channels, patterns }, { plane, cell }, key = "pixel.feeds") {
  const facts = {
    item: itemName(layout),
    value: valueAt(channels[plane], cell),
    count: windowsFedBy(layout, cell).length,
    reads: readersOfPixel(layout, cell).length,
  };
  if (patterns[cell] !== PADDING) return say(patterns[cell] === UNREAD ? "pixel.unread" : key, facts);
  if (!hasCopies(layout)) return say("pixel.padding", facts);
  const [row, column] = place(layout.sources[cell], layout.axes[1].pixels);
  const where = say(isOneRow(layout) ? "place.along" : "place.within", { row: row + 1, column: column + 1 });
  return say("pixel.copy", { ...facts, where, how: say(`padMode.${layout.axes[0].mode}.how`) });
}

/**
 * A key to the patterns that an input has.
 * @param {number[]} patterns
 * @param {Layout} [layout] To say what the padding is made of.
 */
export const patternKey = (patterns, layout) => [
  patterns.includes(PADDING) &&
    text(
      layout && hasCopies(layout)
        ? say("key.copies", { mode: say(`padMode.${layout.axes[0].mode}`) })
        : say("key.padding"),
      "key-to padding",
    ),
  patterns.includes(UNREAD) && text(say("key.unread"), "key-to unread"),
];

/**
 * Dragging the box: one that is held moves by its corner, and otherwise it centres on the pointer.
 * @template P
 * @param {Layout} layout
 * @param {(window: number) => P} moveTo
 * @returns {(down: number, across: number, from: Box, held: boolean) => P}
 */
export const boxDrag = (layout, moveTo) => (down, across, from, held) => {
  const { rows, columns } = held ? { rows: 1, columns: 1 } : boxOf(layout, 0);
  return moveTo(windowNear(layout, from.row + down - (rows - 1) / 2, from.column + across - (columns - 1) / 2));
};

/**
 * A height and a width, or only a length where there is one direction.
 * @param {Layout} layout
 * @param {number[]} sides
 */
export const sidesOf = (layout, sides) =>
  isOneRow(layout) ? say("lengthOf", { length: sides[1] }) : shapeText(...sides);

/**
 * @param {Input} input
 * @param {number} channel
 */
function titleOf(input, channel) {
  const sides = sidesOf(input.layout, shapeOf(input.x[0]));
  if (input.x.length === 1)
    return { title: say("input"), note: isPadded(input.layout) ? say("padded", { sides }) : sides };
  const name = [say("input"), channelName(input, channel)];
  return { title: channelLabel(input, channel), note: input.x.length > 3 ? "" : sides, name };
}

/**
 * Copies are paler than their pixels, so that the input still stands out from its padding.
 * @param {Matrix} values
 * @param {number[]} patterns
 */
const withPaleCopies = (values, patterns) =>
  fold(
    values.flat().map((value, cell) => (patterns[cell] === PADDING ? value / 4 : value)),
    values[0].length,
  );

/**
 * @template [S=State]
 * @param {Input} input
 * @param {number | null} window
 * @param {(channel: number) => Partial<Look> & Actions<NoInfer<S>>} more
 * @returns {Group<S>}
 */
export function inputFigure(input, window, more) {
  const { layout, patterns, shading } = input;
  /** @type {Figure<S>[]} */
  const grids = input.padded.map((values, channel) =>
    grid({
      values,
      ...titleOf(input, channel),
      ...shading,
      ...(isColour(input) && { paint: COLOURS[channel] }),
      ...(hasCopies(layout) && { tints: withPaleCopies(values, patterns) }),
      patterns,
      sources: layout.sources,
      box: window === null ? null : boxOf(layout, window),
      hook: "filter-box",
      on: "pixel",
      plane: channel,
      ...more(channel),
    }),
  );
  return group({ kind: "row wrap channels", part: "input" }, ...grids);
}
