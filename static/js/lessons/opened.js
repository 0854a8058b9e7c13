// The lessons that the user has opened. The browser keeps the latest few, if it can.

import { browserStorage } from "../core/storage.js";
import { IS_SAVED } from "../core/surroundings.js";

/** @import { LessonFile } from "./format.js" */

/** @typedef {{ id: string, file: LessonFile }} Opened */

const KEY = "tanoji-lessons";
const MOST_LESSONS = 10;
/** Drafts need room in the same storage. */
const MOST_CHARACTERS = 1_200_000;

/**
 * Those that storage would not take. They last until the page is closed.
 * @type {Opened[]}
 */
let unstored = [];

/** @returns {Opened[]} */
function stored() {
  const all = IS_SAVED ? null : browserStorage.get(KEY);
  return Array.isArray(all) ? all.filter((opened) => typeof opened?.id === "string" && opened.file?.title) : [];
}

/** Oldest first. Storage is read each time, since other tabs write to it too. */
export const openedLessons = () => (unstored.length ? unstored : stored());

/** @param {Opened[]} lessons The oldest make room for the newest. */
export function keepOpened(lessons) {
  unstored = lessons.slice(-MOST_LESSONS);
  while (unstored.length > 1 && JSON.stringify(unstored).length > MOST_CHARACTERS) unstored.shift();
  if (!IS_SAVED && browserStorage.set(KEY, unstored)) unstored = [];
}
