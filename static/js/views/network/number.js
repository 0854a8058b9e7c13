// Reading every digit of a picture that has several.

import { post } from "../../core/api.js";
import { severalIn } from "../../model/digits.js";

/** @import { Several, State } from "../../core/state.js" */

/** @typedef {{ readings?: number[] }} Readings */

/**
 * Choosing another digit changes none of them.
 * @type {WeakMap<Several, number[]>}
 */
const known = new WeakMap();

/**
 * @param {State} state
 * @param {AbortSignal} signal
 * @returns {Promise<Readings>}
 */
export async function readingsOf(state, signal) {
  const several = severalIn(state);
  if (!several) return {};
  if (!known.has(several)) known.set(several, (await post("network/digits", { x: several.digits }, signal)).digits);
  return { readings: known.get(several) };
}
