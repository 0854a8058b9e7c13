// The padded picture with its moving box: one grid for each channel.

import { place, same, shapeOf } from "../core/arrays.js";
import { div, el, pool, setAttribute } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { boxOf, PADDING, padded, patternsOf, readersOf, UNREAD, unpadded, windowNear } from "../core/layout.js";
import { shapeText } from "../core/numbers.js";
import { withPicture } from "../core/picture.js";
import { Problem } from "../core/problem.js";
import { store } from "../core/store.js";
import { channelPaint } from "./colours.js";
import { Grid } from "./grid.js";
import { pickedIn, targets } from "./targets.js";

/** @import { Layout, Matrix } from "../types.js" */
/** @import { Look } from "./grid.js" */
/** @import { State } from "../core/state.js" */

/** @typedef {{ x: Matrix[], layout: Layout, padded: Matrix[], patterns: number[] }} PaddedPicture */

/** @param {Matrix[]} x @param {Layout} layout @returns {PaddedPicture} */
export const paddedPicture = (x, layout) => ({
  x,
  layout,
  padded: x.map((channel) => padded(layout, channel)),
  patterns: patternsOf(layout),
});

/** @param {PaddedPicture} picture @param {number} channel @param {number} cell */
export function pixelAt({ padded: channels, layout }, channel, cell) {
  const [row, column] = place(cell, layout.padded[1]);
  return channels[channel][row][column];
}

/** @param {number} channel @param {number} channels */
export const channelName = (channel, channels) =>
  channels === 3 ? t(`channel.${channelPaint(channel, channels)}`) : t("channel", { number: channel + 1 });

/** What to say about a picked pixel. @param {PaddedPicture} picture @param {number} channel @param {number} cell */
export function pixelCaption(picture, channel, cell, key = "pixel.feeds") {
  const facts = { value: pixelAt(picture, channel, cell), count: readersOf(picture.layout, cell).length };
  return t({ [PADDING]: "pixel.padding", [UNREAD]: "pixel.unread" }[picture.patterns[cell]] ?? key, facts);
}

/** A key to the patterns that a picture has. */
export function patternKey() {
  const [padding, unread] = ["padding", "unread"].map((name) =>
    el("span", { class: `key-to ${name}` }, t(`key.${name}`)),
  );
  return {
    element: div("row", padding, unread),
    /** @param {number[]} patterns */
    show(patterns) {
      setAttribute(padding, "hidden", !patterns.includes(PADDING));
      setAttribute(unread, "hidden", !patterns.includes(UNREAD));
    },
  };
}

/** Makes `x` the shared picture. @param {Matrix[]} x */
const replacePicture = (x) => store.edit(withPicture(store.state, x));

export class PictureGrids {
  element = el("div", { class: "row wrap channels", "data-part": "input" });
  /** @type {Grid[]} */
  grids = [];
  /** @type {PaddedPicture | undefined} */
  #picture;
  #grids;

  /** @param {{ on?: string, moveTo?: (window: number) => void, replace?: ((x: Matrix[]) => void) | null }} options
   *   `replace` takes an edited picture. */
  constructor({ on = "pixel", moveTo, replace = replacePicture } = {}) {
    this.on = on;
    this.#grids = pool(this.element, (channel) => {
      const grid = new Grid({
        ...targets(on, channel),
        drag:
          moveTo &&
          ((rows, columns, from, held) => moveTo(this.#windowAt(from.row + rows, from.column + columns, held))),
        edit: replace ? (change) => replace(this.#edited(channel, change)) : undefined,
        resizable: true,
      });
      grid.box.dataset.testid = "filter-box";
      return grid;
    });
  }

  /** A box that is held moves by its corner. Otherwise it centres on the pointer.
   * @param {number} row @param {number} column @param {boolean} held */
  #windowAt(row, column, held) {
    const { layout } = /** @type {PaddedPicture} */ (this.#picture);
    const { rows, columns } = held ? { rows: 1, columns: 1 } : boxOf(layout, 0);
    return windowNear(layout, row - (rows - 1) / 2, column - (columns - 1) / 2);
  }

  /** @param {number} channel @param {(old: Matrix) => Matrix} change */
  #edited(channel, change) {
    const { x, layout, padded: channels } = /** @type {PaddedPicture} */ (this.#picture);
    const changed = change(channels[channel]);
    if (!same(shapeOf(changed), layout.padded)) return [changed];
    const inside = unpadded(layout, changed);
    if (!same(padded(layout, inside), changed)) throw new Problem("padding_is_zero");
    return x.with(channel, inside);
  }

  /** @param {State} state @param {PaddedPicture} picture @param {number | null} window
   * @param {(channel: number) => Partial<Look>} look */
  show(state, picture, window, look) {
    this.#picture = picture;
    const { x, layout, patterns } = picture;
    const sides = shapeText(...shapeOf(x[0]));
    const isPadded = !same(shapeOf(x[0]), layout.padded);
    this.grids = this.#grids(x.length);
    for (const [channel, grid] of this.grids.entries()) {
      grid.name = `${t("input")} ${channelName(channel, x.length)}`;
      grid.show({
        values: picture.padded[channel],
        title: x.length === 1 ? t("input") : x.length === 3 ? channelName(channel, 3) : `x[${channel}]`,
        note: x.length > 3 ? "" : isPadded && x.length === 1 ? t("padded", { sides }) : sides,
        paint: channelPaint(channel, x.length),
        reach: state.top,
        patterns,
        box: window === null ? null : boxOf(layout, window),
        picked: pickedIn(state, this.on, channel),
        ...look(channel),
      });
    }
  }
}
