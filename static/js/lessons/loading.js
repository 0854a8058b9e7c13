// Making a lesson ready to run.

import { beatsOf } from "./beats.js";
import { fileOf } from "./shelf.js";
import { lessons } from "./stops.js";

/** @param {string} lesson */
export async function loadLesson(lesson) {
  if (!lessons.has(lesson)) lessons.set(lesson, await beatsOf(await fileOf(lesson)));
}
