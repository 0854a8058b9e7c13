// The fullest link that a QR code can hold and still scan from the back of a room.

import { times } from "../core/arrays.js";
import { sceneOf } from "../core/scenes.js";
import { INITIAL, initialValues, NOTHING_OWN, only, PICTURE_FIELDS } from "../core/state.js";
import { linkOf } from "../lessons/stops.js";
import { inputOf, layerFor, withFilters } from "../model/layer.js";

/** @import { Patch, State } from "../core/state.js" */

// This makes a code 61 squares wide.
const LONGEST_SCANNABLE = 321;

/**
 * @param {State} state
 * @param {Patch} input
 */
const withInput = (state, input) => ({ ...input, ...layerFor(state, inputOf({ ...state, ...input })), spare: null });

/**
 * What a code may leave out, least missed first. Each leaves the other parts as they are.
 * @type {Record<string, (state: State) => Patch>}
 */
const OMISSIONS = {
  detail: () => ({ digit: null }),
  spare: () => ({ spare: null }),
  kept: (state) => ({ kept: state.kept && NOTHING_OWN }),
  picture: (state) => withInput(state, only(INITIAL, PICTURE_FIELDS)),
  input: (state) => withInput(state, { numbers: null }),
  filters: (state) => withFilters(state, INITIAL.w),
  numbers: (state) => initialValues(sceneOf(state).fields),
};

/**
 * Phones choose their own language, and do not present.
 * @param {string} address
 * @param {State} state
 */
export function scannable(address, state) {
  const parts = Object.keys(OMISSIONS);
  const whole = { ...state, present: false, lang: INITIAL.lang };
  const without = (/** @type {string[]} */ omitted) => {
    const left = { ...whole };
    for (const part of omitted) Object.assign(left, OMISSIONS[part](left));
    return address + linkOf(left);
  };
  // Counting in binary tries every set of parts, and gives up a dearer part only when all cheaper ones are not enough.
  const sets = times(2 ** parts.length, (bits) => parts.filter((_, place) => bits & (1 << place)));
  const omitted = sets.find((set) => without(set).length <= LONGEST_SCANNABLE) ?? parts;
  return { link: without(omitted), omitted };
}
