// How a formula is written with its numbers put in. The results are the server's.

import { say } from "../../core/words.js";
import { countText, sidesText } from "./words.js";

/** @import { StackAxis, StackRow } from "../../core/wire.js" */
/** @import { Words } from "../../core/words.js" */

/** @typedef {{ axis?: "height" | "width", working: string, result: string }} Sum */
/** @typedef {{ rule: Words, sums: Sum[] }} Working A rule in words, and then in numbers. */

/**
 * Works every number in as it will be printed.
 * @param {TemplateStringsArray} signs
 * @param {(number | string)[]} values
 */
export const written = (signs, ...values) =>
  String.raw(signs, ...values.map((value) => (typeof value === "number" ? countText(value) : value)));

/**
 * @param {string} working
 * @param {number} result
 * @returns {Sum}
 */
export const giving = (working, result) => ({ working: `${working}\u00a0=`, result: countText(result) });

/**
 * @param {string} rule
 * @param {Sum[]} sums
 * @returns {Working}
 */
export const byRule = (rule, ...sums) => ({ rule: say(`stack.rule.${rule}`), sums });

/**
 * A size that needs no sum.
 * @param {string} rule
 * @param {StackRow} row
 */
export const becoming = (rule, { given, shape }) =>
  byRule(rule, { working: `${sidesText(given, "×")}\u00a0→`, result: sidesText(shape, "×") });

/**
 * One sum if the height's and the width's are alike, and otherwise both.
 * @param {(axis: number) => Sum} sumOf
 * @returns {Sum[]}
 */
export function eachWay(sumOf) {
  const [down, across] = [sumOf(0), sumOf(1)];
  if (down.working === across.working) return [down];
  return [
    { ...down, axis: "height" },
    { ...across, axis: "width" },
  ];
}

/**
 * @param {string} rule
 * @param {StackRow} row
 * @param {number[]} by
 */
export const enlarging = (rule, { given, shape }, by) =>
  byRule(rule, ...eachWay((n) => giving(written`${given[n + 1]} × ${by[n]}`, shape[n + 1])));

/**
 * The parameters of filters or outputs that each have so many weights, and perhaps a bias.
 * @param {string} rule
 * @param {StackRow} row
 * @param {string} each
 */
export function weighing(rule, { shape: [count], parameters, biases }, each) {
  if (!biases) return byRule(rule, giving(written`${count} × ${each}`, parameters));
  return byRule(`${rule}.bias`, giving(written`${count} × (${each} + 1)`, parameters));
}

/** @param {StackAxis} axis */
export const spanOf = ({ size, dilation }) => dilation * (size - 1) + 1;

/** @param {StackRow} row */
export const isDilated = ({ axes }) => Boolean(axes?.some((axis) => spanOf(axis) > axis.size));

/**
 * A dilated window's span stands in for its size.
 * @param {StackRow} row
 */
export const windowWord = (row) => ({ size: say(isDilated(row) ? "stack.word.span" : "stack.word.size") });
