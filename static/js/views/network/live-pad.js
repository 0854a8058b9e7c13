// A pad that the network follows while the pen is still moving. Where nothing is drawn, it shows the present picture.

import { matrix } from "../../core/arrays.js";
import { hasCode } from "../../core/problem.js";
import { store } from "../../core/store.js";
import { say } from "../../core/words.js";
import { detailOf, LARGE_DIGIT, withPicture } from "../../model/picture.js";
import { isLoaded } from "../../model/showing.js";
import { clearAlert, report, whileBusy } from "../../ui/alert.js";
import { live } from "../../ui/controls/controls.js";
import { div, el, setAttribute } from "../../ui/dom.js";
import { drawnPicture, fileOfStrokes, Pad, urlOfStrokes } from "../../ui/picture/pad.js";
import { sourceUrl } from "../../ui/picture/picture-url.js";
import { FIRST_READING, readNew, showInput } from "../../ui/picture/upload.js";
import { askNetwork, naming, ownIn } from "./asking.js";
import { placeIn, wantedOf } from "./reading.js";

/** @import { State, Strokes } from "../../core/state.js" */
/** @import { NewPicture } from "../../model/picture.js" */
/** @import { ModelState } from "./asking.js" */

let isReading = false;
/**
 * After a failure, only Retry, more ink or an answer to something else asks again.
 * @type {Pick<State, "strokes" | "loaded"> | undefined}
 */
let failed;

/**
 * @param {Strokes} strokes None, or too little to call ink.
 * @returns {NewPicture}
 */
function blankPicture(strokes) {
  const { size, top, mode } = FIRST_READING;
  const [picture, digit] = [size, LARGE_DIGIT.most].map((side) => [matrix(side, side, () => 0)]);
  return { picture, top, mode, digit, strokes, original: { copy: urlOfStrokes(strokes), strokes } };
}

/**
 * The user stays at their layer, and hears nothing of filters that this view does not show.
 * @param {State} state
 * @param {NewPicture} picture
 */
const withDrawing = (state, picture) => ({ ...withPicture(state, picture), step: state.step, notice: null });

export const clearPad = () => showInput((state) => withDrawing(state, blankPicture([])));

/**
 * Whether the pad still holds these strokes, perhaps with more. A stroke keeps its first point as it grows.
 * @param {Strokes} sent
 */
const isStillDrawn = (sent) => sent.every(([start], stroke) => store.state.strokes?.[stroke]?.[0] === start);

/**
 * The network's layers come with the picture, so that a prediction takes one round trip.
 * @param {Strokes} sent
 */
async function pictureOf(sent) {
  const own = ownIn(/** @type {ModelState} */ (store.state));
  const wanted = await wantedOf(own, placeIn(store.state));
  const asking = JSON.stringify({ ...wanted, ...naming(own) });
  const reply = await readNew(fileOfStrokes(sent), undefined, { network: 1, asking });
  if (reply.digit && reply.reading) askNetwork(own, "network", { x: reply.digit, ...wanted }, undefined, reply.reading);
  return drawnPicture(sent, reply);
}

/** @param {Strokes} sent */
async function read(sent) {
  const picture = await pictureOf(sent).catch((problem) => {
    if (!hasCode(problem, "blank_picture")) throw problem;
    return blankPicture(sent);
  });
  if (failed) clearAlert();
  failed = undefined;
  if (isStillDrawn(sent)) store.set(withDrawing(store.state, { ...picture, strokes: store.state.strokes }));
}

/** @param {unknown} problem */
function giveUp(problem) {
  failed = { strokes: store.state.strokes, loaded: store.state.loaded };
  store.set({ notice: say("notice.unanswered") });
  report(problem, () => {
    failed = undefined;
    follow();
  });
}

/**
 * Sends the newest ink once the last has been read and shown. Cancelling instead would starve a pen that never rests.
 */
async function follow() {
  const { strokes, original, loaded } = store.state;
  const hasFailed = failed?.strokes === strokes && failed.loaded === loaded;
  if (!strokes || strokes === original?.strokes || isReading || hasFailed || !isLoaded(store.state)) return;
  isReading = true;
  await whileBusy(async () => {
    await read(strokes).catch(giveUp);
    isReading = false;
    follow();
  });
}

// Undo and Redo bring unread strokes too, and the last ink is read even if the user has moved on.
store.subscribe(follow);

/**
 * Each stroke is one Undo. The first takes the place of another picture, so Back returns too.
 * @param {Strokes} strokes
 * @param {boolean} isNewStroke
 */
function take(strokes, isNewStroke) {
  if (!isNewStroke) store.set({ strokes });
  else if (store.state.strokes) store.edit({ strokes, playing: false });
  else showInput(() => ({ strokes, playing: false }));
}

export function livePad() {
  const [pad, picture] = [new Pad(take), el("img", { alt: "" })];
  return live(div("live-pad", pad.element, picture), (state) => {
    pad.show(state.strokes ?? []);
    setAttribute(picture, "hidden", state.strokes !== null);
    if (!state.strokes) setAttribute(picture, "src", state.original?.copy ?? sourceUrl(detailOf(state)));
  });
}
