// Where this tab was writing, so that a reload reopens the editor there. A browser without storage just does not.

import { tabStorage } from "../core/storage.js";

const KEY = "tanoji-writing";

/** @typedef {{ id: string, at: number }} Place */

/** @returns {Place | null} */
export const lastPlace = () => tabStorage.get(KEY);

/** @param {Place | null} place */
export const keepPlace = (place) => tabStorage.set(KEY, place);
