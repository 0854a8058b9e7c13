// From arrays and settings that were given in Python to a scene's state.

import { post } from "../js/core/api.js";
import { flat, shapeOf } from "../js/core/arrays.js";
import { VIEWS } from "../js/core/contents.js";
import { t } from "../js/core/i18n.js";
import { Problem } from "../js/core/problem.js";
import { sceneNames, sceneOf } from "../js/core/scenes.js";
import { INITIAL, initialValues, PAGE_FIELDS, SCENE_FIELDS } from "../js/core/state.js";
import { atFirstWrong, attemptOf, markingOf, shownMap } from "../js/model/marking.js";
import { fitted } from "../js/model/own-arrays.js";
import { described, needsOf } from "../js/model/showing.js";
import { textOf } from "../js/ui/alert.js";
import { NAMES, orProblem } from "../js/ui/numbers/draft.js";
import { loadView } from "../js/views/index.js";

/** @import { Field } from "../js/core/fields.js" */
/** @import { Patch, State } from "../js/core/state.js" */

/** A refusal that only a caller in Python can meet, so that the catalogues have no text for it. */
export class Complaint extends Error {}

/**
 * @param {string} kind
 * @param {string} name
 * @param {string[]} names
 */
function requireName(kind, name, names) {
  if (!names.includes(name)) throw new Complaint(`There is no ${kind} "${name}". Choose from ${names.join(", ")}.`);
}

/**
 * As a link would give it back. One number may stand for a pair, as it does there.
 * @param {Record<string, Field<unknown>>} fields
 * @param {string} key
 * @param {unknown} value
 */
function setting(fields, key, value) {
  requireName("setting", key, Object.keys(fields));
  const { initial, read, write } = fields[key];
  if (value === null) return initial;
  try {
    return read(typeof value === "number" || typeof value === "string" ? String(value) : write(value));
  } catch {
    const given = Array.isArray(value) && flat(value).length > 4 ? "these numbers" : JSON.stringify(value);
    throw new Complaint(`Tanoji cannot show ${given} as ${key}.`);
  }
}

/**
 * What the Your numbers box would make of the same arrays.
 * @param {State} state
 * @param {Record<string, unknown>} given
 * @returns {Patch}
 */
function arraysWritten(state, given) {
  const own = sceneOf(state).arrays;
  if (!own) return {};
  const arrays = own.read(state);
  /** @type {Parameters<typeof own.write>[1]} */
  const changed = {};
  for (const name of NAMES) {
    const array = arrays[name];
    if (!array || (given[name] ?? null) === null) continue;
    const list = Array.isArray(given[name]) ? given[name] : [given[name]];
    const channels = shapeOf(changed.x ?? arrays.x.values)[0];
    const values = orProblem(() => fitted(array, { shape: shapeOf(list), values: flat(list) }, { channels }));
    if (values instanceof Problem)
      throw new Complaint(t("numbers.fault", { title: t(array.label), why: textOf(values) }));
    Object.assign(changed, { [name]: values });
  }
  return Object.keys(changed).length ? own.write(state, changed) : {};
}

/**
 * @param {string} view
 * @param {string | null} named Null for the view's first scene.
 * @param {Record<string, unknown>} values Link keys. The scene's own arrays are `x` (or `numbers`), `w` and `b`.
 * @returns {Promise<State>}
 */
export async function stateWith(view, named, { numbers, ...values }) {
  requireName("view", view, VIEWS);
  await loadView(view);
  const scene = named ?? sceneNames(view)[0];
  requireName("scene", scene, sceneNames(view));
  const { fields: own, arrays } = sceneOf({ view, scene });
  const start = { ...INITIAL, ...initialValues(own), view, scene };
  const given = { ...(numbers !== undefined && { [arrays ? "x" : "numbers"]: numbers }), ...values };
  const fields = { ...PAGE_FIELDS, ...SCENE_FIELDS, ...own };
  const taken = arrays?.read(start) ?? {};
  const others = Object.entries(given).filter(([key]) => !(key in taken));
  const settings = Object.fromEntries(others.map(([key, value]) => [key, setting(fields, key, value)]));
  const state = { ...start, ...settings };
  // New arrays start a scene afresh, but the step and the filter were asked for.
  return { ...state, ...arraysWritten(state, given), step: state.step, filter: state.filter, notice: null };
}

/**
 * As after Check my answer: at the first wrong cell, if there is one.
 * @param {State} state
 * @param {string} text
 * @returns {Promise<State>}
 */
export async function answered(state, text) {
  const scene = sceneOf(state);
  const trace = await scene.load(state, new AbortController().signal);
  const loaded = { ...state, loaded: { scene, needs: needsOf(state), trace } };
  const { frame } = described(scene, state, trace);
  if (!frame.output) throw new Complaint("This scene has no output to check an answer against.");
  const attempt = attemptOf(text, await post("numbers", { text }), shownMap(frame));
  const checked = { ...loaded, attempt, quiz: false, asking: false };
  return { ...checked, ...atFirstWrong(checked, markingOf(checked, frame)) };
}
