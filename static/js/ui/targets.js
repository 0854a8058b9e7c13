// Pointing at a cell previews what it touches, and pressing it picks it.

import { pause } from "../core/player.js";
import { store } from "../core/store.js";

/** @import { State, Target } from "../core/state.js" */

/** @param {Target} target */
export function pickTarget(target) {
  pause();
  store.set({ pick: target, hover: null });
}

/** A grid's actions. @param {string} on The grid's name. @param {number} [layer] Which of several such grids. */
export const targets = (on, layer = 0) => ({
  pick: (/** @type {number} */ cell) => pickTarget({ on, layer, cell }),
  hover: (/** @type {number | null} */ cell) => store.set({ hover: cell === null ? null : { on, layer, cell } }),
});

/** @param {State} state @param {string} on */
export const pickedIn = ({ pick }, on, layer = 0) =>
  pick?.on === on && (pick.layer ?? 0) === layer ? pick.cell : undefined;

/** What the highlights follow. @param {State} state */
export const pointedAt = (state) => state.hover ?? state.pick;
