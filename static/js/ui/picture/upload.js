// Bringing a picture into the scene, and reading it again in another way.

import { leaveInHistory } from "../../core/address.js";
import { same } from "../../core/arrays.js";
import { only, PICTURE_FIELDS } from "../../core/state.js";
import { store } from "../../core/store.js";
import { bringing } from "../../model/navigation.js";
import { detailOf, rescaled, withPicture, withReading } from "../../model/picture.js";
import { sourceUrl } from "./picture-url.js";
import { fileOf, readPicture } from "./reading.js";

/** @import { Original, Patch, State } from "../../core/state.js" */
/** @import { NewPicture } from "../../model/picture.js" */
/** @import { Reading } from "./reading.js" */

export const FIRST_READING = { size: 14, top: 16, mode: "digit" };

/**
 * The picture that is on its way, and how it differs from the one on the screen.
 * @type {{ request: AbortController, change: Partial<Reading> } | undefined}
 */
let awaited;

/**
 * The newest picture wins.
 * @template T
 * @param {(signal: AbortSignal) => Promise<T>} read
 * @param {Partial<Reading>} change
 */
async function newest(read, change = {}) {
  awaited?.request.abort();
  const request = new AbortController();
  awaited = { request, change };
  try {
    const picture = await read(request.signal);
    request.signal.throwIfAborted();
    return picture;
  } finally {
    if (awaited.request === request) awaited.change = {};
  }
}

/**
 * Shows another input, so that Undo and Back both return.
 * @param {(state: State) => Patch} change
 */
export function showInput(change) {
  awaited?.request.abort();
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
  const picture = await newest((signal) => pictureIn(file, signal));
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
 * @param {AbortSignal} signal
 * @returns {Promise<NewPicture>}
 */
async function readAgain(state, original, wanted, signal) {
  const { given } = original;
  const { size, top, mode, crop } = wanted;
  if (given && !crop && given.mode === mode && given.picture[0].length === size) {
    return { ...given, top, picture: given.picture.map((channel) => rescaled(channel, given.top, top)) };
  }
  // The fine copy of the digit changes only with the crop.
  const isRecropped = !same(crop, original.crop);
  const { x, digit = null } = await readPicture(
    fileOf(original.copy),
    { ...wanted, copy: isRecropped ? 1 : undefined },
    signal,
  );
  return { picture: x, top, mode, digit: isRecropped ? digit : state.digit };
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
  // On a slow network, one change may be asked for before the last has come.
  const changes = { ...awaited?.change, ...change };
  const wanted = { ...now, ...changes };
  const picture = await newest((signal) => readAgain(state, original, wanted, signal), changes);
  const source = { original: { ...original, crop: wanted.crop }, strokes: state.strokes };
  showInput((latest) => withReading(latest, { ...picture, ...source }));
}
