// The state that a link opens, be it pasted, reloaded or reached by Back.

import { same } from "../core/arrays.js";
import { sceneOf } from "../core/scenes.js";
import { initialValues, LESSON_FIELDS, NOTHING_OWN, OWN_FIELDS } from "../core/state.js";
import { inputOf } from "../model/layer.js";
import { ARRIVAL, goneTo, leaving } from "../model/navigation.js";
import { forAnotherInput } from "../model/picture.js";
import { beatOf, lessons, turnedTo } from "./stops.js";

/** @import { Picture, State } from "../core/state.js" */

/** @typedef {ReturnType<typeof import("../model/link.js").readLink>} ReadLink */

/**
 * A link has no room for the photo, but the page may still have it.
 * @param {Picture} linked
 * @param {State[]} known
 */
function sourceOf({ picture, digit }, known) {
  const { original, strokes } =
    known
      .flatMap((state) => [state, state.kept])
      .find((own) => own?.original && same(own.picture, picture) && same(own.digit, digit)) ?? NOTHING_OWN;
  return { original, strokes };
}

/**
 * @param {State} state
 * @param {ReadLink} link
 * @param {State[]} known The states that Undo and Redo hold.
 * @returns {State}
 */
export function opened(state, { values, namesScene, version }, known = []) {
  const leftByUser = state.kept?.left ?? leaving(state);
  /** @param {Pick<State, keyof typeof OWN_FIELDS>} own */
  const unlinkedOf = (own) => ({
    ...sourceOf(own, [state, ...known]),
    left: same(inputOf(own), inputOf(state.kept ?? state)) ? leftByUser : forAnotherInput(leftByUser),
  });
  const linked = { ...state, ...ARRIVAL, choice: null, ...values, ...unlinkedOf(values) };
  if (!values.lesson || !values.kept) return linked;
  // Version 1 wrote a stop's sample just as it wrote the user's picture.
  const beat = beatOf(linked);
  const isLent = version === 1 && beat && !beat.own && same(values.kept.picture, beat.setup.picture);
  const own = isLent ? NOTHING_OWN : values.kept;
  const kept = { ...own, ...unlinkedOf(own) };
  if (namesScene) return { ...linked, kept, stop: Math.min(values.stop, lessons.get(values.lesson)?.length ?? 1) };
  return { ...linked, ...turnedTo({ ...linked, kept }, values.lesson, values.stop) };
}

/**
 * What is left of a link whose lesson cannot be had: its scene, or else what the lesson had put aside for the user.
 * @param {ReadLink} link
 * @returns {ReadLink}
 */
export function withoutLesson(link) {
  const outside = { ...initialValues(LESSON_FIELDS), kept: null };
  return { ...link, values: { ...link.values, ...(!link.namesScene && link.values.kept), ...outside } };
}

/**
 * Whether going to `next` changes more than the user's place, so that Undo should take it back.
 * @param {State} state
 * @param {State} next
 */
export function replacesWork(state, next) {
  const moved = { ...state, ...goneTo(state, next.view, next.scene) };
  const keys = ["lesson", ...Object.keys({ ...OWN_FIELDS, ...sceneOf(next).fields })];
  return keys.some((key) => !same(Reflect.get(moved, key), Reflect.get(next, key)));
}
