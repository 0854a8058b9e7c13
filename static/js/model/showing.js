// From the state to what is on the screen. New settings are never described with old numbers.

import { same } from "../core/arrays.js";
import { sceneOf } from "../core/scenes.js";
import { only, PAGE_FIELDS, PASSING, PLAYER_FIELDS } from "../core/state.js";
import { holds } from "./figures.js";
import { markedBoard, markingOf } from "./marking.js";
import { momentOf, stepOf } from "./stepping.js";

/** @import { State, Target } from "../core/state.js" */
/** @import { Frame, Moment, Scene, Timeline } from "../types.js" */
/** @import { Marking } from "./marking.js" */

/**
 * @typedef {object} Showing
 * @property {State} state While a trace is awaited, this is older than the store's.
 * @property {Scene<State, unknown>} scene
 * @property {Timeline} timeline
 * @property {Moment} at
 * @property {Frame<State>} frame
 * @property {Marking} [marking] While the user's own answer is being checked.
 */

/** @param {State} state */
export const needsOf = (state) => [sceneOf(state), ...(sceneOf(state)?.needs(state) ?? [])];

/**
 * Whether the trace in the store belongs to this state.
 * @param {State} state
 */
export const isLoaded = (state) => state.loaded !== null && same(state.loaded.needs, needsOf(state));

/**
 * The open scene's steps, as far as they are known.
 * @param {State} state
 * @returns {Timeline | undefined}
 */
export function timelineOf(state) {
  const { loaded, held } = state;
  return loaded?.scene === sceneOf(state) ? loaded?.scene.timeline(held ?? state, loaded.trace) : undefined;
}

/**
 * Holds on to the last state that can be shown, and fixes the step once its scene is known.
 * @param {State} changed
 * @param {State} before
 * @returns {State}
 */
export function settled(changed, before) {
  // The board that was pressed may still show filters that are gone.
  const next = { ...changed, filter: Math.min(changed.filter, changed.w.length - 1) };
  // Loading can itself change what a state needs, as by reopening a model. Such a trace fits no state, and is dropped.
  if (!isLoaded(next)) return { ...next, loaded: before.loaded, held: before.held ?? (before.loaded && before) };
  const state = { ...next, held: null, unanswered: false };
  return { ...state, step: stepOf(state, /** @type {Timeline} */ (timelineOf(state))) };
}

/**
 * @param {State} a
 * @param {State} b
 */
export const isSameScene = (a, b) => sceneOf(a) === sceneOf(b) && a.stop === b.stop && a.lesson === b.lesson;

/**
 * Whether the screen still shows a scene that the user has left. Nothing on it may be used.
 * @param {State} state
 */
export const isLeaving = (state) => state.held !== null && !isSameScene(/** @type {State} */ (state.held), state);

/**
 * The old numbers can still be stepped through and picked at.
 * @param {State} state
 * @returns {State}
 */
function stateToShow(state) {
  const held = /** @type {State | null} */ (state.held);
  if (!held) return state;
  const page = { ...held, ...only(state, { ...PAGE_FIELDS, ...PASSING }) };
  if (isLeaving(state)) return { ...page, hover: null };
  const { guess, attempt } = state;
  return { ...page, ...only(state, PLAYER_FIELDS), guess, attempt, step: state.step ?? held.step };
}

/**
 * A scene is never asked about a cell that its board does not have, nor to hide results that nothing asks for.
 * @template {State} S
 * @template T
 * @param {Scene<S, T>} scene
 * @param {S} state
 * @param {T} trace
 */
export function described(scene, state, trace) {
  const timeline = scene.timeline(state, trace);
  const describeAt = (/** @type {Partial<State>} */ change) => {
    const at = momentOf({ ...state, ...change }, timeline);
    return { timeline, at, frame: scene.describe(state, trace, at) };
  };
  const bare = describeAt({ pick: null, hover: null });
  const known = (/** @type {Target | null} */ target) => (target && holds(bare.frame.board, target) ? target : null);
  const [pick, hover] = [known(state.pick), known(state.hover)];
  const shown = pick || hover ? describeAt({ pick, hover }) : bare;
  return state.asking && !shown.frame.question ? describeAt({ pick, hover, asking: false }) : shown;
}

/** @type {WeakMap<State, Showing>} */
const remembered = new WeakMap();

/**
 * @param {State} latest
 * @returns {Showing | undefined} Nothing until the first trace has come.
 */
export function showingOf(latest) {
  if (!latest.loaded) return undefined;
  if (!remembered.has(latest)) {
    const [state, { scene, trace }] = [stateToShow(latest), latest.loaded];
    const { timeline, at, frame } = described(scene, state, trace);
    const marking = at.asking ? undefined : markingOf(state, frame);
    // Old results get no marks while new ones are awaited.
    const board = marking && !latest.held ? markedBoard(state, frame.board, marking) : frame.board;
    remembered.set(latest, { state, scene, timeline, at, frame: { ...frame, board }, marking });
  }
  return remembered.get(latest);
}

/**
 * A step that has nothing to ask must not cost a press to answer.
 * @param {State} state
 */
export const asShown = (state) => (state.asking && !showingOf(state)?.at.asking ? { ...state, asking: false } : state);
