// What a lesson says at a stop.

import { say } from "../core/words.js";
import { showingOf } from "../model/showing.js";
import { neighbourOf, titleOf } from "./listing.js";
import { speakingBeat } from "./stops.js";
import { plainText, richText, textIn, verbatim } from "./text.js";

/** @import { State } from "../core/state.js" */
/** @import { Facts, Words } from "../core/words.js" */
/** @import { Showing } from "../model/showing.js" */
/** @import { Choice } from "./format.js" */
/** @import { Beat } from "./stops.js" */
/** @import { Text } from "./text.js" */

/**
 * @param {Text} text
 * @param {State} state
 * @param {Facts} facts
 */
export const wordsOf = (text, { lang }, facts) => plainText(textIn(text, lang), facts);

/**
 * The same with emphasis, for `setRichText`.
 * @param {Text} text
 * @param {State} state
 * @param {Facts} facts
 */
export const captionOf = (text, { lang }, facts) => richText(textIn(text, lang), facts);

/**
 * The stop whose words are the caption. What a scene says of a pick may be about parts that the stop leaves out, so the
 * stop speaks on, unless the pick has changed its facts.
 * @param {Showing} showing
 */
export function narratedBeat({ state, frame }) {
  const unpicked = { ...state, pick: null };
  const beat = speakingBeat(unpicked);
  if (!state.pick || !beat?.show) return speakingBeat(state);
  return JSON.stringify(frame.facts) === JSON.stringify(showingOf(unpicked)?.frame.facts) ? beat : undefined;
}

/**
 * @param {State} state
 * @param {Beat} beat
 * @returns {Choice | undefined}
 */
const chosenAt = ({ choice }, { choices }) => (choice === null ? undefined : choices[choice]);

/**
 * @param {State} state
 * @param {Beat} beat
 */
export function lessonVerdict(state, beat) {
  const chosen = chosenAt(state, beat);
  return chosen && (chosen.wrong ? "wrong" : "right");
}

/**
 * A Japanese page puts no space between sentences, but a reason may be in English, or lack its full stop.
 * @param {string} sentence
 * @param {State} state
 */
const spaced = (sentence, { lang }) => (lang === "ja" && !/[。！？]$/.test(sentence) ? `${sentence} ` : sentence);

/**
 * @param {State} state
 * @param {Beat} beat
 * @param {Facts} facts
 * @returns {Words}
 */
export function lessonCaption(state, beat, facts) {
  if (beat.kind === "end") {
    const named = (/** @type {string} */ lesson) => ({ name: verbatim(titleOf(lesson, state.lang)) });
    const next = neighbourOf(state.lesson, 1);
    const last = neighbourOf(state.lesson, -1) ? say("lesson.last") : say("lesson.alone");
    const onward = next ? say("lesson.onward", named(next)) : last;
    return [say("lesson.end", named(state.lesson ?? "")), onward];
  }
  const chosen = chosenAt(state, beat);
  const verdict = chosen?.wrong
    ? [say("lesson.wrong"), spaced(captionOf(chosen.wrong, state, facts), state)]
    : [chosen && say("lesson.right")];
  return [...verdict, captionOf(beat.say, state, facts)];
}
