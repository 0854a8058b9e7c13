// Which network is asked: the built-in reader, or the user's own model with one of its scalings.

import { constant, post } from "../../core/api.js";
import { same } from "../../core/arrays.js";
import { optional } from "../../core/fields.js";
import { modelAt, reminding, reopenModel } from "../../ui/model-file.js";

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

/**
 * After a reload, the model is first fetched from the browser's storage.
 * @param {ModelState} state
 * @param {AbortSignal} signal
 */
export async function ownFor(state, signal) {
  if (state.model) await reopenModel(state.model, signal);
  return ownIn(state);
}

/** @param {ModelState} state */
export const modelNeeds = (state) => [state.model, modelAt(state.model), ownIn(state)?.scaling];

/**
 * A request that was called off before its reply came is no use to anyone.
 * @typedef {{ needs: unknown[], reply: Promise<unknown>, signal?: AbortSignal }} Asked
 */

/** Enough for the layer in hand, its neighbours and the way back. */
const MOST_KEPT = 6;

/** @type {Record<string, Asked[]>} */
const latest = {};

/**
 * Going to another layer or cell changes few of a trace's parts, so the last few of each are kept.
 * @template T
 * @param {string} part
 * @param {unknown[]} needs
 * @param {() => Promise<T>} get
 * @param {AbortSignal} [signal] The one that `get` obeys.
 */
export async function reusing(part, needs, get, signal) {
  const without = (/** @type {Asked} */ one) => (latest[part] ?? []).filter((other) => other !== one);
  const known = latest[part]?.find((asked) => !asked.signal?.aborted && same(asked.needs, needs));
  const asked = known ?? { needs, reply: get(), signal };
  latest[part] = [asked, ...without(asked)].slice(0, MOST_KEPT);
  try {
    return /** @type {T} */ (await asked.reply);
  } catch (problem) {
    latest[part] = without(asked);
    throw problem;
  } finally {
    asked.signal = undefined;
  }
}

/**
 * The fields of a request that say which network is meant.
 * @param {Own | undefined} own
 */
export const naming = (own) => ({ model: own?.model.id, scaling: own?.scaling.name });

/**
 * @template {"network" | "network/digits"} R
 * @param {Own | undefined} own
 * @param {R} route
 * @param {Requests[R]} request
 * @param {AbortSignal} [signal]
 * @param {Replies[R]} [foreseen] The reply, if it came with something else.
 * @returns {Promise<Replies[R]>}
 */
export function askNetwork(own, route, request, signal, foreseen) {
  const whole = { ...request, ...naming(own) };
  const ask = async () => foreseen ?? reminding(own?.model, () => post(route, whole, signal), signal);
  return reusing(route, [JSON.stringify(whole)], ask, signal);
}

/**
 * @param {Own | undefined} own
 * @param {AbortSignal} [signal]
 */
export function structureOf(own, signal) {
  if (!own) return constant("network/structure");
  const ask = () => post("network/structure", { model: own.model.id }, signal);
  return reusing("structure", [own.model.id], () => reminding(own.model, ask, signal), signal);
}
