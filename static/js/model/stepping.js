// What each press of the player does to the state.

import { clamp } from "../core/arrays.js";
import { WHOLE_STEP } from "../core/state.js";

/** @import { Patch, State, Target } from "../core/state.js" */
/** @import { Moment, Timeline } from "../types.js" */

/**
 * Presses to a step.
 * @param {State} state
 * @param {Timeline} timeline
 */
export const phasesOf = (state, timeline) => (state.slow ? (timeline.phases ?? 1) : 1);

/**
 * @param {State} state
 * @param {Timeline} timeline
 */
export const stepOf = (state, timeline) => clamp(state.step ?? timeline.start ?? 1, 1, timeline.count);

/**
 * @param {State} state
 * @param {Timeline} timeline
 */
const phaseOf = (state, timeline) => Math.min(state.phase, phasesOf(state, timeline) - 1);

/**
 * A question shows all that is given. Slow motion starts once it is answered.
 * @param {State} state
 * @param {Timeline} timeline
 * @returns {Moment}
 */
export function momentOf(state, timeline) {
  const { asking, pick, hover, term } = state;
  const slow = phasesOf(state, timeline) > 1 && !asking;
  const phase = slow ? phaseOf(state, timeline) : (timeline.phases ?? 1) - 1;
  return { index: stepOf(state, timeline) - 1, phase, slow, asking, pick, pointed: hover ?? pick, term };
}

/**
 * An open question stays open at another step.
 * @param {State} state
 * @param {number} step
 */
export function toStep(state, step, phase = 0, asking = state.quiz || state.asking) {
  return { step, phase, asking, pick: null, hover: null, guess: null };
}

/**
 * The user chose a step by hand, so its whole sum shows.
 * @param {State} state
 * @param {number} index From 0.
 */
export const showing = (state, index) => ({
  ...toStep(state, index + 1, state.slow && !state.quiz ? WHOLE_STEP : 0),
  playing: false,
});

/** @param {Target} target */
export const picking = (target) => ({ pick: target, hover: null, playing: false });

/**
 * @param {State} state
 * @param {Timeline} timeline
 * @returns {Patch}
 */
export function forward(state, timeline, presses = 1, skipping = false) {
  if (state.asking) return { asking: false };
  const [step, phases] = [stepOf(state, timeline), phasesOf(state, timeline)];
  const beat = Math.min((step - 1) * phases + phaseOf(state, timeline) + presses, timeline.count * phases - 1);
  let next = Math.floor(beat / phases) + 1;
  if (next === step) return { phase: beat % phases, pick: null, guess: null };
  while (skipping && next < timeline.count && timeline.blank?.(next)) next++;
  return toStep(state, next, beat % phases);
}

/**
 * @param {State} state
 * @param {Timeline} timeline
 * @returns {Patch}
 */
export function backward(state, timeline) {
  const [step, phase] = [stepOf(state, timeline), phaseOf(state, timeline)];
  if (phase > 0 && !state.asking) return { phase: phase - 1, guess: null };
  return step > 1 ? toStep(state, step - 1, phasesOf(state, timeline) - 1, false) : {};
}

/**
 * @param {State} state
 * @param {Timeline} timeline
 * @param {number} step
 */
export function sought(state, timeline, step) {
  const isEnd = step >= timeline.count && !state.quiz;
  return toStep(state, clamp(step, 1, timeline.count), isEnd ? phasesOf(state, timeline) - 1 : 0);
}

/**
 * @param {State} state
 * @param {Timeline} timeline
 * @param {number} step
 */
export const hasFinished = (state, timeline, step = timeline.count) =>
  stepOf(state, timeline) >= Math.min(step, timeline.count) &&
  phaseOf(state, timeline) === phasesOf(state, timeline) - 1 &&
  !state.asking;

/**
 * The result in view is already known, so asking starts at the next.
 * @param {State} state
 * @param {Timeline} timeline
 * @returns {Patch}
 */
export function quizToggled(state, timeline) {
  if (state.quiz) return { quiz: false, asking: false, guess: null };
  const step = Math.min(stepOf(state, timeline) + 1, timeline.count);
  return { ...toStep(state, step, 0, true), quiz: true, attempt: null, playing: false };
}
