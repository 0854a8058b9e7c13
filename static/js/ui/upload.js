// Bringing a picture into the scene.

import { leaveInHistory } from "../core/address.js";
import { modeOf, originalOf, withPicture } from "../core/picture.js";
import { blobOf, readPicture, sourceOf } from "../core/picture-reading.js";
import { store } from "../core/store.js";

/** @import { Matrix } from "../types.js" */
/** @import { Patch } from "../core/store.js" */

const ARRIVAL = { size: 14, top: 16, mode: "digit" };

let request = new AbortController();

/** The newest picture wins. @param {Blob} file @param {Record<string, unknown>} fields */
function read(file, fields) {
  request.abort();
  request = new AbortController();
  return readPicture(file, { ...fields, copy: 1 }, request.signal);
}

/** @param {Matrix[]} x @param {number} top @param {Patch} [more] */
export function showPicture(x, top, more) {
  leaveInHistory();
  store.edit({ ...withPicture(store.state, x, top), step: null, phase: 0, playing: false, ...more });
}

/** What a file changes, beside `x`. @param {Blob} file @returns {Promise<{ x: Matrix[] } & Patch>} */
export async function readUpload(file) {
  const { x, digit, copy } = await read(file, ARRIVAL);
  return { ...withPicture(store.state, x, ARRIVAL.top), digit, original: { copy, mode: ARRIVAL.mode, x } };
}

/** @param {Blob} file */
export async function upload(file) {
  const picture = await readUpload(file);
  showPicture(picture.x, ARRIVAL.top, picture);
}

/** Reads the same picture again in another way.
 * @param {{ size?: number, top?: number, mode?: string, crop?: number[] }} change */
export async function reread(change) {
  const { state } = store;
  const copy = sourceOf(state);
  const now = { size: state.x[0].length, top: state.top === 255 ? 255 : 16, mode: modeOf(state) };
  const fields = { ...now, crop: originalOf(state)?.crop, ...change };
  const { x, digit } = await read(blobOf(copy), fields);
  showPicture(x, fields.top, { digit, original: { copy, mode: fields.mode, crop: fields.crop, x } });
}
