// Reading every digit of a picture that has several.

import { severalIn } from "../../model/digits.js";
import { askNetwork, ownIn } from "./asking.js";

/** @import { ModelState } from "./asking.js" */

/** @typedef {{ readings?: number[] }} Readings */

/**
 * Choosing another digit changes none of them.
 * @param {ModelState} state
 * @param {AbortSignal} signal
 * @returns {Promise<Readings>}
 */
export async function readingsOf(state, signal) {
  const several = severalIn(state);
  if (!several) return {};
  return { readings: (await askNetwork(ownIn(state), "network/digits", { x: several.digits }, signal)).digits };
}
