// A layer's formulas. Its kind gives those of its size and parameters, and the rest are the same for all.

import { format, isExact } from "../../core/numbers.js";
import { say } from "../../core/words.js";
import { kindOf } from "./kinds/index.js";
import { sidesText } from "./words.js";
import { becoming, byRule, eachWay, giving, isDilated, spanOf, windowWord, written } from "./working.js";

/** @import { StackAxis } from "../../core/wire.js" */
/** @import { Step, Topic } from "./topics.js" */
/** @import { Working } from "./working.js" */

/** @typedef {Working & { name: Topic | "span" | "share" | "multiplications" }} Formula */

/** @param {StackAxis[]} axes */
const span = (axes) =>
  byRule("span", ...eachWay((n) => giving(written`${axes[n].dilation} × (${axes[n].size} − 1) + 1`, spanOf(axes[n]))));

/** @param {Step} step */
function parameters({ layer, row }) {
  const own = row.parameters && kindOf(layer).parameters?.(layer, row);
  return own || byRule(row.repeats === null ? "none" : "repeated", { working: "", result: "0" });
}

/**
 * @param {Step} step
 * @param {number[]} field
 * @returns {Working}
 */
function receptiveField({ row, before: { field: earlier, jump } }, field) {
  const { axes } = row;
  if (!axes) return byRule("sameField", { working: "", result: sidesText(field, "×") });
  const sums = eachWay((n) => giving(written`${earlier[n]} + (${spanOf(axes[n])} − 1) × ${jump[n]}`, field[n]));
  return { rule: say("stack.rule.field", windowWord(row)), sums };
}

/**
 * @param {number} part
 * @param {number} total
 */
function share(part, total) {
  const [working, sign] = [written`${part} / ${total}`, isExact(part / total) ? "=" : "≈"];
  return byRule("share", { working: `${working}\u00a0${sign}`, result: format(part / total) });
}

/** @param {Step} step */
function multiplications({ layer, row }) {
  const [rule, working] = kindOf(layer).work?.(row) ?? ["cellWork", `${sidesText(row.shape, "·")} × 1`];
  return byRule(rule, giving(working, row.multiplications));
}

/**
 * @param {Step} step
 * @param {number} [total] The network's parameters, if all its layers fit. A layer with no field has room for its
 *   share.
 * @returns {Formula[]}
 */
export function formulasOf(step, total) {
  const { layer, row } = step;
  /** @type {[Formula["name"], Working | false | null][]} */
  const formulas = [
    ["span", isDilated(row) && row.axes && span(row.axes)],
    ["size", kindOf(layer).size?.(layer, row) ?? becoming("kept", row)],
    ["parameters", parameters(step)],
    ["field", row.field && receptiveField(step, row.field)],
    ["share", total && !row.field && row.parameters > 0 ? share(row.parameters, total) : null],
    ["multiplications", row.multiplications > 0 && multiplications(step)],
  ];
  return formulas.flatMap(([name, working]) => (working ? [{ name, ...working }] : []));
}
