// Every lesson's file, wherever it comes from: the server, the browser's storage, or the user's hand.

import { ask, dataFile } from "../core/api.js";
import { digest } from "../core/digest.js";
import { hasCode, Problem } from "../core/problem.js";
import { beatsOf } from "./beats.js";
import { draftOfLesson, isRewritten, takeDrafted } from "./drafted.js";
import { checkedLesson } from "./format.js";
import { files, servedLesson } from "./listing.js";
import { keepOpened, openedLessons } from "./opened.js";
import { jsonIn } from "./reading.js";
import { lessons } from "./stops.js";

export { keepOnly, listedLessons, titleOf } from "./listing.js";

/** @import { LessonFile } from "./format.js" */

const OWN = "own-";

/**
 * @param {string} id
 * @returns {Promise<unknown>}
 */
async function fetched(id) {
  const { source, name = "" } = servedLesson(id) ?? {};
  if (source === "built-in") return dataFile(`lessons/${name}`);
  const missing = new Problem("lesson_missing", { id });
  if (source === "folder") {
    return ask(`lessons/${encodeURIComponent(name)}`).then(jsonIn, (problem) => {
      throw hasCode(problem, "not_found") ? missing : problem;
    });
  }
  return takeDrafted(id) ?? openedLessons().find((lesson) => lesson.id === id)?.file ?? Promise.reject(missing);
}

/**
 * @param {string} id
 * @returns {Promise<LessonFile>}
 */
export async function fileOf(id) {
  const rewritten = isRewritten(id) && takeDrafted(id);
  const file = (!rewritten && files.get(id)) || (await checkedLesson(rewritten || (await fetched(id))));
  files.set(id, file);
  return file;
}

/**
 * A hash of the contents, so that a link opens the same lesson in any browser that has opened the file, and no other.
 * @param {LessonFile} file
 */
const idOf = (file) => OWN + digest(JSON.stringify(file));

/**
 * A file that is opened again after an edit takes the place of its older self, which is known by its title.
 * @param {string} id
 * @param {LessonFile} file
 */
function remember(id, file) {
  const editionOf = (/** @type {{ id: string, file: LessonFile }} */ lesson) =>
    JSON.stringify(lesson.id.startsWith(OWN) ? [lesson.file.title] : lesson.id);
  keepOpened([...openedLessons().filter((other) => editionOf(other) !== editionOf({ id, file })), { id, file }]);
}

/**
 * Checks a lesson, makes it ready to run and gives its id.
 * @param {unknown} value
 * @param {string} [given] The id of a lesson to replace.
 */
export async function adopt(value, given) {
  const file = await checkedLesson(value);
  const id = given ?? idOf(file);
  lessons.set(id, await beatsOf(file));
  files.set(id, file);
  if (draftOfLesson(id))
    takeDrafted(id); // storage may be full, and hold an older version
  else if (!servedLesson(id)) remember(id, file);
  return id;
}

/** Takes opened lessons off the menu and out of storage. One that is running goes on. */
export const forget = () => keepOpened([]);
