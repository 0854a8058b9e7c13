// Going to another scene, and finding it as it was left.

import { same } from "../core/arrays.js";
import { sceneNames, sceneOf } from "../core/scenes.js";
import { INITIAL } from "../core/state.js";
import { inputOf } from "./layer.js";

/** @import { Patch, State } from "../core/state.js" */

/** What belongs to one scene, and is dropped on the way to another. */
export const ARRIVAL = {
  unfolded: false,
  phase: 0,
  term: null,
  pick: null,
  hover: null,
  guess: null,
  attempt: null,
  notice: null,
  playing: false,
};

/**
 * A scene for each view, a step for each scene, and a value for each field.
 * @param {State} state
 */
export function leaving(state) {
  const [left, scene] = [new Map(state.left), sceneOf(state)];
  if (!scene) return left;
  left.set(state.view, state.scene).set(scene, state.step);
  for (const [key, field] of Object.entries(scene.fields)) left.set(field, Reflect.get(state, key));
  return left;
}

/**
 * A scene's own keys, as the user left them.
 * @param {ReturnType<typeof sceneOf>} scene
 * @param {State["left"]} left
 */
export const valuesLeft = ({ fields }, left) =>
  Object.fromEntries(Object.entries(fields).map(([key, field]) => [key, left.get(field) ?? field.initial]));

/**
 * The view's first scene that shows the user's input.
 * @param {string} view
 */
export const inputScene = (view) => sceneNames(view).find((scene) => !sceneOf({ view, scene }).example);

/**
 * An input that the user chose follows them from view to view.
 * @param {State} state
 * @param {string} view
 */
function sceneToOpen(state, view) {
  const hasOwnInput = !same(inputOf(state), INITIAL.picture);
  return String(state.left.get(view) ?? ((hasOwnInput && inputScene(view)) || sceneNames(view)[0]));
}

/**
 * @param {State} state
 * @param {string} view It must be loaded.
 * @returns {Patch}
 */
export function goneTo(state, view, scene = sceneToOpen(state, view)) {
  const [next, left] = [sceneOf({ view, scene }), leaving(state)];
  if (next === sceneOf(state)) return {};
  const step = /** @type {number | undefined} */ (left.get(next)) ?? null;
  return { ...valuesLeft(next, left), ...ARRIVAL, asking: state.quiz, step, view, scene, left };
}

/**
 * Another input, in a scene that shows it.
 * @param {State} state
 * @param {(state: State) => Patch} change
 * @returns {Patch}
 */
export function bringing(state, change) {
  const scene = sceneOf(state).example && inputScene(state.view);
  const arrival = scene ? goneTo(state, state.view, scene) : {};
  return { ...arrival, ...change({ ...state, ...arrival }) };
}
