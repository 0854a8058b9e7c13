// The pictures of a batch, on the board.

import { say } from "../../core/words.js";
import { inputSlot } from "../../model/editing.js";
import { group } from "../../model/figures.js";
import { boxDrag, channelName, inputFigure } from "../../model/input-figures.js";
import { picking } from "../../model/stepping.js";
import { mirrored, PICTURE_NAMES, rowAt } from "./cols.js";

/** @import { Slot } from "../../model/editing.js" */
/** @import { Group, Look } from "../../model/figures.js" */
/** @import { Input } from "../../model/input-figures.js" */
/** @import { State, Trace } from "./cols.js" */

/** Each picture's name in a pick. */
export const PICTURE_GRIDS = ["pixel", "second"];

/**
 * What is typed into the second picture goes through the mirror into the first.
 * @param {number} channel
 * @returns {Slot<State>}
 */
function mirrorSlot(channel) {
  const { read, write, replace } = inputSlot(channel);
  return {
    read(state) {
      const values = read(state);
      return values && mirrored(values);
    },
    write: (state, values) => write(state, mirrored(values)),
    replace: replace && ((state, block) => replace(state, mirrored(block))),
  };
}

/**
 * @param {Input} input
 * @param {number} picture
 * @param {number} channel
 * @returns {Partial<Look>}
 */
function titleInBatch(input, picture, channel) {
  const letter = PICTURE_NAMES[picture];
  if (input.x.length === 1) return { title: letter, ...(picture && { note: say("im2col.mirrored") }) };
  const name = channelName(input, channel);
  return {
    title: input.x.length > 3 ? `${letter}[${channel}]` : letter,
    note: input.x.length > 3 ? "" : name,
    name: [letter, name],
  };
}

/**
 * @param {Trace} trace
 * @param {(picture: number) => number | null} boxed The window to box.
 * @param {(picture: number, channel: number) => number[] | undefined} lit
 * @param {(row: number) => Partial<State>} goToRow
 * @returns {Group<State>}
 */
export function batchFigure({ pictures, order }, boxed, lit, goToRow) {
  const [{ layout, x }, count] = [pictures[0], pictures.length];
  const scale = (8 / Math.max(...layout.padded, 6)) * (x.length > 1 ? 0.6 : 1) * (count > 1 ? 0.55 : 1);
  /** @type {Group<State>[]} */
  const figures = pictures.map((input, picture) =>
    inputFigure(input, boxed(picture), (channel) => ({
      ...(count > 1 && titleInBatch(input, picture, channel)),
      on: PICTURE_GRIDS[picture],
      scale,
      lit: lit(picture, channel),
      slot: picture ? mirrorSlot(channel) : inputSlot(channel),
      press: (cell) => ({ ...picking({ on: PICTURE_GRIDS[picture], plane: channel, cell }), term: null }),
      drag: boxDrag(layout, (near) => goToRow(rowAt(order, near, picture))),
    })),
  );
  return group("board batch", ...figures);
}
