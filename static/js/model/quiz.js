// Ask mode: the question, and then what to say about the user's guess.

import { isExact } from "../core/numbers.js";
import { say } from "../core/words.js";

/** @import { Words } from "../core/words.js" */
/** @import { Showing } from "./showing.js" */

/**
 * An answer that cannot be written in full is right to as many decimals as were typed.
 * @param {number} guess
 * @param {number} answer
 */
export function isRight(guess, answer) {
  const decimals = isExact(answer) ? 6 : String(guess).split(".")[1]?.length || 2;
  return Math.abs(guess - answer) <= 0.5 / 10 ** decimals;
}

/**
 * @param {Showing} showing
 * @returns {Words}
 */
export function sceneCaption({ state: { guess }, at, frame: { caption, question } }) {
  if (question && at.asking) return question.ask;
  if (!question || guess === null) return caption;
  const { answer } = question;
  return [say(isRight(guess, answer) ? "quiz.right" : "quiz.wrong", { guess, answer }), caption].flat();
}
