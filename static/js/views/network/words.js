// What is said about a layer: its name, its caption and the numbers that lessons quote.

import { same, shapeOf } from "../../core/arrays.js";
import { shapeText } from "../../core/numbers.js";
import { say } from "../../core/words.js";
import { LARGE_DIGIT, meets, unusedNumbers } from "../../model/picture.js";
import { fileNameIn, hasOtherData } from "../../ui/model-file.js";
import { groupsOf, isLogSoftmax, mapSize } from "./chain.js";
import { boxRound, keepsPlaces } from "./field.js";
import { readsDigits, verdictFacts } from "./verdict.js";

/** @import { Facts, Words } from "../../core/words.js" */
/** @import { ModelState, Own } from "./asking.js" */
/** @import { Plan, Spot } from "./chain.js" */
/** @import { Trace } from "./reading.js" */

/** @param {Plan} layer */
export function titleOf(layer) {
  const { kind, number, role, settings, slopes } = layer;
  if (settings?.kind === "activation") return say(`activation.${slopes ? "prelu" : settings.activation}`);
  if (isLogSoftmax(layer)) return say("network.logSoftmax");
  return say(`network.${role === "scores" ? role : kind}`, { number });
}

/** @param {Plan} layer */
export const shapeWords = ({ shape, isFlat }) => shapeText(...(isFlat ? shape.slice(-1) : shape));

/**
 * @param {Trace} trace
 * @param {Spot} spot
 * @param {number} value
 * @param {number[]} pixels Those of the input that the cell sees.
 */
export function factsOf(trace, { layer: index, map, cell }, value, pixels) {
  const [input, layer, before] = [0, index, index - 1].map((at) => trace.layers[at]);
  const { shape, layout } = layer;
  const seen = boxRound(pixels, input.shape[2]);
  return {
    ...verdictFacts(trace),
    value,
    map: map + 1,
    cell,
    place: map * mapSize(layer) + cell,
    shape: shapeWords(layer),
    seen: shapeText(seen?.rows ?? 0, seen?.columns ?? 0),
    sides: shapeText(...input.shape.slice(1)),
    filters: shape[0],
    channels: before?.shape[0] ?? 1,
    count: layout ? before.shape[0] / groupsOf(layer) : before ? before.shape[0] * mapSize(before) : 1,
    name: titleOf(layer),
    ...(layout && { window: shapeText(...layout.axes.map(({ size }) => size)) }),
  };
}

/**
 * Whether the model takes the digit's grid as it is.
 * @param {Trace} trace
 */
export const takesPlane = ({ layers, plane }) => same(layers[0].shape.slice(1), shapeOf(plane.values));

/**
 * @param {ModelState} state
 * @param {Trace} trace
 * @returns {(string | false)[]}
 */
function aboutInput({ picture, digit }, trace) {
  const { plane, own, layers } = trace;
  const origin = plane.top === null ? "numbers" : !digit && meets(picture, LARGE_DIGIT) ? "whole" : "framed";
  const fitting = takesPlane(trace) ? origin : own?.scaling.padded ? "padded" : "resized";
  return [fitting, layers[0].shape[0] > 1 && "copied", keepsPlaces(layers[1]) && "reach"];
}

/**
 * @param {Plan} layer
 * @param {Plan} before
 */
function aboutConvolution(layer, before) {
  const { number, shape, settings } = layer;
  if (groupsOf(layer) > 1) return "grouped";
  if (number === 1 && shape[0] > 1) return "first";
  const isUsual = settings?.kind === "conv" && settings.bias && same(settings.dilation, [1, 1]);
  return isUsual && before.shape[0] > 1 ? "later" : "plain";
}

/** @param {Plan} layer */
function aboutPooling(layer) {
  const mode = layer.divisors ? "average" : "max";
  if (layer.settings?.kind === "whole_pool" && mapSize(layer) === 1) return `whole.${mode}`;
  return mode === "average" ? mode : layer.number > 1 ? "later" : "first";
}

/**
 * @param {Plan} layer
 * @param {Trace} trace
 */
function aboutSoftmax(layer, trace) {
  const [{ role, settings }, isLog] = [layer, isLogSoftmax(layer)];
  if (role !== "shares") return [isLog ? "innerLog" : "inner"];
  if (isLog) return ["log"];
  return [Boolean(trace.own) && !settings && "added", readsDigits(trace) ? "about" : "outputs"];
}

/**
 * The last word of each sentence's key.
 * @param {ModelState} state
 * @param {Trace} trace
 * @param {number} index
 * @returns {(string | false)[]}
 */
function sentencesOn(state, trace, index) {
  const [layer, before] = [trace.layers[index], trace.layers[index - 1]];
  switch (layer.kind) {
    case "input":
      return aboutInput(state, trace);
    case "conv":
      return [aboutConvolution(layer, before)];
    case "pool":
      return [aboutPooling(layer)];
    case "affine":
      return [layer.role === "scores" && readsDigits(trace) ? "about" : "plain"];
    case "softmax":
      return aboutSoftmax(layer, trace);
    default:
      return ["about"];
  }
}

/**
 * @param {ModelState} state
 * @param {Trace} trace
 * @param {number} index
 * @param {Facts} facts
 * @returns {Words}
 */
export function caption(state, trace, index, facts) {
  if (trace.isBlank) return say("network.blank");
  const { kind } = trace.layers[index];
  return sentencesOn(state, trace, index).map((ending) => ending !== false && say(`network.${kind}.${ending}`, facts));
}

/**
 * @param {ModelState} state
 * @param {Own | undefined} own
 */
export function aboutModel({ model }, own) {
  if (!own) return model ? say("model.missing", { name: fileNameIn(model) }) : undefined;
  const { data_name: wanted, files } = own.model;
  return hasOtherData(own.model) && say("model.otherData", { wanted: String(wanted), name: String(files.data?.name) });
}

/**
 * The pad always shows the picture, so it is said when the network reads something else.
 * @param {ModelState} state
 * @param {Trace} trace
 */
export function aboutNumbers(state, { plane, top, own }) {
  if (plane.top !== null) return unusedNumbers(state, LARGE_DIGIT);
  return say(`network.numbers.${own ? "ink" : top === 1 ? "plain" : "scaled"}`, { top });
}
