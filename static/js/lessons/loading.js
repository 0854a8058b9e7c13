// Making a lesson ready to run.

import { beatsOf } from "./beats.js";
import { isRewritten } from "./drafted.js";
import { fileOf } from "./shelf.js";
import { lessons } from "./stops.js";

/** @param {string} lesson */
export const isReady = (lesson) => lessons.has(lesson) && !isRewritten(lesson);

/** @param {string} lesson */
export async function loadLesson(lesson) {
  if (!isReady(lesson)) lessons.set(lesson, await beatsOf(await fileOf(lesson)));
}
