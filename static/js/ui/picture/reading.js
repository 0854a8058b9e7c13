// Having the server read a file, or give the user's picture at another size. Numbers never come this way.

import { jsonOf, send } from "../../core/api.js";
import { clamp, matrix, shapeOf } from "../../core/arrays.js";
import { LIMITS } from "../../core/limits.js";
import { hasCode, Problem } from "../../core/problem.js";
import { detailOf, planeAsItIs } from "../../model/picture.js";
import { blobOf, sourceUrl } from "./picture-url.js";

/** @import { State } from "../../core/state.js" */
/** @import { ImageReply } from "../../core/wire.js" */
/** @import { ImageSource } from "../../model/figures.js" */
/** @import { Demand, Plane } from "../../model/picture.js" */

/**
 * The fields of /api/image.
 * @typedef {{ size: number, top: number, mode: string, crop?: number[], skip?: string[], stages?: 1, copy?: 1, all?: 1,
 *   network?: 1, asking?: string }} Reading
 */

/**
 * @param {Blob} file
 * @param {Reading} fields
 * @param {AbortSignal} [signal]
 * @returns {Promise<ImageReply>}
 */
export async function readPicture(file, fields, signal) {
  if (file.size > LIMITS.FILE_BYTES) {
    throw new Problem("file_too_large", { megabytes: LIMITS.FILE_BYTES / LIMITS.MEGABYTE });
  }
  const form = new FormData();
  form.append("file", file);
  for (const [name, value] of Object.entries(fields)) if (String(value ?? "")) form.append(name, String(value));
  return jsonOf(await send("image", form, signal));
}

/** @param {ImageSource} source */
export const fileOf = (source) => blobOf(sourceUrl(source));

/**
 * The one channel that a scene shows. It depends only on what a link holds, so a link gives it again.
 * @param {State} state
 * @param {Demand} demand
 * @param {AbortSignal} signal
 * @returns {Promise<Plane>}
 */
export async function planeFor(state, demand, signal) {
  const asItIs = planeAsItIs(state, demand);
  if (asItIs) return asItIs;
  const { least, most, top = state.top === 255 ? 255 : 16, framing } = demand;
  const size = clamp(Math.max(...shapeOf(state.picture[0])), least, most);
  const source = framing ? detailOf(state) : { grids: state.picture, top: state.top };
  try {
    const { x } = await readPicture(fileOf(source), { size, top, mode: framing ?? "grey" }, signal);
    return { values: x[0], top, isResampled: true };
  } catch (problem) {
    if (!hasCode(problem, "blank_picture")) throw problem;
    return { values: matrix(size, size, () => 0), top, isResampled: true };
  }
}
