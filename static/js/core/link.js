// The scene as text after "#", and back.

import { same, zeros } from "./arrays.js";
import { insist, oneOf } from "./fields.js";
import { isPossible } from "./layer.js";
import { Problem } from "./problem.js";
import { sceneNames, sceneOf } from "./scenes.js";
import { initialValues, PAGE_FIELDS, SCENE_FIELDS, VIEWS } from "./state.js";

/** @import { Field } from "./fields.js" */
/** @import { State } from "./state.js" */

const VERSION = 1;

/** @param {{ view: string, scene: string }} state @returns {Record<string, Field<any>>} */
const fieldsOf = (state) => ({ ...PAGE_FIELDS, ...SCENE_FIELDS, ...sceneOf(state).fields });

/** Values never change in place, so a large picture is written out only once. @type {WeakMap<object, string>} */
const written = new WeakMap();

/** @param {Field<any>} field @param {any} value */
function write(field, value) {
  if (typeof value !== "object") return field.write(value);
  if (!written.has(value)) written.set(value, field.write(value));
  return written.get(value);
}

/** @param {State & Record<string, unknown>} state */
export function writeLink(state) {
  const parts = [`v=${VERSION}`, `view=${state.view}`];
  if (state.scene !== sceneNames(state.view)[0]) parts.push(`scene=${state.scene}`);
  for (const [key, field] of Object.entries(fieldsOf(state))) {
    if (!same(state[key], field.initial)) parts.push(`${key}=${write(field, state[key])}`);
  }
  return `#${parts.join("&")}`;
}

/** @param {string} hash */
const keysOf = (hash) => new URLSearchParams(hash.slice(1));

/** The view to load before the rest can be read. @param {string} hash */
export const viewOfLink = (hash) => VIEWS.find((view) => view === keysOf(hash).get("view")) ?? VIEWS[0];

/** @param {string} hash @returns {Partial<State>} */
export function readLink(hash) {
  const keys = keysOf(hash);
  if (Number(keys.get("v")) > VERSION) throw new Problem("newer_link");
  try {
    oneOf(String(VERSION)).read(keys.get("v") ?? "1");
    const view = oneOf(...VIEWS).read(keys.get("view") ?? VIEWS[0]);
    const scene = oneOf(...sceneNames(view)).read(keys.get("scene") ?? sceneNames(view)[0]);
    const fields = fieldsOf({ view, scene });
    const state = /** @type {State & Record<string, unknown>} */ ({ ...initialValues(fields), view, scene });
    insist(hash.length < 2 || ["v", "view", "scene", ...Object.keys(fields)].some((key) => keys.has(key)));
    for (const [key, text] of keys) if (Object.hasOwn(fields, key)) state[key] = fields[key].read(text);
    if (!keys.has("b")) state.b = zeros(state.w.length);
    insist(isPossible(state));
    return state;
  } catch {
    throw new Problem("damaged_link");
  }
}
