// col2im's board: `cols` and the picture that it goes back into, beside the input and each pixel's number of copies.

import { fold, range, shapeOf } from "../../core/arrays.js";
import { shapeText } from "../../core/numbers.js";
import { say } from "../../core/words.js";
import { inputSlot } from "../../model/editing.js";
import { cellBox, grid, group, line, operator } from "../../model/figures.js";
import { cellsOfWeight, isPadded, unpadded } from "../../model/geometry.js";
import { matrixWindow, roomFor } from "../../model/matrix-window.js";
import { picking, showing } from "../../model/stepping.js";
import { originOf, placesOf, rowLabel } from "./cols.js";

/** @import { Figure, Group } from "../../model/figures.js" */
/** @import { MatrixWindow } from "../../model/matrix-window.js" */
/** @import { Focus, State, Trace } from "./col2im.js" */

/** Beyond this, the input and the counts give way, so that the result keeps its numbers. */
const LARGE_SIDE = 10;

/**
 * @param {number} cell Of the padded picture.
 * @returns {Partial<State>}
 */
const marking = (cell) => ({ cell, pick: null, term: null, guess: null });

/**
 * The box is enough for a pixel that has no copy in the padding.
 * @param {number[]} holders
 */
const litHolders = (holders) => (holders.length > 1 ? holders : undefined);

/**
 * @param {State} state
 * @param {Trace} trace
 * @param {Focus} focus
 * @param {number} resultScale The cells of `cols` stay about as large, so that a large picture gets the room.
 * @returns {Figure<State>}
 */
function colsFigure(state, trace, { channel, column, readers, isCropped }, resultScale) {
  const { cols, layout, input } = trace;
  const size = layout.offsets.length;
  const { aspect, scale } = roomFor(input.x[channel]);
  const copies = placesOf(trace, readers, channel).sort(([a], [b]) => a - b);
  const wanted = [...copies.filter(([, across]) => across === column), ...copies].map(([row]) => row);
  /** @type {MatrixWindow<State>} */
  const matrix = matrixWindow({
    part: "cols",
    values: cols,
    rows: wanted.length ? wanted : [0],
    column,
    lit: copies,
    label: rowLabel(trace.order),
    boxed: (_, across) => across === column && !isCropped,
    press(row, across) {
      const origin = originOf(trace, row, across);
      return { ...marking(origin.cell), channel: origin.channel };
    },
    turnTo: (across) => ({ ...showing(state, across % size), channel: Math.floor(across / size) }),
    look: { title: "cols", ...input.shading, aspect, scale: scale * Math.min(1, 1.25 * resultScale) },
  });
  return matrix.figure;
}

/**
 * Until its padding is cut off, it has the code's name for it, `padded`.
 * @param {State} state
 * @param {Trace} trace
 * @param {Focus} focus
 * @param {number} scale
 * @returns {Figure<State>}
 */
function resultFigure({ overwrite }, { layout, input, reach, restored }, focus, scale) {
  const { channel, offset, cell, holders, totals, isCropped } = focus;
  const isLastColumn = offset === layout.offsets.length - 1;
  const everyCell = fold(range(input.patterns.length), layout.padded[1]);
  const cells = (isCropped ? unpadded(layout, everyCell) : everyCell).flat();
  const values = isCropped ? restored[channel] : totals;
  return grid({
    part: "output",
    kind: "output",
    values,
    title: (isPadded(layout) && !isCropped ? "padded" : "col2im(cols)") + (restored.length > 1 ? `[${channel}]` : ""),
    paint: input.shading.paint,
    reach: overwrite ? input.shading.reach : reach,
    scale,
    patterns: cells.map((shown) => input.patterns[shown]),
    lit: isLastColumn ? (isCropped ? undefined : litHolders(holders)) : cellsOfWeight(layout, offset),
    box: cellBox(cells.indexOf(cell), values[0].length),
    secret: true,
    outputMap: isCropped || (isLastColumn && !isPadded(layout)) ? channel : undefined,
    on: "output",
    press: (shown) => marking(cells[shown]),
  });
}

/**
 * @param {State} state
 * @param {Trace} trace
 * @param {Focus} focus
 * @returns {Group<State>}
 */
export function board(state, trace, focus) {
  const { layout, input } = trace;
  const { channel } = focus;
  const scale = 1 / Math.max(...layout.padded, 4);
  const small = {
    patterns: input.patterns,
    lit: litHolders(focus.holders),
    scale: (Math.max(...layout.padded) > LARGE_SIDE ? 3.3 : 4.1) * scale,
    box: cellBox(focus.cell, layout.padded[1]),
  };
  const sides = shapeText(...shapeOf(input.x[0]));
  /** @type {Figure<State>} */
  const original = grid({
    ...small,
    ...input.shading,
    part: "input",
    kind: "input secondary",
    values: input.padded[channel],
    title: input.x.length > 1 ? `x[${channel}]` : say("input"),
    note: isPadded(layout) ? say("padded", { sides }) : sides,
    on: "pixel",
    plane: channel,
    press: (cell) => ({ ...marking(cell), ...picking({ on: "pixel", plane: channel, cell }) }),
    slot: inputSlot(channel),
    sources: layout.sources,
  });
  /** @type {Figure<State>} */
  const cover = grid({
    ...small,
    part: "cover",
    kind: "cover secondary",
    values: layout.cover,
    title: say("im2col.cover"),
    paint: "count",
    secret: true,
    on: "cover",
    press: marking,
  });
  const [matrix, result] = [colsFigure(state, trace, focus, 6 * scale), resultFigure(state, trace, focus, 6 * scale)];
  return group("col2im compact", line(matrix, operator("→"), result), original, cover);
}
