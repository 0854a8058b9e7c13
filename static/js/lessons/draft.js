// A lesson that is being written. It is a lesson's file, except that any text may still be blank.

import { clamp } from "../core/arrays.js";
import { FORMAT } from "./format.js";
import { plainText, textIn } from "./text.js";

/** @import { Facts } from "../core/words.js" */
/** @import { Choice, LessonFile, Question, Stop } from "./format.js" */
/** @import { Text } from "./text.js" */

/**
 * @typedef {object} Draft
 * @property {string} id Its name in the browser's storage.
 * @property {LessonFile} file
 * @property {number} at The selected stop, from 0.
 */

/** @typedef {Choice & { aside?: Text }} DraftChoice The right choice keeps `aside` what it said while it was wrong. */

/** Stands for a blank text in a file, so that an unfinished lesson can be saved, run and taken up again. */
const BLANK = "…";

/** @type {LessonFile} */
export const NOTHING = { format: FORMAT, title: "", stops: [] };

/** @type {Question} */
export const NEW_QUESTION = { say: "", choices: [{ text: "" }, { text: "", wrong: "" }] };

/** @param {LessonFile} file */
export const isEmpty = ({ title, about, stops }) => !title && !about && !stops.length;

/**
 * @param {Draft} draft
 * @returns {Stop | undefined}
 */
export const selected = ({ file, at }) => file.stops[at];

/**
 * @param {Draft} draft
 * @param {Stop[]} stops
 * @returns {Draft}
 */
export const withStops = (draft, stops, at = draft.at) => ({
  ...draft,
  file: { ...draft.file, stops },
  at: clamp(at, 0, stops.length - 1),
});

/**
 * Puts a stop after the selected one, and selects it.
 * @param {Draft} draft
 * @param {Stop} stop
 */
export const added = (draft, stop) => withStops(draft, draft.file.stops.toSpliced(draft.at + 1, 0, stop), draft.at + 1);

/** @param {Draft} draft */
export const duplicated = (draft) => added(draft, draft.file.stops[draft.at]);

/** @param {Draft} draft */
export const removed = (draft) => withStops(draft, draft.file.stops.toSpliced(draft.at, 1));

/**
 * @param {Draft} draft
 * @param {number} to
 */
export function moved(draft, to) {
  const { stops } = draft.file;
  const place = clamp(to, 0, stops.length - 1);
  return withStops(draft, stops.toSpliced(draft.at, 1).toSpliced(place, 0, stops[draft.at]), place);
}

/**
 * Changes some keys of the selected stop. The others stay, whether or not the editor knows them.
 * @param {Draft} draft
 * @param {Partial<Stop>} keys
 */
export const amended = (draft, keys) =>
  withStops(draft, draft.file.stops.with(draft.at, { ...draft.file.stops[draft.at], ...keys }));

/**
 * @param {Question} question
 * @param {number} right
 * @returns {Question}
 */
export function withRight(question, right) {
  const marked = (/** @type {DraftChoice} */ { aside, wrong = aside ?? "", ...rest }, /** @type {number} */ place) =>
    place === right ? { ...rest, aside: wrong } : { ...rest, wrong };
  return { ...question, choices: question.choices.map(marked) };
}

/**
 * One choice is always the right one.
 * @param {Question} question
 * @param {number} place
 */
export function withoutChoice(question, place) {
  const rest = { ...question, choices: question.choices.toSpliced(place, 1) };
  return question.choices[place].wrong === undefined ? withRight(rest, 0) : rest;
}

/**
 * @param {Stop} stop
 * @param {(text: Text) => Text} change
 * @returns {Stop}
 */
function withTexts({ ask, ...stop }, change) {
  const choice = (/** @type {DraftChoice} */ { aside: _, ...rest }) => ({
    ...rest,
    text: change(rest.text),
    ...(rest.wrong !== undefined && { wrong: change(rest.wrong) }),
  });
  const question = ask && { ...ask, say: change(ask.say), choices: ask.choices.map(choice) };
  return { ...stop, say: change(stop.say), ...(question && { ask: question }) };
}

/** @param {Text} text */
const isBlank = (text) => typeof text === "string" && !text.trim();

/** @param {Stop} stop */
export const finishedStop = (stop) => withTexts(stop, (text) => (isBlank(text) ? BLANK : text));

/**
 * The draft as the loader takes it.
 * @param {LessonFile} file
 * @param {string} untitled
 * @returns {LessonFile}
 */
export function finished({ format: _, title, about, stops, ...rest }, untitled) {
  const head = {
    format: FORMAT,
    title: isBlank(title) ? untitled : title,
    about: isBlank(about ?? "") ? undefined : about,
  };
  return JSON.parse(JSON.stringify({ ...head, ...rest, stops: stops.map(finishedStop) }));
}

/**
 * @param {LessonFile} file
 * @returns {LessonFile}
 */
export const reopened = (file) => ({
  ...file,
  stops: file.stops.map((stop) => withTexts(stop, (text) => (text === BLANK ? "" : text))),
});

/**
 * The `{names}` in a text that its scene has no number for.
 * @param {string} text
 * @param {Facts | undefined} facts Nothing is unknown until the scene has been seen.
 */
export function unknownNames(text, facts) {
  const gaps = [...new Set(text.match(/(?<!\\)[{｛]\s*\p{L}[\p{L}\p{N}_]*\s*[}｝]/gu))];
  return gaps.filter((gap) => facts && !Object.keys(facts).some((name) => gap === `{${name}}`));
}

/**
 * What is still to be written at a stop, as the last word of a catalogue key.
 * @param {Stop} stop
 * @param {string} lang
 * @param {Facts} [facts] Of its question's scene, in which two names may have the same value.
 */
export function missingFrom({ say, ask }, lang, facts) {
  const choices = ask?.choices.map(({ text }) => plainText(textIn(text, lang), facts ?? {}).trim()) ?? [];
  const lacks = {
    caption: isBlank(say),
    question: ask && isBlank(ask.say),
    choice: ask?.choices.some(({ text }) => isBlank(text)),
    reason: ask?.choices.some(({ wrong }) => wrong !== undefined && isBlank(wrong)),
    difference: new Set(choices.filter(Boolean)).size < choices.filter(Boolean).length,
  };
  return Object.entries(lacks).flatMap(([name, isLacking]) => (isLacking ? [name] : []));
}

/**
 * What a stop says before its question is answered, and after.
 * @param {Stop} stop
 * @param {boolean} isAsking
 */
export function textsOf({ say, ask }, isAsking) {
  const choices = ask?.choices ?? [];
  return isAsking
    ? [ask?.say ?? "", ...choices.map(({ text }) => text)]
    : [say, ...choices.map(({ wrong }) => wrong ?? "")];
}

/**
 * The press at which each stop begins, from 1. A question takes a press of its own.
 * @param {LessonFile} file
 */
export const firstBeats = ({ stops }) =>
  stops.map((_, place) => place + 1 + stops.slice(0, place).filter(({ ask }) => ask).length);
