// The sample inputs.

import { dataFile } from "../core/api.js";
import { INPUT_FIELDS } from "../core/state.js";

/** @import { Picture } from "../core/state.js" */
/** @import { Matrix } from "../types.js" */

/**
 * Grids are written as in links.
 * @typedef {Record<string, { top: number, pictures: Record<string, string> }>} Groups
 */

const SMALLEST_PICTURE = 8;
const DIGIT_SIDE = 28;

/** @returns {Promise<Groups>} */
export const sampleGroups = () => dataFile("samples.json");

/**
 * @param {string} name `group/picture`, such as `small/7`.
 * @returns {Promise<Picture | { numbers: Matrix[] }>}
 */
export async function sample(name) {
  const [group, member] = name.split("/");
  const { top, pictures } = (await sampleGroups())[group];
  const picture = INPUT_FIELDS.picture.read(pictures[member]);
  const side = picture[0].length;
  if (side < SMALLEST_PICTURE) return { numbers: picture };
  if (side === DIGIT_SIDE) return { picture, top, mode: "digit", digit: picture };
  return { picture, top, mode: picture.length === 3 ? "colour" : "grey", digit: null };
}
