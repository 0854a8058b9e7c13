// Lessons put the real views through a series of scenes. docs/lessons.md has their format.

import { clamp, same } from "../core/arrays.js";
import { sceneOf } from "../core/scenes.js";
import { initialValues, NOTHING_OWN, only, PLAYER_FIELDS, SCENE_FIELDS } from "../core/state.js";
import { say } from "../core/words.js";
import { inputOf, layerFor } from "../model/layer.js";
import { writeLink } from "../model/link.js";
import { ARRIVAL, leaving, valuesLeft } from "../model/navigation.js";
import { forAnotherInput, PICTURE_KEYS } from "../model/picture.js";
import { timelineOf } from "../model/showing.js";
import { stepOf } from "../model/stepping.js";
import { isShared, neighbourOf } from "./listing.js";

/** @import { Kept, Own, Patch, State } from "../core/state.js" */
/** @import { Choice, Staging } from "./format.js" */

/**
 * @typedef {object} Role
 * @property {"tell" | "ask" | "end"} kind
 * @property {number} number Of its stop in the file, from 1.
 * @property {Choice[]} choices Those of its stop's question.
 * @property {State} setup Only the keys that make its scene.
 */

/**
 * One press. A stop with a question takes two, and the end takes one.
 * @typedef {Role & Omit<Staging, "link" | "sample">} Beat
 */

/**
 * The lessons that have been loaded. The state never names one that has not.
 * @type {Map<string, Beat[]>}
 */
export const lessons = new Map();

/**
 * Those whose scenes the server would not work out. A clicker must be able to get past them.
 * @type {WeakSet<Beat>}
 */
export const refusedBeats = new WeakSet();

const RUN_SECONDS = { least: 2, most: 7, aStep: 0.35 };
/** These may change without the stop's words ceasing to be true. */
const FREE_KEYS = ["code", "skip", "phase"];
/** A press on the board, or a drag across it, changes no more than these. */
const POINTING_KEYS = [...Object.keys(PLAYER_FIELDS), "filter"];

/** @param {State} state */
export const beatOf = ({ lesson, stop }) => lessons.get(lesson ?? "")?.[stop - 1];

/**
 * Whether the player's keys move through a lesson.
 * @param {State} state
 */
export const isGuided = (state) => state.lesson !== null && !state.away;

/**
 * @param {Beat} beat
 * @param {Own | null} kept
 * @returns {State}
 */
export function setupOf({ setup, own }, kept) {
  const scene = { ...setup, original: null, strokes: null, ...(own && only(kept ?? NOTHING_OWN, PICTURE_KEYS)) };
  return { ...scene, ...only(layerFor(scene, inputOf(scene)), SCENE_FIELDS) };
}

/**
 * @param {State} state
 * @param {string} lesson
 * @param {number} wanted
 * @param {boolean} runs Play the stop's run, if it has one.
 * @returns {Patch}
 */
export function turnedTo(state, lesson, wanted, runs = false) {
  const beats = lessons.get(lesson) ?? [];
  const stop = clamp(wanted, 1, beats.length);
  const kept = state.kept ?? { ...only(state, NOTHING_OWN), left: leaving(state) };
  const setup = setupOf(beats[stop - 1], kept);
  const left = forAnotherInput(kept.left ?? state.left);
  const turned = {
    ...ARRIVAL,
    ...setup,
    lesson,
    stop,
    kept,
    left,
    away: false,
    choice: null,
    run: null,
  };
  const { from } = beats[stop - 1];
  const until = setup.step ?? 0;
  if (!runs || from === undefined || from >= until) return turned;
  const seconds = clamp((until - from) * RUN_SECONDS.aStep, RUN_SECONDS.least, RUN_SECONDS.most);
  return { ...turned, step: from, playing: true, run: { until, seconds } };
}

/**
 * Past either end of a lesson lies its neighbour, so that two keys carry a whole lecture.
 * @param {Pick<State, "lesson" | "stop">} state
 * @param {1 | -1} by
 * @returns {{ lesson: string, stop: number } | undefined}
 */
