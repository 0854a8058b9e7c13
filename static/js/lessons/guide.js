// Moving through a lesson.

import { leaveInHistory } from "../core/address.js";
import { store } from "../core/store.js";
import { attempt } from "../ui/alert.js";
import { prefersStillness } from "../ui/dom.js";
import { loadLesson } from "./loading.js";
import { lessonLeft, lessons, stopBeside, turnedTo } from "./stops.js";

/** @import { Patch } from "../core/state.js" */
/** @import { Transport } from "../types.js" */

/**
 * While the next lesson loads, presses wait their turn.
 * @type {Promise<unknown> | undefined}
 */
let loading;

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
 * @returns {unknown}
 */
function move(by, more) {
  if (loading) return loading.then(() => move(by, more));
  const next = stopBeside(store.state, by);
  if (!next) return undefined;
  if (lessons.has(next.lesson)) return turn(next.lesson, next.stop, by > 0, more);
  loading = attempt(async () => {
    await loadLesson(next.lesson);
    turn(next.lesson, next.stop, by > 0);
  }).finally(() => (loading = undefined));
  return loading;
}

/**
 * The player's keys, during a lesson.
 * @type {Transport}
 */
export const guide = {
  next() {
    const { playing, run } = store.state;
    if (playing && run) store.set({ playing: false, run: null, step: run.until });
    else move(1);
  },
  back: () => move(-1),
  seek: (stop) => turn(store.state.lesson ?? "", stop, false),
  position: ({ lesson, stop }) => ({ at: stop, count: lessons.get(lesson ?? "")?.length ?? stop, unit: "lesson.unit" }),
};

/** @param {number} choice */
export const answer = (choice) => move(1, { choice });

/**
 * Undo and Back both bring back the scene from before it.
 * @param {string} lesson
 */
export const startLesson = (lesson) =>
  attempt(async () => {
    await loadLesson(lesson);
    leaveInHistory();
    store.edit(turnedTo(store.state, lesson, 1, !prefersStillness()));
  });

export const leaveLesson = () => store.edit(lessonLeft(store.state));
