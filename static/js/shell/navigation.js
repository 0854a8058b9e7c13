// Going to another view, scene or language. Each is loaded first, so that the state changes all at once.

import { addressOpened, leaveInHistory } from "../core/address.js";
import { styleSheet } from "../core/api.js";
import { same } from "../core/arrays.js";
import { loadText } from "../core/i18n.js";
import { readLink, viewOfLink } from "../core/link.js";
import { sceneNames, sceneOf, views } from "../core/scenes.js";
import { SCENE_FIELDS, UNLINKED } from "../core/state.js";
import { store } from "../core/store.js";
import { attempt, loaded, report } from "../ui/alert.js";

/** @import { Scene } from "../types.js" */
/** @import { Patch } from "../core/store.js" */

/** What the user left behind: a value for each field, a step for each scene, a scene for each view. */
const memory = new Map();
let latest = 0;

/** @param {string} view @param {string} lang */
export async function loadView(view, lang) {
  const module = loaded(import(`../views/${view}/index.js`));
  // Undo can return to any view that has been open, so each needs its words in this language.
  const texts = ["common", view, ...views.keys()].map((part) => loadText(lang, part));
  await Promise.all([module, styleSheet(`views/${view}`), ...texts]);
  views.set(view, (await module).default);
}

/** Some scenes also link a shared key, which must stay as it is from view to view. @param {Scene<any, any>} scene */
const ownFields = ({ fields }) => Object.entries(fields).filter(([key]) => !(key in UNLINKED));

function remember() {
  const state = /** @type {Patch & typeof store.state} */ (store.state);
  const scene = sceneOf(state);
  if (!scene) return;
  memory.set(state.view, state.scene).set(scene, state.step);
  for (const [key, field] of ownFields(scene)) memory.set(field, state[key]);
}

/** @param {string} view */
export const pictureScene = (view) => sceneNames(view).find((scene) => !sceneOf({ view, scene }).example);

/** A picture that the user chose follows them from view to view. @param {string} view */
function sceneToOpen(view) {
  const hasOwnPicture = !same(store.state.x, SCENE_FIELDS.x.initial);
  return memory.get(view) ?? ((hasOwnPicture && pictureScene(view)) || sceneNames(view)[0]);
}

/** @param {Patch} values @param {boolean} [afresh] Start from the scene's defaults, not from where it was left. */
export async function go(values, afresh = false) {
  const turn = ++latest;
  const { view = store.state.view, lang = store.state.lang } = values;
  await loadView(view, lang);
  if (turn !== latest) return;
  remember();
  const scene = values.scene ?? (afresh ? sceneNames(view)[0] : sceneToOpen(view));
  const next = sceneOf({ view, scene });
  const recall = (/** @type {object} */ key) => (afresh ? undefined : memory.get(key));
  const own = ownFields(next).map(([key, field]) => [key, recall(field) ?? field.initial]);
  const arrival = { step: recall(next) ?? null, phase: 0, term: null, pick: null, hover: null, playing: false };
  const moves = afresh || next !== sceneOf(store.state);
  store.set({ ...(moves && { ...Object.fromEntries(own), ...arrival }), ...values, view, scene });
}

/** Goes there so that Back returns. @param {Patch} values */
export const visit = (values) =>
  attempt(() => {
    leaveInHistory();
    return go(values);
  });

export const lessons = () => loaded(import("./lesson.js"));

/** Opens the default scene, and says why. @param {unknown} problem */
export async function openDefault(problem) {
  await loadView(viewOfLink(""), store.state.lang);
  await go({ digit: null, ...readLink(""), lang: store.state.lang }, true);
  addressOpened();
  report(problem);
}

/** @param {Promise<unknown>} [ready] Something else that the first drawing needs. */
export async function openAddress(ready) {
  const { hash } = location;
  await Promise.all([ready, loadView(viewOfLink(hash), store.state.lang)]);
  let values;
  try {
    values = { digit: null, ...readLink(hash) };
  } catch (problem) {
    return openDefault(problem);
  }
  await (values.lesson ? (await lessons()).openLesson(values) : go(values, true));
  addressOpened();
}
