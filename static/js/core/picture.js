// The picture that the views share.

import { same, shapeOf } from "./arrays.js";
import { el, penOf } from "./dom.js";
import { layerFor } from "./layer.js";

/** @import { Matrix } from "../types.js" */
/** @import { State } from "./state.js" */

/** The file that the picture came from, unless it has been edited since. @param {State} state */
export const originalOf = ({ original, x }) => (original && same(original.x, x) ? original : null);

/** One pixel to a cell. Three channels are red, green and blue; otherwise the first is ink.
 * @param {Matrix[]} x @param {number} top */
export function pictureUrl(x, top) {
  const [height, width] = shapeOf(x[0]);
  const image = new ImageData(width, height);
  for (let cell = 0; cell < width * height; cell++) {
    const level = (/** @type {number} */ channel) => (255 * x[channel][Math.floor(cell / width)][cell % width]) / top;
    const paper = 255 - level(0);
    image.data.set(x.length === 3 ? [level(0), level(1), level(2), 255] : [paper, paper, paper, 255], 4 * cell);
  }
  const canvas = el("canvas", { width, height });
  penOf(canvas).putImageData(image, 0, 0);
  return canvas.toDataURL();
}

/** The change of state that brings in another picture. @param {State} state @param {Matrix[]} x */
export const withPicture = (state, x, top = state.top) => ({ ...layerFor(state, x), top, digit: null });

/** @param {State} state */
export const modeOf = (state) => originalOf(state)?.mode ?? (state.x.length === 3 ? "colour" : "digit");
