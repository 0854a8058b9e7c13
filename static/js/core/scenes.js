// The views that have been loaded. The state never names one that has not.

/** @import { Scene, View } from "../types.js" */

/** @type {Map<string, View>} */
export const views = new Map();

/** @param {string} view */
export const sceneNames = (view) => Object.keys(views.get(view) ?? {});

/**
 * @param {{ view: string, scene: string }} state
 * @returns {Scene<any, any>}
 */
export const sceneOf = ({ view, scene }) => /** @type {View} */ (views.get(view))?.[scene];
