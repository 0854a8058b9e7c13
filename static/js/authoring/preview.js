// Running the draft as a real lesson, and coming back.

import { t } from "../core/i18n.js";
import { store } from "../core/store.js";
import { startLesson } from "../lessons/guide.js";
import { adopt } from "../lessons/shelf.js";
import { finished, firstBeats } from "./draft.js";
import { rehearse } from "./rehearsal.js";
import { writer } from "./writer.js";

export const previewId = () => `draft-${writer.draft.id}`;

export const isPreviewing = () => store.state.lesson === previewId();

export const finishedFile = () => finished(writer.draft.file, t("authoring.untitled"));

/** @param {number} place The stop to begin at. */
export const preview = async (place) =>
  startLesson(await adopt(finishedFile(), previewId()), firstBeats(writer.draft.file)[place]);

/** The editor opens at the stop that the preview had reached. */
export function endPreview() {
  writer.select(firstBeats(writer.draft.file).findLastIndex((beat) => beat <= store.state.stop));
  rehearse({}, true);
}
