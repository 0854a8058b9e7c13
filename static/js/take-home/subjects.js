// What goes into a saved file. It is handed to other people, so what the scene does not show stays behind.

import { same } from "../core/arrays.js";
import { t } from "../core/i18n.js";
import { sceneOf } from "../core/scenes.js";
import { INITIAL, initialValues, LESSON_FIELDS, NOTHING_OWN, PICTURE_FIELDS } from "../core/state.js";
import { store } from "../core/store.js";
import { textIn } from "../lessons/text.js";
import { writeLink } from "../model/link.js";
import { VERSION } from "../model/migrations.js";
import { needsOf } from "../model/showing.js";
import { modelAt } from "../ui/model-file.js";

/** @import { Patch, State } from "../core/state.js" */
/** @import { Subject } from "./recording.js" */

/**
 * The key of the user's model, if the scene has one.
 * @param {State} state
 * @returns {string | null}
 */
export const modelKeyIn = (state) => (state.view === "network" ? Reflect.get(state, "model") : null);

/** @param {{ link?: string, ask?: { link?: string } }[]} scenes */
export function modelKeysOf(scenes) {
  const links = scenes.flatMap(({ link, ask }) => [link, ask?.link]);
  return [...new Set(links.flatMap((link) => new URLSearchParams(link).get("model") || []))];
}

/**
 * The files of the user's models that some scenes name.
 * @param {Parameters<typeof modelKeysOf>[0]} scenes
 */
function modelsIn(scenes) {
  return modelKeysOf(scenes).flatMap((key) => {
    const { file, data } = modelAt(key)?.files ?? {};
    return file ? [data ? [file, data] : [file]] : [];
  });
}

/**
 * Without the user's work under an example, a picture behind numbers, and detail or weights that nothing reads.
 * @param {State} state
 */
function onlyShown(state) {
  /** @type {Patch[]} */
  const omissions = [{ digit: null }, { spare: null }];
  if (state.numbers) omissions.push(initialValues(PICTURE_FIELDS), { picture: INITIAL.picture, digit: null });
  if (sceneOf(state).example) omissions.push(NOTHING_OWN);
  let shown = state;
  for (const omission of omissions) {
    const without = { ...shown, ...omission };
    if (same(needsOf(without), needsOf(state))) shown = without;
  }
  return shown;
}

/**
 * @param {State} state
 * @returns {Subject}
 */
export function sceneSubject(state) {
  const link = writeLink({ ...onlyShown(state), ...initialValues(LESSON_FIELDS), kept: null, present: false });
  return { link, title: `Tanoji: ${t(`view.${state.view}`)}`, attempt: state.attempt, models: modelsIn([{ link }]) };
}

/**
 * It opens at its first stop, in the reader's language.
 * @param {NonNullable<Subject["lesson"]>} lesson
 * @returns {Subject}
 */
export function lessonSubject(lesson) {
  const { title, stops } = lesson.file;
  return {
    link: `#v=${VERSION}&lesson=${encodeURIComponent(lesson.id)}`,
    title: textIn(title, store.state.lang),
    lesson,
    models: modelsIn(stops),
  };
}
