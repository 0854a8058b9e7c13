// The one player. It moves through the scene's steps, or hands its keys to a lesson.

import { clamp } from "./arrays.js";
import { store } from "./store.js";

/** @import { Timeline } from "../types.js" */
/** @import { State } from "./state.js" */

/**
 * @typedef {object} Transport
 * @property {() => void} next
 * @property {() => void} back
 * @property {(position: number) => void} seek
 * @property {() => { at: number, count: number, unit: string }} position
 */

const STEPS_A_SECOND = 1.5;
/** The speed that finishes any scene in a few seconds. */
export const WHOLE_RUN = 0;
const WHOLE_RUN_SECONDS = 4;

/** @type {Timeline} */
let timeline = { count: 1, unit: "unit.step" };
/** @type {Transport | null} */
let guide = null;
let frame = 0;

/** @param {State} state */
const phasesOf = (state) => (state.slow && !state.quiz ? (timeline.phases ?? 1) : 1);

const isLessonAsking = () => guide !== null && store.state.asking;

/** @param {number} step */
export function goTo(step, phase = 0, asking = store.state.quiz || isLessonAsking()) {
  store.set({ step: clamp(step, 1, timeline.count), phase, asking, pick: null, hover: null });
}

/** The user chose a step by hand, so show its whole sum. @param {number} step */
export function showStep(step) {
  pause();
  goTo(step, phasesOf(store.state) - 1);
}

function forward(presses = 1, skipping = false) {
  const { step, phase, asking } = store.state;
  if (step === null) return;
  if (asking) return store.set({ asking: false });
  const phases = phasesOf(store.state);
  const beat = Math.min((step - 1) * phases + Math.min(phase, phases - 1) + presses, timeline.count * phases - 1);
  let next = Math.floor(beat / phases) + 1;
  if (next === step) return store.set({ phase: beat % phases, pick: null });
  while (skipping && next < timeline.count && timeline.blank?.(next)) next++;
  goTo(next, beat % phases);
}

/** @type {Transport} */
const steps = {
  next: () => forward(),
  back() {
    const { step, phase } = store.state;
    const last = phasesOf(store.state) - 1;
    if (last && phase) store.set({ phase: Math.min(phase, last) - 1 });
    else if (step !== null && step > 1) goTo(step - 1, last, false);
  },
  seek: (step) => goTo(step, step >= timeline.count ? phasesOf(store.state) - 1 : 0),
  position: () => ({ at: store.state.step ?? 1, count: timeline.count, unit: timeline.unit }),
};

/** @param {number} last */
function hasReached(last) {
  const { step, phase, asking } = store.state;
  return (step ?? 0) >= last && phase >= phasesOf(store.state) - 1 && !asking;
}

/** @param {number} last The step to stop at. @param {number} [seconds] How long to take, whatever the speed. */
export function play(last = timeline.count, seconds) {
  const first = store.state.step ?? 1;
  let [owed, then] = [seconds ? 0 : 1, performance.now()];
  const tick = (/** @type {number} */ now) => {
    const { playing, speed, skip, step } = store.state;
    if (!playing) return;
    if (!player.waiting && hasReached(Math.min(last, timeline.count))) return pause();
    const pace = speed * (timeline.pace ?? STEPS_A_SECOND);
    const hurried = ((last - first + 1) * phasesOf(store.state)) / (seconds ?? WHOLE_RUN_SECONDS);
    const rate = seconds || speed === WHOLE_RUN ? hurried : pace;
    // A hidden tab or a wait for the server must not be made up in one leap.
    owed += player.waiting ? 0 : (rate * clamp(now - then, 0, 100)) / 1000;
    then = now;
    const due = Math.floor(owed);
    owed -= due;
    if (due) forward(Math.min(due, Math.max(last - (step ?? 1), 1) * phasesOf(store.state)), skip);
    frame = requestAnimationFrame(tick);
  };
  cancelAnimationFrame(frame);
  store.set({ playing: true });
  frame = requestAnimationFrame(tick);
}

export function pause() {
  if (store.state.playing) store.set({ playing: false });
}

/** A lesson decides for itself what a press does to a run. */
function transport() {
  if (!guide) pause();
  return guide ?? steps;
}

export const player = {
  waiting: false,
  next: () => transport().next(),
  back: () => transport().back(),
  first: () => transport().seek(1),
  last: () => transport().seek(player.position().count),
  seek: (/** @type {number} */ position) => transport().seek(position),
  position: () => (guide ?? steps).position(),
  timeline: () => timeline,

  /** @returns {void} */
  toggle() {
    if (store.state.playing) return pause();
    if (isLessonAsking()) return player.next();
    if (hasReached(timeline.count)) goTo(1);
    play();
  },

  /** @param {Timeline} next */
  follow(next) {
    timeline = next;
  },

  /** @param {Transport | null} next */
  handTo(next) {
    guide = next;
  },

  /** The phase to draw. @param {State} state */
  phase: (state) => Math.min(phasesOf(state) > 1 ? state.phase : Infinity, (timeline.phases ?? 1) - 1),
};
