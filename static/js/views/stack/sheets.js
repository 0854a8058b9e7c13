// The side panel: a layer's formulas, each with its rule in words and then in numbers.

import { say } from "../../core/words.js";
import { nameOf, sidesText } from "./words.js";

/** @import { Patch } from "../../core/state.js" */
/** @import { Line, Sheet } from "../../types.js" */
/** @import { Formula, Sum } from "./formulas.js" */
/** @import { Step, Topic } from "./topics.js" */

// More characters than this may not fit across the narrowest panel, and must be free to wrap.
const LONGEST_SUM = 29;

/** @param {Sum} sum */
const isLong = ({ axis, working, result }) => (axis ? 5 : 0) + working.length + result.length > LONGEST_SUM;

/**
 * @param {Formula} formula
 * @param {Sum} main The sum that gives the step's result.
 * @param {string | undefined} veil
 * @returns {Line[]}
 */
function linesOf({ name, rule, sums }, main, veil) {
  /** @type {(sum: Sum) => Line} */
  const sumLine = (sum) => ({
    kind: `worked ${sums.some(isLong) ? "long" : ""}`,
    cells: [
      { text: sum.axis ? say(`stack.${sum.axis}`) : "", kind: "word" },
      { text: sum.working },
      { text: sum.result, kind: sum === main ? "result" : "sum", result: sum === main, veil },
    ],
  });
  return [
    { kind: "heading", cells: [{ text: say(`stack.formula.${name}`), kind: "word" }] },
    { kind: "rule", cells: [{ text: rule, kind: "word" }] },
    ...sums.map(sumLine),
  ];
}

/**
 * A question leaves only its own rule: putting the numbers in is the exercise, and other sums may hold the answer.
 * @param {Formula} formula
 * @returns {Formula}
 */
const withoutNumbers = (formula) => ({ ...formula, sums: [{ axis: formula.sums[0].axis, working: "", result: "" }] });

/**
 * @param {Step} step
 * @param {Formula[]} formulas
 * @param {{ topic: Topic, asking: boolean, small?: Patch }} about `small` opens such a layer in its own view.
 * @returns {Sheet}
 */
export function sheetOf({ layer, row }, formulas, { topic, asking, small }) {
  const shown = asking ? formulas.filter(({ name }) => name === topic).map(withoutNumbers) : formulas;
  const { rule, sums } = shown.find(({ name }) => name === topic) ?? shown[0];
  const [main] = sums;
  const lines = shown.flatMap((formula) => linesOf(formula, main, asking ? "?" : undefined));
  const [name, what] = [nameOf(layer), say(`stack.formula.${topic}`)];
  return {
    key: JSON.stringify([lines, Boolean(small)]),
    title: name,
    note: say("stack.given", { shape: sidesText(row.given) }),
    lines: () => lines,
    brief: () => ({
      title: say("stack.brief", { name, what: main.axis ? say("stack.ofHeight", { what }) : what }),
      working: main.working || rule,
      others: small && { name: say("stack.small.short"), press: small },
    }),
  };
}
