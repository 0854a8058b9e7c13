// What app/offline asks of the page's modules. Each job has an engine to itself.

import "./browser.js";
import { loadText, t } from "../js/core/i18n.js";
import { Problem } from "../js/core/problem.js";
import { store } from "../js/core/store.js";
import { fileOf, listedLessons } from "../js/lessons/shelf.js";
import { lessons } from "../js/lessons/stops.js";
import { textIn } from "../js/lessons/text.js";
import { pageWithinLimit } from "../js/take-home/page-size.js";
import { record } from "../js/take-home/recording.js";
import { lessonSubject, modelKeysOf, sceneSubject } from "../js/take-home/subjects.js";
import { textOf } from "../js/ui/alert.js";
import { fileNameIn } from "../js/ui/model-file.js";
import { python } from "./browser.js";
import { answered, Complaint, stateWith } from "./scene.js";

/** @import { State } from "../js/core/state.js" */
/** @import { Recording, Subject } from "../js/take-home/recording.js" */

/** @type {(recording: Recording) => Promise<{ text: string, size: number }>} */
const pageOf = async (recording) => python("saved_page", recording);

/**
 * A stop may be well formed and still be refused by the server, so the refusal says which it was.
 * @param {Subject} subject
 */
async function recorded(subject) {
  let done = 0;
  try {
    return await record(subject, () => done++);
  } catch (problem) {
    const beat = lessons.get(subject.lesson?.id ?? "")?.[done];
    if (!beat || !(problem instanceof Problem)) throw problem;
    throw new Complaint(`In stop ${beat.number}, “link” is a scene that cannot be shown. ${textOf(problem)}`);
  }
}

/**
 * A lesson file names a model, but does not hold it.
 * @param {Subject} subject
 */
const modelsLeftOut = ({ lesson }) =>
  (lesson?.file.stops ?? []).flatMap((stop, place) =>
    modelKeysOf([stop]).map(
      (key) => `Stop ${place + 1} shows the built-in network, since ${fileNameIn(key)} is not exported.`,
    ),
  );

const JOBS = {
  /** @param {string[]} languages */
  async lessons(languages) {
    const inEach = (/** @type {Parameters<typeof textIn>[0]} */ text) =>
      Object.fromEntries(languages.map((lang) => [lang, textIn(text, lang)]));
    return listedLessons().map((lesson) => ({
      ...lesson,
      title: inEach(lesson.title),
      about: inEach(lesson.about ?? ""),
    }));
  },

  /** @param {string} id */
  lessonSubject: async (id) => lessonSubject({ id, file: await fileOf(id) }),

  /**
   * @param {string} view
   * @param {string | null} scene
   * @param {Record<string, unknown>} values
   * @param {string | null} answer As it would be typed.
   */
  async scenePage(view, scene, values, answer) {
    const state = await stateWith(view, scene, values);
    const subject = sceneSubject(answer === null ? state : await answered(state, answer));
    // A link leaves out its writer's own language, which here is English.
    const link = values.lang === "en" ? `${subject.link}&lang=en` : subject.link;
    const { page, isCut, isTooLarge } = await pageWithinLimit(await record({ ...subject, link }), pageOf);
    return { text: page.text, isCut, isTooLarge };
  },

  /** @param {Subject} subject */
  async page(subject) {
    const { page, most, isCut, isTooLarge } = await pageWithinLimit(await recorded(subject), pageOf);
    const remarks = [isCut && t("html.oneFilter"), isTooLarge && `It is over the limit of ${most} MB.`];
    return { text: page.text, remarks: [...remarks.filter(Boolean), ...modelsLeftOut(subject)] };
  },
};

/**
 * @param {keyof typeof JOBS} job
 * @param {unknown[]} values
 * @param {State["lang"]} lang That of a refusal.
 * @returns {Promise<{ result: unknown } | { refusal: string }>}
 */
export async function run(job, values, lang) {
  try {
    await loadText(lang);
    store.set({ lang });
    return { result: await Reflect.apply(JOBS[job], undefined, values) };
  } catch (problem) {
    if (problem instanceof Problem) return { refusal: textOf(problem) };
    if (problem instanceof Complaint) return { refusal: problem.message };
    throw problem;
  }
}
