// Which lessons there are, and in what order.

import { store } from "../core/store.js";
import { draftedLessons, draftOfLesson } from "./drafted.js";
import { openedLessons } from "./opened.js";
import { textIn } from "./text.js";

/** @import { LessonFile } from "./format.js" */
/** @import { Text } from "./text.js" */

/**
 * @typedef {object} Listed
 * @property {string} id
 * @property {Text} title
 * @property {Text} [about]
 * @property {"built-in" | "folder" | "draft" | "opened"} source
 * @property {string} [name] Of its file on the server.
 */

/**
 * The server lists its lessons in the page.
 * @type {Listed[]}
 */
const SERVED = JSON.parse(document.head?.querySelector("#served-lessons")?.textContent ?? "[]");

/**
 * The file of each lesson that has been loaded or adopted.
 * @type {Map<string, LessonFile>}
 */
export const files = new Map();

/** @type {string | undefined} */
let onlyLesson;

/**
 * From now on this is the only lesson, so Next at its end leads nowhere. It must have been adopted or loaded.
 * @param {string} id
 */
export function keepOnly(id) {
  onlyLesson = id;
}

/** @param {string | null} id */
export const servedLesson = (id) => SERVED.find((lesson) => lesson.id === id);

/**
 * Whether a link that only names the lesson opens it for someone else.
 * @param {string | null} id
 */
export const isShared = (id) => id === onlyLesson || servedLesson(id) !== undefined;

/**
 * @param {{ id: string, file: LessonFile }} opened
 * @returns {Listed}
 */
const listed = ({ id, file: { title, about } }) => ({
  id,
  title,
  about,
  source: draftOfLesson(id) ? "draft" : "opened",
});

/**
 * The built-in lessons in teaching order, then those of `--lessons`, the user's drafts, and the files that they opened.
 * @returns {Listed[]}
 */
export function listedLessons() {
  if (onlyLesson === undefined) return [...SERVED, ...[...draftedLessons(), ...openedLessons()].map(listed)];
  const file = files.get(onlyLesson);
  return file ? [listed({ id: onlyLesson, file })] : [];
}

/**
 * In the page's language. It is plain text.
 * @param {string} id
 */
export function titleOf(id, lang = store.state.lang) {
  const lesson = files.get(id) ?? listedLessons().find((other) => other.id === id);
  return textIn(lesson?.title ?? id, lang);
}

/**
 * The built-in lessons are one course, and a folder's are another. A lesson that was opened stands alone.
 * @param {string | null} id
 * @param {1 | -1} by
 * @returns {string | undefined}
 */
export function neighbourOf(id, by) {
  const lesson = onlyLesson === undefined ? servedLesson(id) : undefined;
  const neighbour = lesson && SERVED[SERVED.indexOf(lesson) + by];
  return neighbour?.source === lesson?.source ? neighbour?.id : undefined;
}
