// Going to another view, scene, language or link. Each is loaded first, so that the state changes all at once.

import { addressOpened, leaveInHistory } from "../core/address.js";
import { same } from "../core/arrays.js";
import { loadText } from "../core/i18n.js";
import { hasCode, Problem } from "../core/problem.js";
import { NOTHING_OWN, only, PAGE_FIELDS } from "../core/state.js";
import { store } from "../core/store.js";
import { loadLesson } from "../lessons/loading.js";
import { beatOf, lessons, turnedTo } from "../lessons/stops.js";
import { readLink, viewOfLink } from "../model/link.js";
import { ARRIVAL, goneTo, leaving } from "../model/navigation.js";
import { attempt, report } from "../ui/alert.js";
import { loadView } from "../views/index.js";

/** @import { Patch, State } from "../core/state.js" */

let latest = 0;

/**
 * Of several journeys that are loading at once, only the last arrives.
 * @param {Promise<unknown>} loading
 * @param {() => void} arrive
 */
async function travel(loading, arrive) {
  const turn = ++latest;
  await loading;
  if (turn === latest) arrive();
}

/**
 * Goes there so that Back returns.
 * @param {string} view
 * @param {string} [scene]
 */
export const visit = (view, scene) =>
  attempt(() =>
    travel(loadView(view), () => {
      leaveInHistory();
      store.set(goneTo(store.state, view, scene));
    }),
  );

/**
 * The layer takes the place of the user's own, so Undo returns too.
 * @param {Patch} layer
 */
export const openInConvolution = (layer) =>
  attempt(() =>
    travel(loadView("conv"), () => {
      leaveInHistory();
      store.edit({ ...goneTo(store.state, "conv"), ...layer });
    }),
  );

/** @param {string} lang */
export const speak = (lang) =>
  attempt(async () => {
    await loadText(lang);
    store.set({ lang });
  });

/**
 * @param {State} state
 * @param {ReturnType<typeof readLink>} link
 * @returns {State}
 */
function opened(state, { values, namesScene }) {
  // A link has no room for the photo, but Back to the same picture still has it.
  const { original, strokes } = same(values.picture, state.picture) ? state : NOTHING_OWN;
  const linked = { ...state, ...ARRIVAL, choice: null, left: leaving(state), ...values, original, strokes };
  if (!values.lesson) return linked;
  const beat = beatOf(linked);
  const isLent = beat && !beat.own && same(values.kept?.picture, beat.setup.picture);
  const kept =
    state.kept && same(values.kept?.picture, state.kept.picture) ? state.kept : isLent ? NOTHING_OWN : values.kept;
  if (namesScene) return { ...linked, kept, stop: Math.min(values.stop, lessons.get(values.lesson)?.length ?? 1) };
  return { ...linked, ...turnedTo({ ...linked, kept }, values.lesson, values.stop) };
}

/**
 * Opens the default scene, and says why.
 * @param {unknown} problem
 */
export async function openDefault(problem) {
  await Promise.all([loadView(viewOfLink("")), loadText(store.state.lang)]);
  store.set({ ...opened(store.state, readLink("")), ...only(store.state, PAGE_FIELDS) });
  addressOpened();
  report(problem);
}

/** @param {Promise<unknown>} [ready] Something else that the first drawing needs. */
export async function openAddress(ready) {
  const { hash } = location;
  try {
    await Promise.all([ready, loadView(viewOfLink(hash)), loadText(store.state.lang)]);
    const link = readLink(hash);
    const { lang, lesson } = link.values;
    await travel(Promise.all([loadText(lang), lesson && loadLesson(lesson)]), () => {
      if (location.hash !== hash) return;
      store.set(opened(store.state, link));
      addressOpened();
    });
  } catch (problem) {
    if (!(problem instanceof Problem) || hasCode(problem, "offline")) throw problem;
    await openDefault(problem);
  }
}
