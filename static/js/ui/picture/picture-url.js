// Grids as pictures, and pictures as files.

import { shapeOf, valueAt } from "../../core/arrays.js";
import { el, penOf } from "../dom.js";

/** @import { ImageSource } from "../../model/figures.js" */
/** @import { Matrix } from "../../types.js" */

/** @param {string} dataUrl */
export const blobOf = (dataUrl) => new Blob([Uint8Array.from(atob(dataUrl.split(",")[1]), (c) => c.charCodeAt(0))]);

/**
 * One pixel to a cell. Three channels are red, green and blue; otherwise the first is ink.
 * @param {Matrix[]} grids
 * @param {number} top
 */
function canvasOf(grids, top) {
  const [height, width] = shapeOf(grids[0]);
  const image = new ImageData(width, height);
  for (let cell = 0; cell < width * height; cell++) {
    const levels = grids.map((grid) => (255 * valueAt(grid, cell)) / top);
    const paper = 255 - levels[0];
    image.data.set(grids.length === 3 ? [...levels, 255] : [paper, paper, paper, 255], 4 * cell);
  }
  const canvas = el("canvas", { width, height });
  penOf(canvas).putImageData(image, 0, 0);
  return canvas;
}

/** @param {Matrix} x Its ink runs from 0 to 255. */
export const digitCanvas = (x) => canvasOf([x], 255);

/** @type {WeakMap<Matrix, { top: number, url: string }>} */
const drawn = new WeakMap();

/** @param {ImageSource} source */
export function sourceUrl(source) {
  if (typeof source === "string") return source;
  const { grids, top } = source;
  const known = grids.length === 1 ? drawn.get(grids[0]) : undefined;
  const url = known?.top === top ? known.url : canvasOf(grids, top).toDataURL();
  if (grids.length === 1) drawn.set(grids[0], { top, url });
  return url;
}
