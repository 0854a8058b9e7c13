// One window's row and its sheet, for every view that shows a convolution's arithmetic.

import { range } from "../core/arrays.js";
import { t } from "../core/i18n.js";
import { cellsOfWindow } from "../core/layout.js";
import { channelName, pixelAt } from "./picture-grids.js";

/** @import { PaddedPicture } from "./picture-grids.js" */

/** @param {PaddedPicture} picture @param {number} window */
export function rowOf(picture, window) {
  const cells = cellsOfWindow(picture.layout, window);
  return picture.x.flatMap((_, channel) => cells.map((cell) => pixelAt(picture, channel, cell)));
}

/** The part of a dot product that describes its row.
 * @param {PaddedPicture} picture @param {number} window @param {number} top */
export function windowRow(picture, window, top) {
  const channels = picture.x.length;
  return {
    row: rowOf(picture, window),
    rowTitle: t("sum.window"),
    rowLook: { paint: /** @type {const} */ ("ink"), reach: top },
    groups: channels > 1 ? range(channels).map((channel) => channelName(channel, channels)) : undefined,
  };
}
