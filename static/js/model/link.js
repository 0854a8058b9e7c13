// The scene as text after "#", and back.

import { same, zeros } from "../core/arrays.js";
import { VIEWS } from "../core/contents.js";
import { insist, oneOf } from "../core/fields.js";
import { Problem } from "../core/problem.js";
import { sceneNames, sceneOf } from "../core/scenes.js";
import {
  initialValues,
  LESSON_FIELDS,
  NOTHING_OWN,
  OWN_FIELDS,
  only,
  PAGE_FIELDS,
  SCENE_FIELDS,
} from "../core/state.js";
import { inputOf, isPossible, layerFor } from "./layer.js";
import { migrated, VERSION, versionOf } from "./migrations.js";

/** @import { Field } from "../core/fields.js" */
/** @import { Linked, State } from "../core/state.js" */

/** @typedef {Record<string, Field<any>>} Fields */
/** @typedef {Linked & Pick<State, "view" | "scene" | "kept">} Link */

/** Before the keys of what a lesson has put aside for the user. */
const KEPT = "my.";

/**
 * Values never change in place, so a large picture is written out only once.
 * @type {WeakMap<object, string>}
 */
const written = new WeakMap();

/**
 * @param {Field<any>} field
 * @param {any} value
 */
function write(field, value) {
  if (typeof value !== "object") return field.write(value);
  if (!written.has(value)) written.set(value, field.write(value));
  return written.get(value);
}

/**
 * `key=value` for each value that is not its default.
 * @param {Fields} fields
 * @param {object} values
 */
export const pairsOf = (fields, values, prefix = "") =>
  Object.entries(fields)
    .filter(([key, field]) => !same(Reflect.get(values, key), field.initial))
    .map(([key, field]) => `${prefix}${key}=${write(field, Reflect.get(values, key))}`);

/** @param {Link} state */
export const scenePairs = (state) => [
  `view=${state.view}`,
  ...(state.scene === sceneNames(state.view)[0] ? [] : [`scene=${state.scene}`]),
  ...pairsOf({ ...SCENE_FIELDS, ...sceneOf(state).fields }, state),
];

/**
 * @param {Link} state
 * @param {string[]} scene Its pairs. A lesson's untouched stop needs few or none.
 */
export function writeLink(state, scene = scenePairs(state)) {
  const page = pairsOf({ ...PAGE_FIELDS, ...LESSON_FIELDS }, state);
  const kept = state.kept ? pairsOf(OWN_FIELDS, state.kept, KEPT) : [];
  return `#${[`v=${VERSION}`, ...scene, ...page, ...kept].join("&")}`;
}

/** @param {string} hash */
const keysOf = (hash) => new URLSearchParams(hash.slice(1));

/**
 * The view to load before the rest can be read.
 * @param {string} hash
 */
export const viewOfLink = (hash) => VIEWS.find((view) => view === keysOf(hash).get("view")) ?? VIEWS[0];

/**
 * @template {typeof OWN_FIELDS} F
 * @param {F} fields
 * @param {URLSearchParams} keys
 */
function readLayer(fields, keys, prefix = "") {
  const values = initialValues(fields);
  for (const [key, field] of Object.entries(fields)) {
    const text = keys.get(prefix + key);
    if (text !== null) Reflect.set(values, key, field.read(text));
  }
  if (!keys.has(`${prefix}b`)) values.b = zeros(values.w.length);
  // A link that names no filters takes the usual ones, whatever its input.
  if (!keys.has(`${prefix}w`) && !isPossible(values)) {
    Object.assign(values, only(layerFor(values, inputOf(values)), fields));
  }
  insist(isPossible(values));
  return values;
}

/**
 * @param {string} hash
 * @returns {{ values: Link, namesScene: boolean, version: number }}
 */
export function readLink(hash) {
  const given = keysOf(hash);
  if (Number(given.get("v")) > VERSION) throw new Problem("newer_link");
  try {
    const keys = migrated(given);
    const view = oneOf(...VIEWS).read(keys.get("view") ?? VIEWS[0]);
    const scene = oneOf(...sceneNames(view)).read(keys.get("scene") ?? sceneNames(view)[0]);
    const fields = { ...PAGE_FIELDS, ...LESSON_FIELDS, ...SCENE_FIELDS, ...sceneOf({ view, scene }).fields };
    insist(hash.length < 2 || ["v", "view", "scene", ...Object.keys(fields)].some((key) => keys.has(key)));
    const kept = keys.has("lesson") ? { ...NOTHING_OWN, ...readLayer(OWN_FIELDS, keys, KEPT) } : null;
    const values = { ...readLayer(fields, keys), view, scene, kept };
    return { values, namesScene: keys.has("view"), version: versionOf(keys) };
  } catch {
    throw new Problem("damaged_link");
  }
}
