// The question that a class is being asked, or has just been told the answer to.

import { digest } from "../core/digest.js";
import { INITIAL, only, PLAYER_FIELDS } from "../core/state.js";
import { lessons, setupOf, stagedBeat } from "../lessons/stops.js";
import { narratedBeat } from "../lessons/words.js";
import { scenePairs } from "../model/link.js";
import { described } from "../model/showing.js";

/** @import { Showing } from "../model/showing.js" */

/**
 * Its `id` is a digest of what is asked and of the numbers that it is asked about.
 * @typedef {object} ClassQuestion
 * @property {string} id
 * @property {number} choices 0 if the answer is a typed number.
 * @property {boolean} revealed
 */

/**
 * The beat that asks the question of this stop, if the stop is on the screen and has one.
 * @param {Showing} showing
 */
export function askingBeat(showing) {
  const { state } = showing;
  const staged = state.lesson ? stagedBeat(state) : undefined;
  if (staged?.kind === "ask") return narratedBeat(showing);
  return staged?.choices.length ? lessons.get(state.lesson ?? "")?.[state.stop - 2] : undefined;
}

/**
 * Ask mode's question at this step, as it is put before the result shows.
 * @param {Showing} showing
 */
export const stepQuestion = ({ scene, state }) =>
  described(scene, { ...state, asking: true, hover: null }, state.loaded?.trace).frame.question;

/**
 * @param {Showing} showing
 * @returns {ClassQuestion | null}
 */
function lessonQuestion(showing) {
  const [{ state }, beat] = [showing, askingBeat(showing)];
  if (!beat) return null;
  const asked = [state.lesson, beat.number, beat.say, beat.choices, scenePairs(setupOf(beat, state.kept))];
  return { id: digest(JSON.stringify(asked)), choices: beat.choices.length, revealed: stagedBeat(state) !== beat };
}

/**
 * @param {Showing} showing
 * @returns {ClassQuestion | null}
 */
function typedQuestion(showing) {
  const [{ state, at }, question] = [showing, stepQuestion(showing)];
  if (!question) return null;
  const numbers = scenePairs({ ...state, ...only(INITIAL, PLAYER_FIELDS) });
  return { id: digest(JSON.stringify([numbers, at.index, question])), choices: 0, revealed: !at.asking };
}

/**
 * @param {Showing} showing
 * @param {ClassQuestion | null} [before] A link can open a question without Ask mode. Only this tells of its answer.
 * @returns {ClassQuestion | null}
 */
export function classQuestion(showing, before) {
  const { state, at } = showing;
  if (state.rehearsed && !state.lesson) return null; // the lesson editor is only trying a stop out
  if (narratedBeat(showing) || askingBeat(showing)) return lessonQuestion(showing);
  if (state.quiz || (at.asking && !state.lesson)) return typedQuestion(showing);
  const question = before && !before.choices && !at.asking ? typedQuestion(showing) : null;
  return question?.id === before?.id ? question : null;
}
