// Keeps the store supplied with the trace that its state needs.

import { same } from "../core/arrays.js";
import { hasCode, isUnreached, Problem } from "../core/problem.js";
import { sceneOf } from "../core/scenes.js";
import { only, PASSING } from "../core/state.js";
import { store } from "../core/store.js";
import { say } from "../core/words.js";
import { refusedStop } from "../lessons/guide.js";
import { isLoaded, isSameScene, needsOf } from "../model/showing.js";
import { clearAlert, report, whileBusy } from "../ui/alert.js";
import { openDefault } from "./navigation.js";

/** @import { State } from "../core/state.js" */

/**
 * It stays after a lost connection, so that only Retry or another change asks again.
 * @type {{ needs: unknown[], request: AbortController } | undefined}
 */
let asked;
/**
 * The state before each change that is still to be shown, oldest first.
 * @type {State[]}
 */
let trail = [];
let seen = store.state;

export function loadTrace() {
  const [before, { state }] = [seen, store];
  const needs = needsOf(state);
  seen = state;
  if (!state.held) trail = [];
  if (before.unanswered && !state.unanswered) clearAlert();
  if (!sceneOf(state) || same(asked?.needs, needs)) return;
  asked?.request.abort();
  asked = undefined;
  if (isLoaded(state)) return;
  if (before !== state) trail.push(before);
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
  if (!signal.aborted) store.set({ loaded: { scene, needs, trace } });
}

/**
 * Returns to a state of the trail, and forgets what came after it.
 * @param {number} place
 */
function takeBack(place) {
  const older = trail.slice(0, place);
  store.rollBack(trail[place]);
  trail = older;
}

/**
 * What was typed outlasts a lost connection. A change that cannot be shown is taken back, but none before it.
 * @param {unknown} problem
 */
function recover(problem) {
  const wanted = store.state;
  const held = /** @type {State | null} */ (wanted.held);
  const isOffline = isUnreached(problem) || hasCode(problem, "upgraded");
  if (isOffline && (!held || isSameScene(held, wanted))) {
    store.set({ unanswered: true, playing: false });
    return report(problem, askAgain);
  }
  const atStop = refusedStop(wanted, problem);
  if (!held && problem instanceof Problem) return openDefault(atStop ?? new Problem("damaged_link"));
  if (!isOffline) store.set({ unanswered: false });
  if (held) takeBack(trail.findLastIndex((state) => !isOffline || isSameScene(held, state)));
  if (hasCode(problem, "not_recorded")) return store.set({ notice: say("error.not_recorded") });
  report(atStop ?? problem, () => store.edit({ ...wanted, ...only(store.state, PASSING) }));
}
