// A draft is a lesson like any other, as soon as it has a stop.

import { t } from "../core/i18n.js";
import { browserStorage } from "../core/storage.js";
import { IS_SAVED } from "../core/surroundings.js";
import { finished } from "./draft.js";
import { Drawer } from "./drawer.js";

/** @import { LessonFile } from "./format.js" */

const PREFIX = "draft-";

/** Not the editor's own, so that it notices what the editor has written. */
const drawer = new Drawer(browserStorage);

/** @param {string} draft */
export const lessonOfDraft = (draft) => PREFIX + draft;

/** @param {string | null} lesson */
export const draftOfLesson = (lesson) =>
  !IS_SAVED && lesson?.startsWith(PREFIX) ? lesson.slice(PREFIX.length) : undefined;

/** @param {LessonFile} file */
export const runnable = (file) => finished(file, t("authoring.untitled"));

/** Latest first. */
export const draftedLessons = () =>
  drawer
    .list()
    .drafts.filter(({ file }) => file.stops.length)
    .map(({ id, file }) => ({ id: lessonOfDraft(id), file: runnable(file) }));

/**
 * Whether its draft has changed since it was last taken.
 * @param {string} lesson
 */
export function isRewritten(lesson) {
  const draft = draftOfLesson(lesson);
  return draft !== undefined && drawer.isAhead(draft);
}

/** @param {string} lesson */
export function takeDrafted(lesson) {
  const draft = draftOfLesson(lesson);
  const file = draft ? drawer.take(draft) : undefined;
  return file?.stops.length ? runnable(file) : undefined;
}
