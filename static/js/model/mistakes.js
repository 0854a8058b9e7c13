// What to ask the server about a wrong answer, and how to put its reply.

import { say } from "../core/words.js";
import { isRight, marginOf } from "./quiz.js";

/** @import { Mistakes, MistakesRequest } from "../core/wire.js" */
/** @import { Words } from "../core/words.js" */
/** @import { Showing } from "./showing.js" */

/**
 * A checked answer, or else a guess in Ask mode. Nothing, unless it is wrong.
 * @param {Showing} showing
 * @returns {Omit<MistakesRequest, "layer" | "right"> | undefined}
 */
export function wrongAnswer({ state: { guess }, at, frame: { output, question }, marking }) {
  if (marking) {
    const { shape, values, margins, map } = marking.attempt;
    return marking.marks?.every(({ isWrong }) => !isWrong) ? undefined : { shape, values, margins, map };
  }
  if (guess === null || at.asking || !question || !output?.current || isRight(guess, question.answer)) return undefined;
  const [map, cell] = output.current;
  return { shape: [], values: [guess], margins: [marginOf(guess, question.answer)], map, cell };
}

/**
 * Then the chosen filter has no bearing on the mistakes, and a saved page needs one reply for all filters.
 * @param {Showing["frame"]} frame
 */
export function hasAllMaps({ layer, output }) {
  const asked = layer?.();
  return asked?.route === "conv" && asked.request.w.length === output?.maps.length;
}

/**
 * @param {Showing} showing
 * @returns {MistakesRequest | undefined}
 */
export function mistakesRequest(showing) {
  const [answer, { layer, output }] = [wrongAnswer(showing), showing.frame];
  if (!answer || !layer || !output) return undefined;
  return { ...answer, layer: { ...layer(), ...(hasAllMaps(showing.frame) && { filter: 0 }) }, right: output.maps };
}

/**
 * @param {Mistakes | undefined} found
 * @param {"check" | "guess"} about
 * @returns {Words}
 */
export function diagnosisOf(found, about) {
  const names = found?.numbers.length ? found.numbers : (found?.shape ?? []);
  if (!names.length) return [];
  const mistakes = names
    .map((name) => say(`mistake.${name}`))
    .reduce((first, second) => say("mistake.or", { first, second }));
  if (!found?.numbers.length) return say("check.shapeExplained", { mistakes });
  return say(names.length > 1 ? `${about}.several` : `${about}.explained`, { mistakes });
}
