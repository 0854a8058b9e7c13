// Pairs each state with its trace. New settings are never drawn with old numbers.

import { clamp, same } from "../core/arrays.js";
import { player } from "../core/player.js";
import { Problem } from "../core/problem.js";
import { sceneOf } from "../core/scenes.js";
import { store } from "../core/store.js";
import { report, whileBusy } from "../ui/alert.js";
import { refreshControls } from "../ui/controls.js";
import { openDefault } from "./navigation.js";
import { draw, isMounted } from "./stage.js";

/** @import { State } from "../core/state.js" */

/** @type {{ needs: unknown[], trace: unknown, state?: State } | undefined} */
let ready;
/** @type {{ needs: unknown[], request: AbortController } | undefined} */
let awaited;

export function render() {
  const { state } = store;
  const scene = sceneOf(state);
  if (!scene) return;
  const needs = [scene, ...scene.needs(state)];
  if (awaited && !same(awaited.needs, needs)) {
    awaited.request.abort();
    awaited = undefined;
  }
  player.waiting = !same(ready?.needs, needs);
  if (ready && !player.waiting) {
    const timeline = scene.timeline(state, ready.trace);
    const step = clamp(state.step ?? timeline.start ?? 1, 1, timeline.count);
    player.follow(timeline);
    if (step !== state.step) return store.set({ step });
    ready.state = state;
    draw(state, ready.trace, { index: step - 1, phase: player.phase(state) });
  } else {
    if (!awaited) whileBusy(() => load(state, needs));
    if (isMounted(state)) refreshControls();
  }
}

/** @param {State} state @param {unknown[]} needs */
async function load(state, needs) {
  const request = new AbortController();
  awaited = { needs, request };
  try {
    const trace = await sceneOf(state).load(state, request.signal);
    if (request.signal.aborted) return;
    [ready, awaited] = [{ needs, trace }, undefined];
  } catch (problem) {
    if (request.signal.aborted) return;
    awaited = undefined;
    return recover(problem, store.state);
  }
  render();
}

/** A change that fails is taken back, so the scene stays. @param {unknown} problem @param {State} wanted */
function recover(problem, wanted) {
  const isOffline = problem instanceof Problem && problem.code === "offline";
  if (ready?.state) store.restore(ready.state);
  else if (problem instanceof Problem && !isOffline) return openDefault(new Problem("damaged_link"));
  report(problem, () => store.edit(wanted));
}
