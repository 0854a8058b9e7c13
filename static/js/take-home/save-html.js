// Saving the scene, or a whole lesson, as one HTML file.

import { send } from "../core/api.js";
import { t } from "../core/i18n.js";
import { store } from "../core/store.js";
import { fileOf } from "../lessons/shelf.js";
import { showingOf } from "../model/showing.js";
import { button } from "../ui/controls/controls.js";
import { openDialog, untilClosed } from "../ui/controls/dialog.js";
import { reopenModel } from "../ui/model-file.js";
import { download, stemOf } from "./download.js";
import { makeIn, note, outcomePlace } from "./outcome.js";
import { MEGABYTE, pageWithinLimit } from "./page-size.js";
import { recordApart } from "./record-apart.js";
import { lessonSubject, modelKeysOf, sceneSubject } from "./subjects.js";

/** @import { LessonFile } from "../lessons/format.js" */
/** @import { Recording, Subject } from "./recording.js" */

/**
 * @param {Recording} recording
 * @param {AbortSignal} signal
 */
async function pageOf(recording, signal) {
  const packing = new Blob([JSON.stringify(recording)]).stream().pipeThrough(new CompressionStream("gzip"));
  const form = new FormData();
  form.append("recording", await new Response(packing).blob());
  form.append("link", recording.link);
  form.append("title", recording.title ?? "");
  return new Blob([await send("saved-page", form, signal)], { type: "text/html" });
}

/** @param {Subject} subject */
const fileNameOf = ({ lesson, title = "" }) => `tanoji_${lesson ? stemOf(title) : store.state.view}.html`;

/**
 * Which replies take the most room.
 * @param {Recording} recording
 */
function causeOf({ replies, models }) {
  const [largest] = Object.keys(replies).sort((a, b) => replies[b].length - replies[a].length);
  if (largest.startsWith("api/train")) return "training";
  return largest.startsWith("api/network") && models.length ? "model" : "grids";
}

/**
 * @param {Subject} subject
 * @param {HTMLProgressElement} progress
 * @returns {Promise<Node[]>} What to tell the user.
 */
async function saveAsHtml(subject, progress) {
  const [signal, name] = [untilClosed(progress), fileNameOf(subject)];
  const recording = await recordApart(subject, (share) => (progress.value = share), signal);
  progress.removeAttribute("value");
  const { page, most, isCut, isTooLarge } = await pageWithinLimit(recording, (kept) => pageOf(kept, signal));
  const facts = { name, most, size: (Math.ceil((10 * page.size) / MEGABYTE) / 10).toFixed(1) };
  const remarks = [
    isCut && "html.oneFilter",
    recording.models.length > 0 && "html.model",
    recording.isPartial && "html.oneMap",
  ].flatMap((key) => (key ? [t(key, facts)] : []));
  if (isTooLarge) {
    const why = note(t("html.tooLarge", facts), t(`html.cause.${causeOf(recording)}`), ...remarks);
    return [why, button(t("html.anyway"), () => download(page, name))];
  }
  download(page, name);
  return [note(t("html.saved", facts), t("html.about"), ...remarks)];
}

/**
 * Since the last reload, a stop that has a model may not have been shown.
 * @param {NonNullable<Subject["lesson"]>} lesson
 * @param {HTMLProgressElement} progress
 */
async function saveLesson(lesson, progress) {
  for (const key of modelKeysOf(lesson.file.stops)) await reopenModel(key, untilClosed(progress));
  return saveAsHtml(lessonSubject(lesson), progress);
}

/**
 * The lesson, or else what is on the screen, even while a newer trace is awaited.
 * @param {HTMLProgressElement} progress
 */
export async function savePage(progress) {
  const { lesson: id } = store.state;
  if (id) return saveLesson({ id, file: await fileOf(id) }, progress);
  return saveAsHtml(sceneSubject(showingOf(store.state)?.state ?? store.state), progress);
}

/**
 * For a lesson that need not be on the shelf, such as a draft.
 * @param {LessonFile} file
 */
export function saveLessonAsHtml(file) {
  const place = outcomePlace();
  openDialog(t("html.lesson"), place);
  makeIn(place, (progress) => saveLesson({ id: "lesson", file }, progress));
}
