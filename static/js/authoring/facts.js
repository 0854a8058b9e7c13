// The live numbers of each stop's scene, for its texts in the editor.

import { sceneOf } from "../core/scenes.js";
import { INITIAL } from "../core/state.js";
import { store } from "../core/store.js";
import { beatsOf } from "../lessons/beats.js";
import { NOTHING, textsOf } from "../lessons/draft.js";
import { setupOf } from "../lessons/stops.js";
import { textIn } from "../lessons/text.js";
import { described, isLoaded } from "../model/showing.js";

/** @import { Facts } from "../core/words.js" */
/** @import { Stop } from "../lessons/format.js" */

/**
 * By scene. One that could not be worked out is not asked for again.
 * @type {Map<string, Facts | undefined>}
 */
export const knownFacts = new Map();
let isLearning = false;

/**
 * Stops with the same key have the same scene.
 * @param {Stop} stop
 */
export function sceneKey(stop, atQuestion = false) {
  const { link, sample } = { ...stop, ...(atQuestion && stop.ask) };
  return [link, sample].join();
}

/**
 * @param {Stop} stop
 * @param {boolean} [atQuestion]
 */
export const factsAt = (stop, atQuestion) => knownFacts.get(sceneKey(stop, atQuestion));

/**
 * @param {Stop} stop
 * @param {boolean} atQuestion
 */
export async function factsOf(stop, atQuestion) {
  const beats = await beatsOf({ ...NOTHING, stops: [stop] });
  const state = { ...INITIAL, ...setupOf(beats[!atQuestion && stop.ask ? 1 : 0], null) };
  const scene = sceneOf(state);
  return described(scene, state, await scene.load(state, new AbortController().signal)).frame.facts;
}

/**
 * Works out one more scene whose numbers are quoted but have not been on the page, and draws again. It waits for the
 * page's own trace, since Train follows one run at a time.
 * @param {Stop[]} stops
 */
export async function learnFacts(stops) {
  if (isLearning || !isLoaded(store.state)) return;
  const faces = stops.flatMap((stop) => [false, true].map((atQuestion) => ({ stop, atQuestion })));
  const wanted = faces.find(
    ({ stop, atQuestion }) =>
      !knownFacts.has(sceneKey(stop, atQuestion)) &&
      textsOf(stop, atQuestion).some((text) => /[{｛]/.test(textIn(text, store.state.lang))),
  );
  if (!wanted) return;
  const key = sceneKey(wanted.stop, wanted.atQuestion);
  isLearning = true;
  // Selecting the stop says why it cannot be shown.
  const facts = await factsOf(wanted.stop, wanted.atQuestion).catch(() => undefined);
  isLearning = false;
  knownFacts.set(key, knownFacts.get(key) ?? facts);
  store.set({});
}
