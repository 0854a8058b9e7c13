// Steppers for a setting that has a height and a width.

import { t } from "../../core/i18n.js";
import { labelled, shownWhen, stepper } from "./controls.js";

/** @import { State } from "../../core/state.js" */
/** @import { Setting } from "./controls.js" */

/**
 * @template S
 * @typedef {object} SidesLook
 * @property {string} label
 * @property {number[]} range
 * @property {(state: S) => string | false} [text]
 * @property {(state: S) => boolean} [isSignal] There is only one direction, so the height is left alone.
 */

/**
 * @template S
 * @typedef {Setting<S, number[]> & SidesLook<S>} Sides
 */

/**
 * Sets both at once.
 * @template {State} S
 * @param {Sides<S>} sides
 */
export function together({ label, range: [least, most], get, set, text, isSignal }) {
  const shown = (/** @type {S} */ state) => get(state).slice(isSignal?.(state) ? 1 : 0);
  /** @type {Setting<S, number>} */
  const both = {
    get: (state) => Math.max(...shown(state)),
    set: (side, state) => set([isSignal?.(state) ? get(state)[0] : side, side], state),
  };
  return stepper(t(label), both, least, most, (state) => text?.(state) || [...new Set(shown(state))].join("×"));
}

/**
 * @template {State} S
 * @param {Sides<S>} sides
 */
export function apart({ label, range: [least, most], get, set, isSignal }) {
  const steppers = ["height", "width"].map((name, axis) => {
    /** @type {Setting<S, number>} */
    const one = { get: (state) => get(state)[axis], set: (side, state) => set(get(state).with(axis, side), state) };
    return shownWhen(stepper(t(name), one, least, most), (/** @type {S} */ state) => axis || !isSignal?.(state));
  });
  return labelled(t(label), ...steppers);
}
