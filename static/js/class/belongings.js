// The student's own work, which is put aside while they follow.

import { initialValues, LESSON_FIELDS, only } from "../core/state.js";
import { isShared } from "../lessons/listing.js";
import { holdsWork } from "../lessons/stops.js";
import { PICTURE_KEYS, withPicture } from "../model/picture.js";

/** @import { State } from "../core/state.js" */

/**
 * What they came with counts for more than what they tried out on the lecturer's scenes.
 * @typedef {object} Belongings
 * @property {State} own With the last picture that they brought.
 * @property {boolean} cameWithWork
 * @property {State} [tried] The last scene that they edited while wandering.
 */

/**
 * @param {State} own
 * @returns {Belongings}
 */
export const putAside = (own) => ({ own, cameWithWork: own.lesson !== null || holdsWork(own, own) });

/**
 * Only a picture that was brought on this device has an original.
 * @param {State} state
 * @param {State} other
 * @returns {State}
 */
function withPictureOf(state, other) {
  const brought = other.kept ?? other;
  if (!brought.original || brought.original === (state.kept ?? state).original) return state;
  return { ...state, ...withPicture(state, only(brought, PICTURE_KEYS)) };
}

/**
 * A lesson that the lecturer lent ends with the class.
 * @param {State} state
 * @returns {State}
 */
const withoutLoan = (state) =>
  isShared(state.lesson) ? state : { ...state, ...initialValues(LESSON_FIELDS), kept: null, choice: null };

/**
 * @param {Belongings} belongings
 * @param {State} edited
 * @returns {Belongings}
 */
export const afterEditing = (belongings, edited) => ({
  ...belongings,
  own: withPictureOf(belongings.own, edited),
  tried: withoutLoan(edited),
});

/**
 * @param {Belongings} belongings
 * @returns {State}
 */
export const workOf = ({ own, cameWithWork, tried }) => (tried && !cameWithWork ? withPictureOf(tried, own) : own);

/**
 * Their work comes back. If they have none, the class's scene stays to be played with.
 * @param {Belongings} belongings
 * @param {State} last
 */
export const onLeaving = (belongings, last) =>
  belongings.cameWithWork || belongings.tried ? workOf(belongings) : withoutLoan(last);
