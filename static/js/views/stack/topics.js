// What a step is about: its result, its caption and its question all follow one topic.

import { oneOf, optional } from "../../core/fields.js";
import { KINDS } from "./kinds/index.js";

/** @import { Field } from "../../core/fields.js" */
/** @import { StackRow, StackTable } from "../../core/wire.js" */
/** @import { State as NetworkState } from "./fields.js" */
/** @import { Layer } from "./kinds/index.js" */

/** @typedef {"size" | "parameters" | "field"} Topic */
/** @typedef {NetworkState & { topic: Topic | null }} State */

/**
 * A layer that could be measured.
 * @typedef {object} Step
 * @property {Layer} layer
 * @property {StackRow} row
 * @property {{ field: number[], jump: number[] }} before What a cell of its input sees.
 */

/** @type {Topic[]} */
export const TOPICS = ["size", "parameters", "field"];

/** The column that the user has chosen. Without one, the layers take turns. */
export const topic = /** @type {Field<Topic | null>} */ (optional(oneOf(...TOPICS)));

/**
 * @param {StackTable} trace
 * @param {number} index
 * @returns {Step | undefined}
 */
export function stepAt({ network, layers }, index) {
  const { field, jump } = layers[index - 1] ?? {};
  const before = { field: field ?? [1, 1], jump: jump ?? [1, 1] };
  return layers[index] && { layer: network.layers[index], row: layers[index], before };
}

/**
 * @param {State} state
 * @param {StackTable} trace
 * @param {number} index Of a layer that could be measured.
 * @returns {Topic}
 */
export function topicAt(state, { network, layers }, index) {
  const [{ kind }, { field, weights, repeats }] = [network.layers[index], layers[index]];
  const turns = (repeats === null && KINDS[kind].turns) || [weights ? "parameters" : "size"];
  const earlier = network.layers.slice(0, index).filter((layer) => layer.kind === kind).length;
  const wanted = state.topic ?? turns[earlier % turns.length];
  return wanted === "field" && !field ? "size" : wanted;
}

/**
 * A lesson shows only the topic that it is teaching.
 * @param {State} state
 */
export const onlyTopic = ({ lesson, away, topic }) => (lesson && !away ? topic : null);
