// A student's place in a class, and what each event does to it.

import { same } from "../core/arrays.js";
import { sceneOf } from "../core/scenes.js";
import { LESSON_FIELDS, only, PAGE_FIELDS, PASSING, PLAYER_FIELDS, SCENE_FIELDS } from "../core/state.js";
import { needsOf } from "../model/showing.js";

/** @import { State } from "../core/state.js" */
/** @import { ClassQuestion } from "./questions.js" */

/**
 * A choice's place, or a typed number.
 * @typedef {object} Answer
 * @property {string} question
 * @property {number} value The student's latest.
 * @property {number | null} counted The one that the server has.
 * @property {boolean} isPending
 */

/**
 * @typedef {object} Seat
 * @property {string} code
 * @property {string} who
 * @property {boolean} isFollowing
 * @property {boolean} [isCalledBack] On their own, they have come to the open question's scene.
 * @property {"reconnecting" | "full" | "stuck" | null} trouble When it is stuck, the projector's scene cannot be shown.
 * @property {ClassQuestion | null} question The projector's.
 * @property {ClassQuestion | null} shown The one that came with the scene on this screen.
 * @property {Answer | null} answer
 */

/** Turning the pages of a long sum is only reading. */
const { term: _, ...WATCHED } = { ...SCENE_FIELDS, ...LESSON_FIELDS, view: true, scene: true, attempt: true };
const POINTING = { ...PLAYER_FIELDS, filter: true, away: true };

/**
 * A code as it may be typed or pasted.
 * @param {string} text
 */
export const codeOf = (text) =>
  text
    .normalize("NFKC")
    .replace(/[^\p{L}\p{N}]|ー/gu, "")
    .toUpperCase();

/** @param {ClassQuestion | null} question */
export const isOpen = (question) => question !== null && !question.revealed;

/**
 * Whether the screen shows a question that the class is still answering.
 * @param {Seat | null} seat
 */
export const isAsked = (seat) => Boolean(seat?.isFollowing && isOpen(seat.shown));

/**
 * @param {Seat} seat
 * @param {ClassQuestion | null} question
 */
export const answerTo = ({ answer }, question) => (answer?.question === question?.id ? answer : null);

/**
 * @param {Seat} seat
 * @param {number} value
 * @returns {Partial<Seat>}
 */
export function answered(seat, value) {
  if (!seat.shown) return {};
  const counted = answerTo(seat, seat.shown)?.counted ?? null;
  return { answer: { question: seat.shown.id, value, counted, isPending: true } };
}

/**
 * The server knows best what it has counted: a reply may have been lost, or another tab may have answered. If it has
 * nothing, it has restarted, and must be told again.
 * @param {Seat} seat
 * @param {ClassQuestion | null} question
 * @param {number | null} counted
 * @returns {Partial<Seat>}
 */
export function heard(seat, question, counted) {
  const mine = answerTo(seat, question);
  if (!question) return { question };
  if (counted === null) {
    return { question, answer: mine && isOpen(question) ? { ...mine, counted, isPending: true } : mine };
  }
  const isPending = Boolean(mine?.isPending && mine.value !== counted);
  return {
    question,
    answer: { question: question.id, value: mine && isPending ? mine.value : counted, counted, isPending },
  };
}

/**
 * At the reveal, the page judges the answer that was counted, just as it judges one given alone.
 * @param {Seat} seat
 */
export function judged(seat) {
  const counted = seat.shown?.revealed ? (answerTo(seat, seat.shown)?.counted ?? null) : null;
  return seat.shown?.choices ? { choice: counted, guess: null } : { choice: null, guess: counted };
}

/**
 * @param {State} next
 * @param {State} before
 */
const changedKeys = (next, before) =>
  Object.keys({ ...WATCHED, ...sceneOf(next)?.fields }).filter(
    (key) => !same(Reflect.get(next, key), Reflect.get(before, key)),
  );

/**
 * Whether a state has the question's own numbers, or is the stop that answers it.
 * @param {State} state
 * @param {State} asked
 */
const holdsAnswer = (state, asked) =>
  same(needsOf(state), needsOf(asked)) ||
  (asked.lesson !== null && state.lesson === asked.lesson && state.stop === asked.stop + 1);

/**
 * What a change by the student does. It takes them off on their own, unless it might show the answer to an open
 * question: then it only brings them to that question.
 * @param {State} next
 * @param {State} before
 * @param {State} [asked] The scene of that question.
 * @returns {State}
 */
export function seated(next, before, asked) {
  const { seat } = next;
  if (!seat || seat !== before.seat) return next;
  const changed = changedKeys(next, before);
  if (!changed.length && !next.playing) return next;
  const isTurned = next.lesson === before.lesson && next.stop !== before.stop;
  const isPrying = isAsked(seat) && (isTurned || changed.every((key) => key in POINTING));
  if (isPrying || (asked && holdsAnswer(next, asked))) {
    const back = seat.isFollowing ? seat : { ...seat, isCalledBack: true };
    return { ...before, ...only(next, { ...PAGE_FIELDS, ...PASSING }), seat: back, playing: false, run: null };
  }
  return seat.isFollowing ? { ...next, seat: { ...seat, isFollowing: false } } : next;
}
