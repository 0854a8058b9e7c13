// Moving through a lesson.

import { leaveInHistory } from "../core/address.js";
import { isUnreached, Problem } from "../core/problem.js";
import { store } from "../core/store.js";
import { attempt, clearAlert, textOf } from "../ui/alert.js";
import { prefersStillness } from "../ui/dom.js";
import { titleOf } from "./listing.js";
import { isReady, loadLesson } from "./loading.js";
import { lessonLeft, lessons, refusedBeats, speakingBeat, stopBeside, turnedTo } from "./stops.js";

/** @import { Patch, State } from "../core/state.js" */
/** @import { Transport } from "../types.js" */

/** @type {Promise<unknown> | undefined} */
let loading;

export const isLoadingLesson = () => loading !== undefined;

/**
 * While a lesson loads, presses wait their turn.
 * @param {() => unknown} press
 * @returns {unknown}
 */
const inTurn = (press) => (loading ? loading.then(() => inTurn(press)) : press());

/**
 * @param {string} lesson
 * @param {() => void} arrive
 */
function onceLoaded(lesson, arrive) {
  if (isReady(lesson)) arrive();
  else loading = attempt(() => loadLesson(lesson).then(arrive)).finally(() => (loading = undefined));
}

/**
 * @param {string} lesson
 * @param {number} stop
 * @param {boolean} isForward
 * @param {Patch} [more]
 */
const turn = (lesson, stop, isForward, more) =>
  store.set({ ...turnedTo(store.state, lesson, stop, isForward && !prefersStillness()), ...more });

/**
 * @param {1 | -1} by
 * @param {Patch} [more]
 */
function move(by, more) {
  const next = stopBeside(store.state, by);
  if (next?.lesson === store.state.lesson && next.stop !== store.state.stop + by) clearAlert(); // of the stop it skips
  if (next) onceLoaded(next.lesson, () => turn(next.lesson, next.stop, by > 0, more));
}

function next() {
  const { playing, run } = store.state;
  if (playing && run) store.set({ playing: false, run: null, step: run.until });
  else move(1);
}

/**
 * The player's keys, during a lesson.
 * @type {Transport}
 */
export const guide = {
  next: () => inTurn(next),
  back: () => inTurn(() => move(-1)),
  seek: (stop) => inTurn(() => store.state.lesson && turn(store.state.lesson, stop, false)),
  position: ({ lesson, stop }) => ({ at: stop, count: lessons.get(lesson ?? "")?.length ?? stop, unit: "lesson.unit" }),
};

/** @param {number} choice */
export const answer = (choice) => move(1, { choice });

/**
 * Undo and Back both bring back the scene from before it.
 * @param {string} lesson
 */
export function startLesson(lesson, stop = 1) {
  const begin = () => {
    const first = lessons.get(lesson)?.findIndex((beat, place) => place + 1 >= stop && !refusedBeats.has(beat)) ?? 0;
    leaveInHistory();
    store.edit(turnedTo(store.state, lesson, first + 1, !prefersStillness()));
  };
  inTurn(() => onceLoaded(lesson, begin));
}

/**
 * If the server has refused a stop's own scene, this says which stop, and the lesson passes over it from now on.
 * @param {State} state
 * @param {unknown} problem
 */
export function refusedStop(state, problem) {
  const beat = speakingBeat(state);
  if (!state.lesson || !beat || !(problem instanceof Problem)) return undefined;
  if (isUnreached(problem) || problem.code === "upgraded") return undefined;
  for (const other of lessons.get(state.lesson) ?? []) if (other.number === beat.number) refusedBeats.add(other);
  return new Problem("lesson_stop_refused", { stop: beat.number, title: titleOf(state.lesson), why: textOf(problem) });
}

export const leaveLesson = () => inTurn(() => store.edit(lessonLeft(store.state)));
