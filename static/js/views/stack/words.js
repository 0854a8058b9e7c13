// Names, settings and numbers, as the table and the panel print them.

import { same } from "../../core/arrays.js";
import { say } from "../../core/words.js";

/** @import { Phrase } from "../../core/words.js" */
/** @import { Layer } from "./kinds.js" */

/** @type {Record<string, string>} */
const CURVE_NAMES = {
  relu6: "ReLU6",
  elu: "ELU",
  selu: "SELU",
  gelu: "GELU",
  gelu_tanh: "GELU (tanh)",
  silu: "SiLU",
  mish: "Mish",
  softplus: "Softplus",
  hard_sigmoid: "Hard sigmoid",
  hard_swish: "Hard swish",
};
const THOUSANDS = new Intl.NumberFormat("en");

/**
 * A count that is too large to be held exactly is rounded, and says so.
 * @param {number} count
 */
export const countText = (count) =>
  Number.isSafeInteger(count) ? THOUSANDS.format(count) : `≈${count.toExponential(2).replace("+", "")}`;

/**
 * It never breaks across lines.
 * @param {number[]} sides
 */
export const sidesText = (sides, sign = "\u00a0×\u00a0") => sides.map(countText).join(sign);

/**
 * One number, if both directions agree.
 * @param {number[]} pair
 */
export const pairText = (pair) => (pair[0] === pair[1] ? countText(pair[0]) : sidesText(pair, "×"));

/** @param {string} curve */
const curveName = (curve) => CURVE_NAMES[curve] ?? say(`activation.${curve}`);

/** @param {Layer} layer */
export function nameOf(layer) {
  if (layer.kind === "activation") return curveName(layer.activation);
  if (layer.kind === "softmax" && layer.log) return say("stack.name.log_softmax");
  return say("mode" in layer ? `stack.name.${layer.kind}.${layer.mode}` : `stack.name.${layer.kind}`);
}

/**
 * @param {string} name
 * @param {number[]} pair
 * @param {number} usual
 */
const unusual = (name, pair, usual) =>
  !same(pair, [usual, usual]) && say(`stack.setting.${name}`, { value: pairText(pair) });

/** @param {number[] | number[][] | "same"} pad */
function padSetting(pad) {
  if (pad === "same") return say("stack.setting.pad", { value: pad });
  const ends = pad.map((axis) => [axis].flat());
  const axes = ends.map(([before, after = before]) => (before === after ? String(before) : `(${before}, ${after})`));
  const value = [...new Set(axes)].join("×");
  return value !== "0" && say("stack.setting.pad", { value });
}

/** @param {Layer} layer */
function ownSettings(layer) {
  switch (layer.kind) {
    case "conv":
    case "transposed":
      return [
        say("stack.setting.filters", { filters: layer.filters, size: sidesText(layer.size, "×") }),
        unusual("stride", layer.stride, 1),
        padSetting(layer.pad),
        layer.kind === "transposed" && unusual("outputPad", layer.output_pad, 0),
        unusual("dilation", layer.dilation, 1),
        layer.groups > 1 && say("stack.setting.groups", { value: layer.groups }),
      ];
    case "pool":
      return [
        sidesText(layer.size, "×"),
        unusual("stride", layer.stride, 0),
        padSetting(layer.pad),
        layer.ceil && say("stack.setting.ceil"),
      ];
    case "whole_pool":
    case "reshape":
      return [say("stack.setting.to", { value: sidesText(layer.to, "×") })];
    case "upsample":
      return [say("stack.setting.scale", { value: pairText(layer.scale) })];
    case "affine":
      return [say("stack.setting.outputs", { count: layer.outputs })];
    case "dropout":
      return [`p = ${layer.rate}`];
    default:
      return [];
  }
}

/**
 * All that is needed to work a layer out, and none of the answers.
 * @param {Layer} layer
 * @returns {(string | Phrase)[]}
 */
export const settingsOf = (layer) =>
  [
    ...ownSettings(layer),
    "bias" in layer && !layer.bias && say("stack.setting.noBias"),
    "learns" in layer && !layer.learns && say("stack.setting.fixed"),
    layer.kind !== "activation" && "activation" in layer && layer.activation && curveName(layer.activation),
  ].flatMap((setting) => (setting ? [setting] : []));
