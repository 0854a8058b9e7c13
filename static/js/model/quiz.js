// Ask mode: the question, and then what to say about the user's guess.

import { isExact } from "../core/numbers.js";
import { say } from "../core/words.js";
import { remarkOn } from "./marking.js";

/** @import { Words } from "../core/words.js" */
/** @import { Showing } from "./showing.js" */

/**
 * An answer that cannot be written in full is right to as many decimals as were typed.
 * @param {number} guess
 * @param {number} answer
 */
export function marginOf(guess, answer) {
  const decimals = isExact(answer) ? 6 : String(guess).split(".")[1]?.length || 2;
  return 0.5 / 10 ** decimals;
}

/**
 * @param {number} guess
 * @param {number} answer
 */
export const isRight = (guess, answer) => Math.abs(guess - answer) <= marginOf(guess, answer);

/** @param {Showing} showing */
export function guessVerdict({ state: { guess }, at, frame: { question }, marking }) {
  if (!question || at.asking || marking || guess === null) return undefined;
  return isRight(guess, question.answer) ? "right" : "wrong";
}

/**
 * @param {Showing} showing
 * @param {Words} diagnosis The usual mistakes that give a wrong guess.
 * @returns {Words}
 */
export function sceneCaption({ state, at, frame: { caption, question }, marking }, diagnosis = []) {
  const { guess } = state;
  if (question && at.asking) return question.ask;
  if (marking) return [remarkOn(state, marking), caption].flat();
  if (!question || guess === null) return caption;
  const { answer } = question;
  return [say(isRight(guess, answer) ? "quiz.right" : "quiz.wrong", { guess, answer }), diagnosis, caption].flat();
}
