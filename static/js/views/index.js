// Each view's code is loaded when it is first wanted.

import { views } from "../core/scenes.js";

/** @param {string} view */
export async function loadView(view) {
  if (!views.has(view)) views.set(view, (await import(`./${view}/index.js`)).default);
}
