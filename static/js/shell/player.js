// The one player. It moves through the scene's steps, or hands its keys to a lesson.

import { clamp } from "../core/arrays.js";
import { store } from "../core/store.js";
import { guide, isLoadingLesson } from "../lessons/guide.js";
import { isGuided } from "../lessons/stops.js";
import { asShown, isLoaded, timelineOf } from "../model/showing.js";
import { backward, forward, hasFinished, phasesOf, quizToggled, sought, stepOf, toStep } from "../model/stepping.js";

/** @import { Patch, State } from "../core/state.js" */
/** @import { Timeline, Transport } from "../types.js" */

const STEPS_A_SECOND = 1.5;
/** The speed that finishes any scene in a few seconds. */
export const WHOLE_RUN = 0;
const WHOLE_RUN_SECONDS = 4;
const LONGEST_FRAME_MS = 100;

/** @param {(state: State, timeline: Timeline) => Patch} change */
function press(change) {
  const timeline = timelineOf(store.state);
  if (timeline) store.set({ playing: false, ...change(asShown(store.state), timeline) });
}

/** @type {Transport} */
const steps = {
  next: () => press(forward),
  back: () => press(backward),
  seek: (step) => press((state, timeline) => sought(state, timeline, step)),
  position(state) {
    const timeline = timelineOf(state) ?? { count: 1, unit: "unit.step" };
    return { at: stepOf(state, timeline), count: timeline.count, unit: timeline.unit };
  },
};

/** Presses that come while a lesson loads are meant for it. */
const transport = () => (isGuided(store.state) || isLoadingLesson() ? guide : steps);

export const player = {
  next: () => transport().next(),
  back: () => transport().back(),
  first: () => player.seek(1),
  last: () => player.seek(Infinity),
  seek: (/** @type {number} */ position) => transport().seek(position),
  position: (/** @type {State} */ state) => (isGuided(state) ? guide : steps).position(state),
  toggleQuiz: () => press(quizToggled),
  toggleSlow: () => store.set({ slow: !store.state.slow, phase: 0 }),
  /** @returns {unknown} */
  togglePlay() {
    if (store.state.playing) return store.set({ playing: false });
    if (isGuided(store.state) && store.state.asking) return player.next();
    return press((state, timeline) => ({
      ...(hasFinished(state, timeline) && toStep(state, 1)),
      playing: true,
      run: null,
    }));
  },
};

/**
 * Presses a second.
 * @param {State} state
 * @param {Timeline} timeline
 * @param {number} first The step that playing began at.
 */
function rateOf(state, timeline, first) {
  if (!state.run && state.speed !== WHOLE_RUN) return state.speed * (timeline.pace ?? STEPS_A_SECOND);
  const { until, seconds } = state.run ?? { until: timeline.count, seconds: WHOLE_RUN_SECONDS };
  return ((until - first + 1) * phasesOf(state, timeline)) / seconds;
}

/** @type {{ run: State["run"], frame: number } | undefined} */
let clock;

/** Starts and stops the clock as the state says. */
export function keepTime() {
  const { playing, run, step } = store.state;
  if (playing && clock?.run === run) return;
  cancelAnimationFrame(clock?.frame ?? 0);
  clock = undefined;
  if (!playing) return;
  let [owed, then] = [run ? 0 : 1, performance.now()];
  const tick = (/** @type {number} */ now) => {
    clock = { run, frame: requestAnimationFrame(tick) };
    const state = asShown(store.state);
    const timeline = isLoaded(state) && timelineOf(state);
    // A hidden tab or a wait for the server must not be made up in one leap.
    const seconds = clamp(now - then, 0, LONGEST_FRAME_MS) / 1000;
    then = now;
    if (!timeline) return;
    const last = run?.until ?? timeline.count;
    if (hasFinished(state, timeline, last)) return store.set({ playing: false, run: null });
    owed += rateOf(state, timeline, step ?? 1) * seconds;
    const due = Math.min(Math.floor(owed), Math.max(last - stepOf(state, timeline), 1) * phasesOf(state, timeline));
    owed %= 1;
    if (due) store.set(forward(state, timeline, due, state.skip));
  };
  clock = { run, frame: requestAnimationFrame(tick) };
}
