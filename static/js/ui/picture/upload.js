// Bringing a picture into the scene, and reading it again in another way.

import { leaveInHistory } from "../../core/address.js";
import { same } from "../../core/arrays.js";
import { only, PICTURE_FIELDS } from "../../core/state.js";
import { store } from "../../core/store.js";
import { chosenIn, partToRead } from "../../model/digits.js";
import { bringing } from "../../model/navigation.js";
import { detailOf, rescaled, withPicture, withReading } from "../../model/picture.js";
import { sourceUrl } from "./picture-url.js";
import { fileOf, readPicture } from "./reading.js";
import { shrunk } from "./shrink.js";

/** @import { Original, Patch, State } from "../../core/state.js" */
/** @import { NewPicture } from "../../model/picture.js" */
/** @import { ImageReply } from "../../core/wire.js" */
/** @import { Reading } from "./reading.js" */

/** @typedef {Partial<Reading> & Pick<Original, "chosen">} Change */

export const FIRST_READING = { size: 14, top: 16, mode: "digit" };

/**
 * The picture that is on its way, and how it differs from the one on the screen.
 * @type {{ request: AbortController, change: Change } | undefined}
 */
let awaited;

/**
 * The newest picture wins.
 * @template T
 * @param {(signal: AbortSignal) => Promise<T>} read
 * @param {Change} change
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
  store.edit({ ...bringing(store.state, change), drawer: false });
}

/**
 * @param {Blob} file
 * @param {AbortSignal} [signal]
 * @param {Partial<Reading>} [more]
 */
export const readNew = (file, signal, more) =>
  readPicture(file, { ...FIRST_READING, copy: 1, all: 1, ...more }, signal);

/**
 * @param {ImageReply} reply To `readNew`.
 * @returns {NewPicture & { original: Original }}
 */
export function pictureFrom({ x, digit = null, copy = "", boxes, digits = [], chosen }) {
  const original = boxes.length > 1 ? { copy, several: { boxes, digits }, chosen: chosen ?? 0 } : { copy };
  return { picture: x, top: FIRST_READING.top, mode: FIRST_READING.mode, digit, original };
}

/**
 * @param {Blob} file
 * @param {AbortSignal} [signal]
 */
export const pictureIn = async (file, signal) => pictureFrom(await readNew(file, signal));

/** @param {Blob} file */
export async function upload(file) {
  const picture = await newest(async (signal) => pictureIn(await shrunk(file), signal));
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
 * @param {Original} original With the crop or the digit that is wanted.
 * @param {Reading} wanted
 * @param {AbortSignal} signal
 * @returns {Promise<NewPicture>}
 */
async function readAgain(state, original, { size, top, mode }, signal) {
  const { given, crop, several, chosen = 0 } = original;
  if (given && !crop && given.mode === mode && given.picture[0].length === size) {
    return { ...given, top, picture: given.picture.map((channel) => rescaled(channel, given.top, top)) };
  }
  // The fine copy of the digit changes only with the crop, and those of several digits came with the upload.
  const known = crop ? undefined : several?.digits[chosen];
  const isRecropped = !known && !same([crop, original.chosen], [state.original?.crop, state.original?.chosen]);
  const { x, digit = null } = await readPicture(
    fileOf(original.copy),
    { size, top, mode, crop: partToRead(original, mode), copy: isRecropped ? 1 : undefined },
    signal,
  );
  return { picture: x, top, mode, digit: isRecropped ? digit : (known ?? state.digit) };
}

/** @param {Change} change */
export async function reread(change) {
  const { state } = store;
  const before = originalOf(state);
  const now = { size: state.picture[0].length, top: state.top === 255 ? 255 : 16, mode: state.mode };
  // On a slow network, one change may be asked for before the last has come.
  const changes = { ...awaited?.change, ...change };
  const original = { ...before, ...only(changes, { crop: true, chosen: true }) };
  const picture = await newest((signal) => readAgain(state, original, { ...now, ...changes }, signal), changes);
  showInput((latest) => ({
    ...withReading(latest, { ...picture, original, strokes: state.strokes }),
    ...("chosen" in change && { step: latest.step }), // so that digits can be compared at one step
  }));
}

/** @param {number} chosen One of the picture's several digits. */
export async function chooseDigit(chosen) {
  const isInUse = chosen === chosenIn(store.state.original) && !Object.keys(awaited?.change ?? {}).length;
  if (!isInUse) await reread({ chosen, crop: undefined, mode: "digit" });
}
