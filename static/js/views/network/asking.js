// Which network is asked: the built-in reader, or the user's own model with one of its scalings.

import { constant, post } from "../../core/api.js";
import { same } from "../../core/arrays.js";
import { optional } from "../../core/fields.js";
import { modelAt, reminding } from "../../ui/model-file.js";

/** @import { Field } from "../../core/fields.js" */
/** @import { Replies, Requests, TriedScaling } from "../../core/wire.js" */
/** @import { With } from "../../types.js" */
/** @import { OwnModel } from "../../ui/model-file.js" */

/** @typedef {{ model: OwnModel, scaling: TriedScaling }} Own */

/** @type {Field<string>} */
const name = { initial: "", write: encodeURIComponent, read: String };

/** Without a `scaling`, the best is used. */
export const modelFields = { model: optional(name), scaling: optional(name) };

/** @typedef {With<typeof modelFields>} ModelState */

/**
 * Nothing for the built-in reader, which also stands in for a model whose file is missing.
 * @param {ModelState} state
 * @returns {Own | undefined}
 */
export function ownIn(state) {
  const model = modelAt(state.model);
  const named = (/** @type {string | null} */ wanted) => model?.scalings.find(({ name }) => name === wanted);
  return model && { model, scaling: named(state.scaling) ?? named(model.scaling) ?? model.scalings[0] };
}

/** @param {ModelState} state */
export const modelNeeds = (state) => [modelAt(state.model), ownIn(state)?.scaling];

/** @type {Map<string, { needs: unknown[], value: unknown }>} */
const latest = new Map();

/**
 * Going to another layer or cell changes few of a trace's parts, so the last of each is kept.
 * @template T
 * @param {string} part
 * @param {unknown[]} needs
 * @param {() => Promise<T>} get
 */
export async function reusing(part, needs, get) {
  const known = latest.get(part);
  if (known && same(known.needs, needs)) return /** @type {T} */ (known.value);
  const value = await get();
  latest.set(part, { needs, value });
  return value;
}

/** @type {{ request: string, reply: Replies["network"] } | undefined} */
let foreseen;

/**
 * Keeps an answer of the built-in reader that came before it was asked for.
 * @param {Requests["network"]} request
 * @param {Replies["network"]} reply
 */
export function foresee(request, reply) {
  foreseen = { request: JSON.stringify(request), reply };
}

/**
 * @template {"network" | "network/unit" | "network/digits"} R
 * @param {Own | undefined} own
 * @param {R} route
 * @param {Requests[R]} request
 * @param {AbortSignal} signal
 * @returns {Promise<Replies[R]>}
 */
export async function askNetwork(own, route, request, signal) {
  const whole = { ...request, model: own?.model.id, scaling: own?.scaling.name };
  const ask = () => reminding(own?.model, () => post(route, whole, signal), signal);
  const text = JSON.stringify(whole);
  if (route === "network" && text === foreseen?.request) return /** @type {Replies[R]} */ (foreseen.reply);
  return own ? reusing(route, [text], ask) : ask();
}

/**
 * @param {Own | undefined} own
 * @param {AbortSignal} signal
 */
export function structureOf(own, signal) {
  if (!own) return constant("network/structure");
  const ask = () => post("network/structure", { model: own.model.id }, signal);
  return reusing("structure", [own.model.id], () => reminding(own.model, ask, signal));
}
