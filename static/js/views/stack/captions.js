// What the Stack view says and asks.

import { same } from "../../core/arrays.js";
import { percent } from "../../core/numbers.js";
import { say } from "../../core/words.js";
import { kindOf, nameOf } from "./kinds/index.js";
import { coveredBy, pairText, shapeFacts, sidesText } from "./words.js";

/** @import { Mismatch, StackTable } from "../../core/wire.js" */
/** @import { Phrase, Words } from "../../core/words.js" */
/** @import { Region } from "./sight.js" */
/** @import { Step, Topic } from "./topics.js" */

/**
 * @param {Step} step
 * @param {number} total
 * @returns {Words}
 */
function parameterCaption({ layer, row }, total) {
  const { parameters, repeats } = row;
  if (repeats !== null) return say("stack.parameters.repeated", { layer: repeats + 1 });
  if (!parameters) return say("stack.parameters.none");
  const isWorthSaying = parameters >= total / 100 && parameters <= 0.999 * total;
  return [
    kindOf(layer).parameterCaption?.(layer, row),
    isWorthSaying && say("stack.parameters.share", { share: percent(parameters / total) }),
  ];
}

/**
 * @param {Step} step
 * @param {number[]} input
 * @returns {Words}
 */
function fieldCaption({ row, before }, input) {
  const field = row.field ?? [];
  const isWidened = !same(field, before.field);
  const isOutgrown = field.some((side, axis) => side > input[axis + 1]);
  const hasJump = isWidened && !same(before.jump, [1, 1]);
  return [
    say("stack.field.sees", { field: sidesText(field) }),
    isOutgrown ? say("stack.field.outgrown") : hasJump && say("stack.field.jump", { jump: pairText(before.jump) }),
    !isWidened && say("stack.field.kept"),
  ];
}

/**
 * @param {Step} step
 * @param {Topic} topic
 * @param {StackTable} trace
 */
export function captionOf(step, topic, { network, layers, parameters }) {
  const { layer, row } = step;
  if (topic === "size") return kindOf(layer).sizeCaption?.(layer, row) ?? say("stack.size.kept", shapeFacts(row));
  if (topic === "field") return fieldCaption(step, network.input);
  return parameterCaption(step, layers.length < network.layers.length ? Infinity : parameters);
}

/**
 * @param {Step} step
 * @param {Region | undefined} region What a picked cell reads of the input.
 * @returns {Words}
 */
export function pickCaption({ row: { field } }, region) {
  if (!region) return say("stack.pick.nothing");
  const sides = region.map(([first, last]) => last - first + 1);
  const isCut = field && !same(field, sides);
  return [
    say("stack.pick.within", { sides: sidesText(sides) }),
    isCut && say("stack.pick.cut", { field: sidesText(field) }),
  ];
}

/**
 * @param {Step} step
 * @param {Topic} topic
 * @returns {{ ask: Phrase, answer: number }}
 */
export function questionOf({ row: { given, shape, parameters, field } }, topic) {
  if (topic === "parameters") return { ask: say("stack.ask.parameters"), answer: parameters };
  if (topic === "field" && field) return { ask: say("stack.ask.field"), answer: field[0] };
  const facts = { given: sidesText(given) };
  if (shape.length === 1) return { ask: say("stack.ask.count", facts), answer: shape[0] };
  return { ask: say("stack.ask.height", facts), answer: shape[1] };
}

/**
 * The maps that a flat row of numbers was made of, if it still has as many.
 * @param {StackTable} trace
 * @param {Mismatch} mismatch
 */
function originOf({ network, layers }, { layer, arriving }) {
  let shape = arriving;
  for (let at = layer - 1; at >= 0 && shape.length === 1 && network.layers[at].kind !== "affine"; at--) {
    shape = layers[at].given;
  }
  return shape;
}

/**
 * What is wrong, what would mend it, and the button's label.
 * @param {StackTable} trace
 * @param {Mismatch} mismatch
 */
export function mismatchWords(trace, mismatch) {
  const { cause, given, needed, arriving } = mismatch;
  const [layer, origin] = [trace.network.layers[mismatch.layer], originOf(trace, mismatch)];
  const facts = {
    given,
    needed,
    shape: sidesText(cause === "inputs" ? origin : arriving),
    channels: arriving[0],
    name: layer.kind === "affine" ? "Linear" : nameOf(layer),
    ...("filters" in layer && { filters: layer.filters }),
    ...("lengths" in layer && { told: sidesText(layer.lengths ?? []), covered: sidesText(coveredBy(layer, arriving)) }),
  };
  const isPlain = cause === "inputs" && origin.length === 1;
  const way = cause === "window" && layer.kind === "pool" ? "pool" : cause;
  return {
    fault: say(`stack.misfit.${isPlain ? "flat" : cause}`, facts),
    mend: say(`stack.mend.${way}`, facts),
  };
}
