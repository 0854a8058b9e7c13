// Bringing a picture into the scene, and reading it again in another way.

import { leaveInHistory } from "../../core/address.js";
import { same } from "../../core/arrays.js";
import { only, PICTURE_FIELDS } from "../../core/state.js";
import { store } from "../../core/store.js";
import { bringing } from "../../model/navigation.js";
import { detailOf, rescaled, withPicture } from "../../model/picture.js";
import { sourceUrl } from "./picture-url.js";
import { fileOf, readPicture } from "./reading.js";

/** @import { Original, Patch, State } from "../../core/state.js" */
/** @import { NewPicture } from "../../model/picture.js" */
/** @import { Reading } from "./reading.js" */

export const FIRST_READING = { size: 14, top: 16, mode: "digit" };

let request = new AbortController();

/** The newest picture wins. */
function supersede() {
  request.abort();
  request = new AbortController();
  return request.signal;
}

/**
 * Shows another input, so that Undo and Back both return.
 * @param {(state: State) => Patch} change
 */
export function showInput(change) {
  supersede();
  leaveInHistory();
  store.edit(bringing(store.state, change));
}

/**
 * @param {Blob} file
 * @param {AbortSignal} [signal]
 * @returns {Promise<NewPicture & { original: Original }>}
 */
export async function pictureIn(file, signal) {
  const { x, digit = null, copy = "" } = await readPicture(file, { ...FIRST_READING, copy: 1 }, signal);
  return { picture: x, top: FIRST_READING.top, mode: FIRST_READING.mode, digit, original: { copy } };
}

/** @param {Blob} file */
export async function upload(file) {
  const picture = await pictureIn(file, supersede());
  showInput((state) => withPicture(state, picture));
}

/**
 * A picture that came as a grid is its own original.
 * @param {State} state
 * @returns {Original}
 */
export const originalOf = (state) =>
  state.original ?? { copy: sourceUrl(detailOf(state)), given: only(state, PICTURE_FIELDS) };

/**
 * @param {State} state
 * @param {Original} original
 * @param {Reading} wanted
 * @returns {Promise<NewPicture>}
 */
async function readAgain(state, original, wanted) {
  const { given } = original;
  const { size, top, mode, crop } = wanted;
  if (given && !crop && given.mode === mode && given.picture[0].length === size) {
    return { ...given, top, picture: given.picture.map((channel) => rescaled(channel, given.top, top)) };
  }
  const { x, digit } = await readPicture(fileOf(original.copy), wanted, supersede());
  return { picture: x, top, mode, digit: digit ?? (same(crop, original.crop) ? state.digit : null) };
}

/** @param {Partial<Reading>} change */
export async function reread(change) {
  const { state } = store;
  const original = originalOf(state);
  const now = {
    size: state.picture[0].length,
    top: state.top === 255 ? 255 : 16,
    mode: state.mode,
    crop: original.crop,
  };
  const wanted = { ...now, ...change };
  const picture = await readAgain(state, original, wanted);
  // A lesson's picture, read again, is still not the user's own.
  const isLent = state.kept !== null && !same(state.kept.picture, state.picture);
  showInput((latest) => ({
    ...withPicture(latest, { ...picture, original: { ...original, crop: wanted.crop }, strokes: state.strokes }),
    ...(isLent && { kept: latest.kept }),
  }));
}
