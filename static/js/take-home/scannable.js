// The fullest link that a QR code can hold and still scan from the back of a room.

import { times } from "../core/arrays.js";
import { sceneOf } from "../core/scenes.js";
import { INITIAL, initialValues, NOTHING_OWN, only } from "../core/state.js";
import { beatOf, isUntouched } from "../lessons/stops.js";
import { inputOf, layerFor, withFilters } from "../model/layer.js";
import { writeLink } from "../model/link.js";
import { inputDefaults, PICTURE_KEYS } from "../model/picture.js";

/** @import { Patch, State } from "../core/state.js" */

// This makes a code 61 squares wide.
const LONGEST_SCANNABLE = 321;

/**
 * @param {State} state
 * @param {Patch} input
 */
const withInput = (state, input) => ({
  ...input,
  ...layerFor(state, inputOf({ ...state, ...input })),
  ...inputDefaults(state),
});

/**
 * What a lesson has put aside, in two parts: the picture that this stop shows, if it does, and the rest.
 * @param {State} state
 * @param {"shown" | "rest"} omitted
 */
function keptWithout(state, omitted) {
  const { kept } = state;
  if (!kept || !beatOf(state)?.own) return kept && (omitted === "rest" ? NOTHING_OWN : kept);
  const [rest, shown] = omitted === "rest" ? [NOTHING_OWN, kept] : [kept, NOTHING_OWN];
  const own = { ...rest, ...only(shown, PICTURE_KEYS) };
  return { ...own, ...only(layerFor(own, inputOf(own)), NOTHING_OWN) };
}

/**
 * What a code may leave out, least missed first. Each leaves the other parts as they are.
 * @type {Record<string, (state: State) => Patch>}
 */
const OMISSIONS = {
  detail: ({ kept }) => ({ digit: null, kept: kept && { ...kept, digit: null } }),
  spare: () => ({ spare: null }),
  kept: (state) => ({ kept: keptWithout(state, "rest") }),
  picture: (state) => ({ ...withInput(state, only(INITIAL, PICTURE_KEYS)), kept: keptWithout(state, "shown") }),
  input: (state) => withInput(state, { numbers: null }),
  filters: (state) => withFilters(state, INITIAL.w),
  numbers: (state) => (state.view === "stack" ? {} : initialValues(sceneOf(state).fields)),
  network: (state) => (state.view === "stack" ? initialValues(sceneOf(state).fields) : {}),
};

/**
 * Phones choose their own language, and do not present.
 * @param {string} address
 * @param {State} state
 */
export function scannable(address, state) {
  const parts = Object.keys(OMISSIONS);
  const whole = { ...state, present: false, lang: INITIAL.lang };
  const scene = isUntouched(state) ? [] : undefined;
  const without = (/** @type {string[]} */ omitted) => {
    const left = { ...whole };
    // Dearest first, because leaving out a colour picture puts weights aside.
    for (const part of omitted.toReversed()) Object.assign(left, OMISSIONS[part](left));
    return address + writeLink(left, scene);
  };
  // Counting in binary tries every set of parts, and gives up a dearer part only when all cheaper ones are not enough.
  const sets = times(2 ** parts.length, (bits) => parts.filter((_, place) => bits & (1 << place)));
  const omitted = sets.find((set) => without(set).length <= LONGEST_SCANNABLE) ?? parts;
  return { link: without(omitted), omitted };
}
