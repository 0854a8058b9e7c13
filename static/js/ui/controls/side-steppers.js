// Steppers for a setting that has a height and a width.

import { t } from "../../core/i18n.js";
import { labelled, stepper } from "./controls.js";

/** @import { State } from "../../core/state.js" */
/** @import { Setting } from "./controls.js" */

/**
 * @template S
 * @typedef {Setting<S, number[]> & { label: string, range: number[], text?: (state: S) => string | false }} Sides
 */

/**
 * Sets both at once.
 * @template {State} S
 * @param {Sides<S>} sides
 */
export function together({ label, range: [least, most], get, set, text }) {
  /** @type {Setting<S, number>} */
  const both = { get: (state) => Math.max(...get(state)), set: (side, state) => set([side, side], state) };
  return stepper(t(label), both, least, most, (state) => text?.(state) || [...new Set(get(state))].join("×"));
}

/**
 * @template {State} S
 * @param {Sides<S>} sides
 */
export function apart({ label, range: [least, most], get, set }) {
  const steppers = ["height", "width"].map((name, axis) => {
    /** @type {Setting<S, number>} */
    const one = { get: (state) => get(state)[axis], set: (side, state) => set(get(state).with(axis, side), state) };
    return stepper(t(name), one, least, most);
  });
  return labelled(t(label), ...steppers);
}
