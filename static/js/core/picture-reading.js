// Having the server read a file, or give the present picture at another size.

import { post } from "./api.js";
import { clamp, matrix, same, shapeOf } from "./arrays.js";
import { LIMITS } from "./limits.js";
import { originalOf, pictureUrl } from "./picture.js";
import { Problem } from "./problem.js";

/** @import { Matrix } from "../types.js" */
/** @import { State } from "./state.js" */

/** @param {string} dataUrl */
export const blobOf = (dataUrl) => new Blob([Uint8Array.from(atob(dataUrl.split(",")[1]), (c) => c.charCodeAt(0))]);

/** @param {Blob} file @param {Record<string, unknown>} fields Those of /api/image. @param {AbortSignal} [signal] */
export async function readPicture(file, fields, signal) {
  if (file.size > LIMITS.FILE_BYTES) {
    throw new Problem("file_too_large", { megabytes: LIMITS.FILE_BYTES / LIMITS.MEGABYTE });
  }
  const form = new FormData();
  form.append("file", file);
  for (const [name, value] of Object.entries(fields)) if (String(value ?? "")) form.append(name, String(value));
  return post("image", form, signal);
}

/** Whether `readPicture` failed only because the picture is blank. @param {unknown} problem */
export const foundNoInk = (problem) => problem instanceof Problem && problem.code === "blank_picture";

/** The most detailed form of the picture that the page has. @param {State} state */
export const sourceOf = (state) =>
  originalOf(state)?.copy ?? (state.digit ? pictureUrl(state.digit, 255) : pictureUrl(state.x, state.top));

/** @param {Matrix} grid @param {number} from @param {number} to */
const rescaled = (grid, from, to) =>
  from === to ? grid : grid.map((row) => row.map((value) => Math.round((value * to) / from)));

/** The picture as one channel of a given size. It depends only on what a link holds, so a link gives it again.
 * @param {State} state @param {{ size: number, top: number, mode: string }} wanted @param {AbortSignal} signal
 * @returns {Promise<Matrix>} */
export async function pictureAs({ x, top, digit }, wanted, signal) {
  const { size } = wanted;
  if (digit && size === digit[0].length) return digit[0];
  if (same(shapeOf(x), [1, size, size]) && (!digit || top === wanted.top)) return rescaled(x[0], top, wanted.top);
  const source = digit ? pictureUrl(digit, 255) : pictureUrl(x, top);
  try {
    return (await readPicture(blobOf(source), wanted, signal)).x[0];
  } catch (problem) {
    if (foundNoInk(problem)) return matrix(size, size, () => 0);
    throw problem;
  }
}

/** As the small classifiers were trained: 8 × 8, with the digit filling the height.
 * @param {State} state @param {AbortSignal} signal */
export const smallDigit = (state, signal) => pictureAs(state, { size: 8, top: 16, mode: "tall" }, signal);

/** The picture itself if it has one channel and sides in this range, or else a grey copy that does.
 * @param {State} state @param {number} least @param {number} most @param {AbortSignal} signal */
export async function greyPicture(state, least, most, signal) {
  const sides = shapeOf(state.x[0]);
  if (state.x.length === 1 && sides.every((side) => side >= least && side <= most)) return state.x[0];
  const wanted = { size: clamp(Math.max(...sides), least, most), top: 16, mode: "grey" };
  return pictureAs({ ...state, digit: null }, wanted, signal);
}
