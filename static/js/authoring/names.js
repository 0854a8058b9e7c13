// What people call a scene's numbers and parts. A name may mean something else in one view or scene.

import { hasText, t } from "../core/i18n.js";

/**
 * @param {"fact" | "part"} kind
 * @param {string} name
 * @param {{ view: string, scene: string }} place
 * @returns {string | undefined}
 */
export function nameOf(kind, name, { view, scene }) {
  const keys = [`${view}.${scene}.${name}`, `${view}.${name}`, name].map((key) => `authoring.${kind}.${key}`);
  const key = keys.find(hasText);
  return key && t(key);
}
