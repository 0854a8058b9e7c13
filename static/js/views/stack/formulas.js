// Each of a layer's formulas, with its numbers put in. The results are the server's.

import { say } from "../../core/words.js";
import { countText, sidesText } from "./words.js";

/** @import { StackAxis } from "../../core/wire.js" */
/** @import { Words } from "../../core/words.js" */
/** @import { Step, Topic } from "./topics.js" */

/** @typedef {{ axis?: "height" | "width", working: string, result: string }} Sum */
/** @typedef {{ name: Topic | "span" | "multiplications", rule: Words, sums: Sum[] }} Formula */

/**
 * Works every number in as it will be printed.
 * @param {TemplateStringsArray} signs
 * @param {(number | string)[]} values
 */
const written = (signs, ...values) =>
  String.raw(signs, ...values.map((value) => (typeof value === "number" ? countText(value) : value)));

/**
 * @param {string} working
 * @param {number} result
 * @returns {Sum}
 */
const giving = (working, result) => ({ working: `${working}\u00a0=`, result: countText(result) });

/**
 * @param {Formula["name"]} name
 * @param {string} rule
 * @param {Sum[]} sums
 * @returns {Formula}
 */
const formula = (name, rule, ...sums) => ({ name, rule: say(`stack.rule.${rule}`), sums });

/**
 * One sum if the height's and the width's are alike, and otherwise both.
 * @param {(axis: number) => Sum} sumOf
 * @returns {Sum[]}
 */
function eachWay(sumOf) {
  const [down, across] = [sumOf(0), sumOf(1)];
  if (down.working === across.working) return [down];
  return [
    { ...down, axis: "height" },
    { ...across, axis: "width" },
  ];
}

/** @param {StackAxis} axis */
const spanOf = ({ size, dilation }) => dilation * (size - 1) + 1;

/** @param {number[]} ends */
const paddingText = ([before, after]) => (before === after ? written`2·${before}` : written`${before} + ${after}`);

/** @param {StackAxis[] | null} axes */
const isDilated = (axes) => Boolean(axes?.some((axis) => spanOf(axis) > axis.size));

/**
 * A dilated window's span stands in for its size.
 * @param {Step} step
 */
const windowWord = ({ row }) => ({ size: say(isDilated(row.axes) ? "stack.word.span" : "stack.word.size") });

/** @param {StackAxis[]} axes */
function spanFormula(axes) {
  const sums = eachWay((n) => giving(written`${axes[n].dilation} × (${axes[n].size} − 1) + 1`, spanOf(axes[n])));
  return formula("span", "span", ...sums);
}

/**
 * @param {Step} step
 * @param {StackAxis[]} axes
 * @returns {Formula}
 */
function slidingSize(step, axes) {
  const { layer } = step;
  const ceilPad = layer.kind === "pool" && layer.ceil && layer.pad !== "same" && layer.pad;
  const ends = ceilPad || axes.map(({ before, after }) => [before, after]);
  const [open, close] = ceilPad ? "⌈⌉" : "⌊⌋";
  const dropsLast = axes.map(({ pixels, size, stride, outputs }, n) => {
    return ceilPad && Math.ceil((pixels + ends[n][0] + ends[n][1] - size) / stride) + 1 > outputs;
  });
  const sums = eachWay((n) => {
    const { pixels, stride, outputs } = axes[n];
    const moves = written`${open}(${pixels} + ${paddingText(ends[n])} − ${spanOf(axes[n])}) / ${stride}${close}`;
    return giving(`${moves} + 1${dropsLast[n] ? " − 1" : ""}`, outputs);
  });
  const pad = say(ends.every(([before, after]) => before === after) ? "stack.word.pad" : "stack.word.pads");
  const rule = say("stack.rule.sliding", { open, close, pad, ...windowWord(step) });
  return { name: "size", rule: [rule, dropsLast.some(Boolean) && say("stack.rule.dropped")], sums };
}

/**
 * @param {Step} step
 * @param {StackAxis[]} axes They lie on the output.
 * @param {number[]} pad
 * @param {number[]} extra
 * @returns {Formula}
 */
