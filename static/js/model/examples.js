// One small scene of each kind of layer. Each is kept as the keys of a link.

import { dataFile } from "../core/api.js";
import { initialValues, LESSON_FIELDS, PICTURE_FIELDS } from "../core/state.js";
import { pairsOf, writeLink } from "./link.js";

/** @import { State } from "../core/state.js" */

/** @returns {Promise<Record<string, string>>} */
export const exampleScenes = () => dataFile("examples.json");

/**
 * The user's picture stays behind the example's numbers, and the page keeps its language and its mode.
 * @param {State} state
 * @param {string} scene
 */
export const exampleLink = (state, scene) =>
  writeLink({ ...state, ...initialValues(LESSON_FIELDS), kept: null }, [
    scene,
    ...pairsOf(PICTURE_FIELDS, state.kept ?? state),
  ]);
