// Going to another view, scene, language or link. Each is loaded first, so that the state changes all at once.

import { addressOpened, leaveInHistory, OPENING } from "../core/address.js";
import { loadText } from "../core/i18n.js";
import { hasCode, isUnreached, Problem } from "../core/problem.js";
import { only, PAGE_FIELDS } from "../core/state.js";
import { store } from "../core/store.js";
import { loadLesson } from "../lessons/loading.js";
import { opened, replacesWork, withoutLesson } from "../lessons/opening.js";
import { chained } from "../model/chaining.js";
import { readLink, viewOfLink } from "../model/link.js";
import { goneTo } from "../model/navigation.js";
import { attempt, report } from "../ui/alert.js";
import { dialogInFront } from "../ui/controls/dialog.js";
import { loadView } from "../views/index.js";

/** @import { Patch, State } from "../core/state.js" */
/** @import { Matrix } from "../types.js" */

let latest = 0;

/**
 * Of several journeys that are loading at once, only the last arrives.
 * @template T
 * @param {Promise<T>} loading
 * @param {(loaded: T) => void} arrive
 */
async function travel(loading, arrive) {
  const turn = ++latest;
  const loaded = await loading;
  if (turn === latest) arrive(loaded);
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

/**
 * @param {Matrix[]} maps
 * @param {string} view
 */
export const openAsInput = (maps, view) =>
  attempt(() =>
    travel(loadView(view), () => {
      const patch = chained(store.state, maps, view);
      leaveInHistory();
      store.edit(patch);
    }),
  );

/** @param {string} lang */
export const speak = (lang) =>
  attempt(async () => {
    await loadText(lang);
    store.set({ lang });
  });

/**
 * Undo brings back whatever a link takes the place of.
 * @param {State} linked
 */
function arriveAt(linked) {
  dialogInFront()?.close();
  if (store.state.loaded && replacesWork(store.state, linked)) store.edit(linked);
  else store.set(linked);
  addressOpened();
}

/**
 * Opens the default scene, and says why.
 * @param {unknown} problem
 */
export async function openDefault(problem) {
  const { link } = await loadLink(OPENING);
  arriveAt({ ...opened(store.state, link), ...only(store.state, PAGE_FIELDS) });
  report(problem);
}

/**
 * Whether asking again would be no use.
 * @param {unknown} problem
 */
const isRefusal = (problem) => problem instanceof Problem && !isUnreached(problem);

/** @param {unknown} problem */
function asRefusal(problem) {
  if (isRefusal(problem)) return problem;
  throw problem;
}

/**
 * A link whose lesson is missing or damaged still opens what it holds itself.
 * @param {string} hash
 * @param {Promise<unknown>} [ready]
 */
async function loadLink(hash, ready) {
  await Promise.all([ready, loadView(viewOfLink(hash)), loadText(store.state.lang)]);
  const link = readLink(hash);
  const { lang, lesson } = link.values;
  const [, refusal] = await Promise.all([loadText(lang), lesson ? loadLesson(lesson).catch(asRefusal) : undefined]);
  if (!refusal) return { link };
  const isElsewhere = link.namesScene && hasCode(refusal, "lesson_missing");
  return { link: withoutLesson(link), refusal: isElsewhere ? new Problem("lesson_elsewhere") : refusal };
}

/** @param {Promise<unknown>} [ready] Something else that the first drawing needs. */
export function openAddress(ready) {
  const { hash } = location;
  return attempt(async () => {
    try {
      await travel(loadLink(hash, ready), ({ link, refusal }) => {
        arriveAt(opened(store.state, link, store.remembered));
        if (refusal) report(refusal);
      });
    } catch (problem) {
      if (isRefusal(problem)) return openDefault(problem);
      if (store.state.loaded) addressOpened(); // the old scene stays, so the address must follow it again
      throw problem;
    }
  });
}
