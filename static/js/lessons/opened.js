// The lessons that the user has opened. The browser keeps the latest few, if it can.

import { IS_SAVED } from "../core/surroundings.js";

/** @import { LessonFile } from "./format.js" */

/** @typedef {{ id: string, file: LessonFile }} Opened */

const KEY = "tanoji-lessons";
const MOST_LESSONS = 10;
/** Drafts need room in the same storage. */
const MOST_CHARACTERS = 1_200_000;

/**
 * Those that storage would not take.
 * @type {Opened[]}
 */
let unstored = [];

/** @returns {Opened[]} */
function stored() {
  try {
    /** @type {Opened[]} */
    const all = IS_SAVED ? [] : JSON.parse(localStorage.getItem(KEY) ?? "[]");
    return all.filter(({ id, file }) => typeof id === "string" && file.title);
  } catch {
    return [];
  }
}

/** Oldest first. Storage is read each time, since other tabs write to it too. */
export const openedLessons = () => (unstored.length ? unstored : stored());

/** @param {Opened[]} lessons The oldest make room for the newest. */
export function keepOpened(lessons) {
  unstored = lessons.slice(-MOST_LESSONS);
  while (unstored.length > 1 && JSON.stringify(unstored).length > MOST_CHARACTERS) unstored.shift();
  if (IS_SAVED) return;
  try {
    localStorage.setItem(KEY, JSON.stringify(unstored));
    unstored = [];
  } catch {
    // They last until the page is closed.
  }
}