export function stopBeside({ lesson, stop }, by) {
  if (!lesson) return undefined;
  const beat = lessons.get(lesson)?.[stop + by - 1];
  if (beat) return refusedBeats.has(beat) ? stopBeside({ lesson, stop: stop + by }, by) : { lesson, stop: stop + by };
  const neighbour = neighbourOf(lesson, by);
  return neighbour ? { lesson: neighbour, stop: by > 0 ? 1 : Infinity } : undefined;
}

/**
 * The keys in which the scene differs from its stop's.
 * @param {State} state
 * @param {Beat} beat
 */
export function changedKeys(state, beat) {
  const setup = setupOf(beat, state.kept);
  const keys = ["view", "scene", ...Object.keys({ ...SCENE_FIELDS, ...sceneOf(setup).fields })];
  const timeline = setup.step === state.step ? undefined : timelineOf(state);
  // A link may name a step that its scene does not reach.
  const isNearest = timeline && stepOf({ ...state, step: setup.step }, timeline) === state.step;
  const stepIsFree = setup.step === null || isNearest || (state.playing && state.run !== null);
  const isEqual = (/** @type {unknown} */ a, /** @type {unknown} */ b) =>
    same(a, b) || JSON.stringify(a) === JSON.stringify(b);
  return keys.filter(
    (key) => !(key === "step" && stepIsFree) && !isEqual(Reflect.get(setup, key), Reflect.get(state, key)),
  );
}

/**
 * @param {State} state
 * @param {string[]} keys The only ones that may have changed.
 */
function beatDespite(state, keys) {
  const rehearsed = (!state.lesson && state.rehearsed) || undefined;
  const beat = isGuided(state) ? beatOf(state) : rehearsed;
  return beat && changedKeys(state, beat).every((key) => keys.includes(key)) ? beat : undefined;
}

/**
 * The stop, for as long as its words are true of the scene.
 * @param {State} state
 */
export const speakingBeat = (state) => beatDespite(state, FREE_KEYS);

/**
 * The stop, for as long as it chooses the parts. Pointing at them must not move them.
 * @param {State} state
 */
export const stagedBeat = (state) => beatDespite(state, POINTING_KEYS);

/**
 * Whether the scene is just as its stop sets it up, for anyone who follows a link. Others do not have a lesson that the
 * user opened from a file, so its links always hold the scene.
 * @param {State} state
 */
export const isUntouched = (state) => isShared(state.lesson) && beatDespite(state, []) !== undefined;

/**
 * The link to what is on the screen. A stop that is untouched needs no scene in it, and one that is running opens at
 * its end.
 * @param {State} state
 */
export function linkOf(state) {
  if (isUntouched(state)) return writeLink(state, []);
  return writeLink(state.playing && state.run && speakingBeat(state) ? { ...state, step: state.run.until } : state);
}

/**
 * What Esc leaves picked.
 * @param {State} state
 */
export function restingPick(state) {
  const pick = beatOf(state)?.setup.pick ?? null;
  return speakingBeat({ ...state, pick }) ? pick : null;
}

/**
 * Whether some values hold a picture, a layer or numbers for the open scene that are not the usual ones.
 * @param {Own} values
 * @param {State} state
 */
export function holdsWork(values, state) {
  const usual = { ...NOTHING_OWN, ...initialValues(sceneOf(state).fields) };
  return Object.entries(usual).some(([key, value]) => !same(Reflect.get(values, key), value));
}

/**
 * Whatever the user had brought comes back. If they had brought nothing, the lesson's scene stays to be played with.
 * @param {State} state
 * @returns {Patch}
 */
export function lessonLeft(state) {
  const { left = state.left, ...own } = state.kept ?? /** @type {Kept} */ (NOTHING_OWN);
  const outside = { lesson: null, stop: 1, away: false, asking: false, kept: null, choice: null, playing: false, left };
  const theirs = { ...own, ...valuesLeft(sceneOf(state), left) };
  if (!holdsWork(theirs, state)) return outside;
  return { ...outside, ...theirs, step: null, code: false, notice: say("notice.yoursIsBack") };
}
