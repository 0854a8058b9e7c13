// Puts the selected stop on the live page, as the class will see it, while the player's keys still step the scene.

import { store } from "../core/store.js";
import { beatsOf } from "../lessons/beats.js";
import { finishedStop, NOTHING, selected } from "../lessons/draft.js";
import { changedKeys, lessonLeft, setupOf } from "../lessons/stops.js";
import { ARRIVAL, leaving } from "../model/navigation.js";
import { forAnotherInput } from "../model/picture.js";
import { showingOf, timelineOf } from "../model/showing.js";
import { stepOf } from "../model/stepping.js";
import { report, whileBusy } from "../ui/alert.js";
import { knownFacts, learnFacts, sceneKey } from "./facts.js";
import { WHOLE_SCENE } from "./staging.js";
import { writer } from "./writer.js";

/** @import { Patch, State } from "../core/state.js" */
/** @import { Stop } from "../lessons/format.js" */
/** @import { Beat } from "../lessons/stops.js" */

/**
 * Which side of the stop is on the page.
 * @typedef {object} Face
 * @property {boolean} [isAsking] Its question.
 * @property {number} [choice] What it says to that answer.
 * @property {"show" | "spot"} [picking] Its parts, to be chosen from.
 */

/** @type {{ face: Face, beat?: Beat, scene?: string }} */
export const rehearsal = { face: {} };

let latest = 0;
/** A stop has been selected, and its scene is still to be put on the page. */
let isArriving = false;

/**
 * @param {State} state
 * @param {Beat} beat
 */
function isAt(state, beat) {
  const timeline = timelineOf(state);
  const hasStepped =
    beat.setup.step === null && timeline && state.step !== null && state.step !== stepOf(beat.setup, timeline);
  return !state.lesson && !hasStepped && !changedKeys(state, beat).length;
}

/** Whether the page shows another scene than the selected stop's. */
export const hasChanged = () => !isArriving && rehearsal.beat !== undefined && !isAt(store.state, rehearsal.beat);

export function noteFacts() {
  const { beat, scene } = rehearsal;
  const facts = beat && !store.state.held && isAt(store.state, beat) && showingOf(store.state)?.frame.facts;
  if (facts && scene) knownFacts.set(scene, facts);
  if (!isArriving && !store.state.lesson) learnFacts(writer.draft.file.stops);
}

/**
 * @param {State} state
 * @param {Beat} beat
 * @returns {Patch}
 */
function arrival(state, beat) {
  const left = forAnotherInput(state.kept?.left ?? leaving(state));
  return {
    ...(state.lesson && lessonLeft(state)),
    ...ARRIVAL,
    ...setupOf(beat, null),
    left,
    away: false,
    run: null,
  };
}

/**
 * @param {Stop} stop
 * @param {Face} face
 */
async function beatFor(stop, { isAsking, picking }) {
  const staged = { ...finishedStop(stop), ...(picking === "show" && WHOLE_SCENE) };
  const beats = await beatsOf({ ...NOTHING, stops: [staged] });
  return beats.find(({ kind }) => kind === (isAsking && stop.ask ? "ask" : "tell"));
}

/**
 * Draws the selected stop again. A scene that the user has changed stays, unless the stop `arrives`.
 * @param {Face} [face]
 */
export function rehearse(face = rehearsal.face, arrives = false) {
  const [turn, stop] = [++latest, selected(writer.draft)];
  rehearsal.face = face;
  isArriving ||= arrives;
  const draw = async () => {
    const beat = stop && (await beatFor(stop, face));
    if (turn !== latest) return;
    const { state } = store;
    const wasAtStop = rehearsal.beat !== undefined && isAt(state, rehearsal.beat);
    const moves = beat && (isArriving || wasAtStop) && !isAt(state, beat);
    Object.assign(rehearsal, { beat, scene: stop && sceneKey(stop, face.isAsking) });
    isArriving = false;
    const patch = { ...(moves && arrival(state, beat)), rehearsed: beat ?? null, choice: face.choice ?? null };
    // The scene's Undo brings back what the user had set up, or their photo, but does not walk through the stops.
    if (moves && (!wasAtStop || state.original)) store.edit(patch);
    else store.set(patch);
  };
  whileBusy(draw).catch((problem) => {
    endRehearsal();
    report(problem, () => rehearse(face, arrives));
  });
}

export function endRehearsal() {
  latest++;
  isArriving = false;
  const asking = store.state.asking && !rehearsal.face.isAsking;
  Object.assign(rehearsal, { face: {}, beat: undefined });
  store.set({ rehearsed: null, choice: null, asking });
}
