// What a lesson says at a stop.

import { fillIn } from "../core/i18n.js";
import { say } from "../core/words.js";
import { neighbourOf } from "./stops.js";

/** @import { State } from "../core/state.js" */
/** @import { Facts, Words } from "../core/words.js" */
/** @import { Beat, Text } from "./stops.js" */

/**
 * @param {Text} text
 * @param {State} state
 * @param {Facts} facts
 */
export const wordsOf = (text, { lang }, facts) => fillIn(typeof text === "string" ? text : text[lang], facts);

/**
 * @param {State} state
 * @param {Beat} beat
 * @param {Facts} facts
 * @returns {Words}
 */
export function lessonCaption(state, beat, facts) {
  if (beat.kind === "end") {
    const next = neighbourOf(state.lesson, 1);
    const onward = next ? say("lesson.onward", { name: say(`lesson.${next}`) }) : say("lesson.last");
    return [say("lesson.end", { name: say(`lesson.${state.lesson}`) }), onward];
  }
  const chosen = state.choice === null ? undefined : beat.choices[state.choice];
  const verdict = chosen?.wrong
    ? [say("lesson.wrong"), wordsOf(chosen.wrong, state, facts)]
    : [chosen && say("lesson.right")];
  return [...verdict, wordsOf(beat.say, state, facts)];
}
