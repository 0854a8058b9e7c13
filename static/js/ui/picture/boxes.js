// Boxes on a photo.

import { setAttribute, setChildren, setStyle } from "../dom.js";

/**
 * @param {HTMLElement} element
 * @param {number[] | null | undefined} box Left, top, right and bottom, as fractions of the photo.
 */
export function placeBox(element, box) {
  setAttribute(element, "hidden", !box);
  if (box) setStyle(element, { left: box[0], top: box[1], right: box[2], bottom: box[3] });
}

/**
 * @param {HTMLElement} layer It covers the photo.
 * @param {number[][]} boxes One for each digit.
 * @param {number | undefined} chosen
 * @param {() => HTMLElement} make
 */
export const showBoxes = (layer, boxes, chosen, make) =>
  setChildren(layer, boxes, make, (element, box, n) => {
    placeBox(element, box);
    setAttribute(element, "aria-current", n === chosen && "true");
  });
