// The one language of colour: paper is white, ink is dark, positive is orange and negative is blue.

import { clamp } from "../../core/arrays.js";

/** @import { Paint } from "../../model/figures.js" */

const PAINTS = {
  ink: [30, 34, 40],
  red: [240, 105, 105],
  green: [80, 185, 115],
  blue: [115, 145, 245],
  count: [110, 200, 175],
};
const POSITIVE = [242, 150, 50];
const NEGATIVE = [85, 160, 230];
// biome-ignore format: a palette
const KINDS = [
  [230, 159, 0], [86, 180, 233], [0, 158, 115], [204, 121, 167], [240, 228, 66], [0, 114, 178],
  [213, 94, 0], [150, 120, 220], [140, 140, 140], [150, 200, 80], [120, 70, 30],
];

/**
 * @param {number[]} colour
 * @param {number} strength 0 is white.
 */
export const thinned = (colour, strength) => colour.map((level) => 255 + (level - 255) * strength);

/**
 * With "kinds", values 1, 2, 3… are names, and each has a colour of its own.
 * @param {Paint} paint
 * @param {number} value
 * @param {number} reach The value that gets the full colour.
 */
export function colourOf(paint, value, reach) {
  if (paint === "kinds") return value ? KINDS[(value - 1) % KINDS.length] : [255, 255, 255];
  const full = value < 0 ? NEGATIVE : paint === "signed" ? POSITIVE : PAINTS[paint];
  return thinned(full, clamp(Math.abs(value) / (reach || 1), 0, 1));
}

/**
 * Whether white reads better on it than black.
 * @param {number[]} colour
 */
export const isDark = ([red, green, blue]) =>
  0.2126 * (red / 255) ** 2.2 + 0.7152 * (green / 255) ** 2.2 + 0.0722 * (blue / 255) ** 2.2 < 0.18;
