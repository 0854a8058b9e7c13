// What is said about a layer: its name, its caption and the numbers that lessons quote.

import { shapeOf } from "../../core/arrays.js";
import { shapeText } from "../../core/numbers.js";
import { say } from "../../core/words.js";
import { LARGE_DIGIT, meets, unusedNumbers } from "../../model/picture.js";
import { boxRound } from "./field.js";
import { verdictFacts } from "./verdict.js";

/** @import { State } from "../../core/state.js" */
/** @import { Facts, Words } from "../../core/words.js" */
/** @import { Layer, Spot, Trace } from "./reading.js" */

/** @param {Layer} layer */
export const titleOf = ({ kind, number }) => say(`network.${kind}`, { number });

/**
 * @param {Trace} trace
 * @param {Spot} spot
 * @param {number} value
 * @param {number[]} pixels Those of the input that the cell sees.
 */
export function factsOf(trace, { layer, map, cell }, value, pixels) {
  const { layers, plane } = trace;
  const { maps, layout } = layers[layer];
  const seen = boxRound(pixels, plane.values[0].length);
  return {
    ...verdictFacts(trace),
    value,
    map: map + 1,
    cell,
    seen: shapeText(seen.rows, seen.columns),
    sides: shapeText(...shapeOf(plane.values)),
    filters: maps.length,
    channels: layers[layer - 1]?.maps.length ?? 1,
    ...(layout && { window: shapeText(...layout.axes.map(({ size }) => size)) }),
  };
}

/**
 * @param {State} state
 * @param {Trace} trace
 */
function originOf({ picture, digit }, { plane }) {
  if (plane.top === null) return "numbers";
  return !digit && meets(picture, LARGE_DIGIT) ? "whole" : "framed";
}

/**
 * @param {State} state
 * @param {Trace} trace
 * @param {number} index
 * @param {Facts} facts
 * @returns {Words}
 */
export function caption(state, trace, index, facts) {
  const { kind, number, layout } = trace.layers[index];
  if (trace.isBlank) return say("network.blank");
  if (kind === "input") return [say(`network.input.${originOf(state, trace)}`, facts), say("network.input.reach")];
  return say(`network.${kind}.${layout ? (number > 1 ? "later" : "first") : "about"}`, facts);
}

/**
 * The pad always shows the picture, so it is said when the network reads something else.
 * @param {State} state
 * @param {Trace} trace
 */
export function notice(state, { plane, top }) {
  if (plane.top !== null) return unusedNumbers(state, LARGE_DIGIT);
  return say(top === 1 ? "network.numbers.plain" : "network.numbers.scaled", { top });
}
