// What Nudge, Take a step and Reset do to the state.

import { same } from "../../core/arrays.js";
import { sceneOf } from "../../core/scenes.js";
import { initialValues, WHOLE_STEP } from "../../core/state.js";
import { hasFinished, toStep } from "../../model/stepping.js";

/** @import { Timeline } from "../../types.js" */
/** @import { State } from "./fields.js" */

/** @param {State} state */
const pickedWeight = ({ pick }) => (pick && ["w", "grad_w"].includes(pick.on) ? pick.cell : null);

/**
 * A nudge is set beside the whole gradient, so it shows only at the end of the pass.
 * @param {State} state
 * @param {Timeline} timeline
 */
export const nudgedWeight = (state, timeline) =>
  state.nudged !== null && hasFinished(state, timeline) ? (pickedWeight(state) ?? state.nudged) : null;

/**
 * @param {State} state
 * @param {Timeline} timeline
 */
const toEnd = (state, { count }) => ({ ...toStep(state, count, state.slow ? WHOLE_STEP : 0, false), playing: false });

/**
 * @param {State} state
 * @param {Timeline} timeline
 * @returns {Partial<State>}
 */
export function nudgeToggled(state, timeline) {
  if (nudgedWeight(state, timeline) !== null) return { nudged: null };
  return { ...toEnd(state, timeline), nudged: pickedWeight(state) ?? state.nudged ?? 0 };
}

/**
 * @param {State} state
 * @param {Timeline} timeline
 * @returns {Partial<State>}
 */
export const descended = (state, timeline) => ({
  ...toEnd(state, timeline),
  descents: state.descents + 1,
  nudged: null,
  pick: { on: "loss", plane: 0, cell: 0 },
});

/**
 * Takes back the steps downhill. If there are none, it brings back the scene's first numbers.
 * @param {State} state
 * @returns {Partial<State> | null} Null if there is nothing to take back.
 */
export function reset(state) {
  if (state.descents) return { descents: 0 };
  const { act: _act, nudged: _nudged, rate: _rate, hold_bias: _held, ...first } = initialValues(sceneOf(state).fields);
  return Object.entries(first).every(([key, value]) => same(Reflect.get(state, key), value)) ? null : first;
}
