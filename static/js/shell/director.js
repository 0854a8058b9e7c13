// Keeps the store supplied with the trace that its state needs.

import { same } from "../core/arrays.js";
import { hasCode, Problem } from "../core/problem.js";
import { sceneOf } from "../core/scenes.js";
import { only, PASSING } from "../core/state.js";
import { store } from "../core/store.js";
import { isLoaded, isSameScene, needsOf } from "../model/showing.js";
import { clearAlert, report, whileBusy } from "../ui/alert.js";
import { openDefault } from "./navigation.js";

/** @import { State } from "../core/state.js" */

/**
 * It stays after a lost connection, so that only Retry or another change asks again.
 * @type {{ needs: unknown[], request: AbortController } | undefined}
 */
let asked;

export function loadTrace() {
  const { state } = store;
  const needs = needsOf(state);
  if (!sceneOf(state) || same(asked?.needs, needs)) return;
  asked?.request.abort();
  asked = undefined;
  if (isLoaded(state)) return;
  asked = { needs, request: new AbortController() };
  const { signal } = asked.request;
  whileBusy(() => load(state, needs, signal));
}

export function askAgain() {
  clearAlert();
  asked = undefined;
  loadTrace();
}

/**
 * @param {State} state
 * @param {unknown[]} needs
 * @param {AbortSignal} signal
 */
async function load(state, needs, signal) {
  const scene = sceneOf(state);
  let trace;
  try {
    trace = await scene.load(state, signal);
  } catch (problem) {
    return signal.aborted || recover(problem);
  }
  if (signal.aborted) return;
  if (store.state.unanswered) clearAlert();
  store.set({ loaded: { scene, needs, trace } });
}

/**
 * What was typed outlasts a lost connection. A change that cannot be shown at all is taken back.
 * @param {unknown} problem
 */
function recover(problem) {
  const wanted = store.state;
  const held = /** @type {State | null} */ (wanted.held);
  const isOffline = hasCode(problem, "offline");
  if (isOffline && (!held || isSameScene(held, wanted))) {
    store.set({ unanswered: true, playing: false });
    return report(problem, askAgain);
  }
  if (!held && problem instanceof Problem) return openDefault(new Problem("damaged_link"));
  if (held) store.rollBack(held);
  report(problem, () => store.edit({ ...wanted, ...only(store.state, PASSING) }));
}
