// The projector's scene on a phone.

import { same } from "../core/arrays.js";
import { Problem } from "../core/problem.js";
import { sceneOf } from "../core/scenes.js";
import { PAGE_FIELDS, PASSING } from "../core/state.js";
import { store } from "../core/store.js";
import { beatsOf } from "../lessons/beats.js";
import { checkedLesson } from "../lessons/format.js";
import { files } from "../lessons/listing.js";
import { loadLesson } from "../lessons/loading.js";
import { opened } from "../lessons/opening.js";
import { lessons } from "../lessons/stops.js";
import { readLink, viewOfLink } from "../model/link.js";
import { needsOf } from "../model/showing.js";
import { modelKeyIn } from "../take-home/subjects.js";
import { modelAt } from "../ui/model-file.js";
import { loadView } from "../views/index.js";
import { keepLoan } from "./ticket.js";

/** @import { Patch, State } from "../core/state.js" */

/**
 * Without the phone's language and the like, which stay as they are.
 * @param {State} state
 * @returns {Patch}
 */
export const scenePart = (state) =>
  Object.fromEntries(Object.entries(state).filter(([key]) => !(key in PAGE_FIELDS || key in PASSING)));

/**
 * The lecturer's own lesson is only lent: it does not join the student's menu, or push their files out of it.
 * @param {string} text From `projectedLesson`.
 */
export async function borrowLesson(text) {
  const { id, file: value } = JSON.parse(text);
  const file = await checkedLesson(value);
  lessons.set(id, await beatsOf(file));
  files.set(id, file);
  keepLoan(text);
}

/** @param {string} link */
export async function stateAt(link) {
  const hash = link.replace(/^#?/, "#");
  await loadView(viewOfLink(hash));
  const read = readLink(hash);
  if (read.values.lesson) await loadLesson(read.values.lesson);
  return opened(store.state, read);
}

/**
 * A scene comes with its trace, so that the page never looks busy, and no later scene cuts the loading short.
 * @param {State} state
 * @param {AbortSignal} signal
 */
export async function traceFor(state, signal) {
  const [{ loaded }, scene, needs] = [store.state, sceneOf(state), needsOf(state)];
  const traced = same(loaded?.needs, needs) ? loaded : { scene, needs, trace: await scene.load(state, signal) };
  // The built-in network would stand in for the lecturer's, with other numbers and other answers.
  if (modelKeyIn(state) && !modelAt(modelKeyIn(state))) throw new Problem("model_forgotten");
  return traced;
}