function stampedSize(step, axes, pad, extra) {
  const hasExtra = extra.some(Boolean);
  const sums = eachWay((n) => {
    const { outputs: stamps, stride, pixels } = axes[n];
    const working = written`(${stamps} − 1) × ${stride} + ${spanOf(axes[n])} − 2·${pad[n]}`;
    return giving(hasExtra ? written`${working} + ${extra[n]}` : working, pixels);
  });
  const rule = [say("stack.rule.stamped", windowWord(step)), hasExtra && say("stack.rule.outputPad")];
  return { name: "size", rule, sums };
}

/**
 * @param {Step} step
 * @returns {Formula}
 */
function sizeFormula(step) {
  const { layer, row } = step;
  const { given, shape, axes } = row;
  const enlarged = (/** @type {number[]} */ by) =>
    eachWay((n) => giving(written`${given[n + 1]} × ${by[n]}`, shape[n + 1]));
  const becomes = { working: `${sidesText(given, "×")}\u00a0→`, result: sidesText(shape, "×") };
  switch (layer.kind) {
    case "conv":
    case "pool":
      return slidingSize(step, axes ?? []);
    case "transposed":
      if (layer.pad === "same") return formula("size", "strided", ...enlarged(layer.stride));
      return stampedSize(step, axes ?? [], layer.pad, layer.output_pad);
    case "upsample":
      return formula("size", "upsample", ...enlarged(layer.scale));
    case "flatten":
      if (given.length === 1) return formula("size", "kept", becomes);
      return formula("size", "flatten", giving(given.map(countText).join(" × "), shape[0]));
    case "whole_pool":
    case "reshape":
    case "affine":
      return formula("size", layer.kind, becomes);
    default:
      return formula("size", "kept", becomes);
  }
}

/**
 * @param {Step} step
 * @returns {Formula}
 */
function parameterFormula({ layer, row: { given, shape, parameters, biases } }) {
  const weighted = (/** @type {string} */ rule, /** @type {string} */ terms) => {
    const working = biases ? written`${shape[0]} × (${terms} + 1)` : written`${shape[0]} × ${terms}`;
    return formula("parameters", biases ? `${rule}.bias` : rule, giving(working, parameters));
  };
  if ("filters" in layer) {
    const window = sidesText(layer.size, "·");
    if (layer.groups === 1) return weighted("filters", written`${given[0]}·${window}`);
    return weighted("groups", written`(${given[0]}/${layer.groups})·${window}`);
  }
  if (layer.kind === "affine") return weighted("dense", countText(given[0]));
  if (parameters) return formula("parameters", "norm", giving(written`2 × ${shape[0]}`, parameters));
  return formula("parameters", "none", { working: "", result: "0" });
}

/**
 * @param {Step} step
 * @param {number[]} field
 * @returns {Formula}
 */
function fieldFormula(step, field) {
  const [{ axes }, { field: earlier, jump }] = [step.row, step.before];
  if (!axes) return formula("field", "sameField", { working: "", result: sidesText(field, "×") });
  const sums = eachWay((n) => giving(written`${earlier[n]} + (${spanOf(axes[n])} − 1) × ${jump[n]}`, field[n]));
  return { name: "field", rule: say("stack.rule.field", windowWord(step)), sums };
}

/**
 * @param {Step} step
 * @returns {Formula}
 */
function workFormula({ layer, row: { given, shape, weights, multiplications } }) {
  const places = (layer.kind === "transposed" ? given : shape).slice(1);
  const counted = (/** @type {string} */ rule, /** @type {string} */ working) =>
    formula("multiplications", rule, giving(working, multiplications));
  if (layer.kind === "affine") return counted("denseWork", written`${given[0]} × ${shape[0]}`);
  if (layer.kind === "norm") return counted("normWork", written`${sidesText(shape, "·")} × 1`);
  return counted(`${layer.kind}Work`, written`${weights} × ${sidesText(places, "·")}`);
}

/**
 * @param {Step} step
 * @returns {Formula[]}
 */
export function formulasOf(step) {
  const { axes, field, multiplications } = step.row;
  return [
    ...(axes && isDilated(axes) ? [spanFormula(axes)] : []),
    sizeFormula(step),
    parameterFormula(step),
    ...(field ? [fieldFormula(step, field)] : []),
    ...(multiplications ? [workFormula(step)] : []),
  ];
}
