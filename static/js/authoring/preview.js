// Running the draft as a real lesson, and coming back.

import { store } from "../core/store.js";
import { firstBeats } from "../lessons/draft.js";
import { lessonOfDraft, runnable } from "../lessons/drafted.js";
import { startLesson } from "../lessons/guide.js";
import { adopt } from "../lessons/shelf.js";
import { rehearse } from "./rehearsal.js";
import { writer } from "./writer.js";

const previewId = () => lessonOfDraft(writer.draft.id);

export const isPreviewing = () => store.state.lesson === previewId();

export const finishedFile = () => runnable(writer.draft.file);

/** @param {number} place The stop to begin at. */
export const preview = async (place) =>
  startLesson(await adopt(finishedFile(), previewId()), firstBeats(writer.draft.file)[place]);

/** The editor opens at the stop that the preview had reached. */
export function endPreview() {
  writer.select(firstBeats(writer.draft.file).findLastIndex((beat) => beat <= store.state.stop));
  rehearse({}, true);
}
