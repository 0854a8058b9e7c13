// What phones are sent, so that they show the projector's scene.

import { INITIAL } from "../core/state.js";
import { files, servedLesson } from "../lessons/listing.js";
import { beatOf, linkOf } from "../lessons/stops.js";

/** @import { State } from "../core/state.js" */

/**
 * It begins with "#". Phones choose their own language, and do not present. What a lesson has put aside stays with the
 * lecturer, unless this stop shows their picture.
 * @param {State} state
 */
export const projectedLink = (state) =>
  linkOf({ ...state, lang: INITIAL.lang, present: false, kept: beatOf(state)?.own ? state.kept : null });

/**
 * A lesson that only this browser has, as the JSON of `{ id, file }`.
 * @param {State} state
 */
export function projectedLesson({ lesson: id }) {
  const file = id && !servedLesson(id) && files.get(id);
  return file ? JSON.stringify({ id, file }) : undefined;
}
