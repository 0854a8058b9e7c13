// Finding the grids that are on the screen.

import { isNamed } from "../../model/figures.js";

/** @import { Target } from "../../core/state.js" */
/** @import { Grid } from "./grid.js" */

/**
 * Each grid, by its surface.
 * @type {WeakMap<EventTarget, Grid>}
 */
export const owners = new WeakMap();

export const gridsOnScreen = () =>
  [...document.querySelectorAll("main .grid")].flatMap((surface) => owners.get(surface) ?? []);

/** @param {Omit<Target, "cell">} target */
export const gridAt = (target) => gridsOnScreen().find(({ look }) => isNamed(look, target));
