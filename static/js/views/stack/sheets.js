// The side panel: a layer's formulas, each with its rule in words and then in numbers.

import { say } from "../../core/words.js";
import { controls, group, text } from "../../model/figures.js";
import { nameOf } from "./kinds/index.js";
import { briefOnwardButton } from "./onward.js";
import { sidesText } from "./words.js";

/** @import { Line, Sheet } from "../../types.js" */
/** @import { Formula } from "./formulas.js" */
/** @import { Sum } from "./working.js" */
/** @import { Step, Topic } from "./topics.js" */

// More characters than this may not fit across the narrowest panel, and must be free to wrap.
const LONGEST_SUM = 30;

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
 * Where room is short, the other formulas lose their rules, and then the last of them go.
 * @param {Line[][]} formulas Each one's lines.
 * @param {number} main The one that stays whole.
 * @param {number} length
 */
function folded(formulas, main, length) {
  const kept = [...formulas];
  const others = [...formulas.keys()].filter((n) => n !== main).reverse();
  const isTooLong = () => kept.flat().length > length;
  for (const n of others) if (isTooLong()) kept[n] = kept[n].filter(({ kind }) => kind !== "rule");
  for (const n of others) if (isTooLong()) kept[n] = [];
  return kept.flat();
}

/**
 * @param {Step} step
 * @param {Formula[]} formulas
 * @param {{ topic: Topic, asking: boolean, small: boolean }} about `small`: such a layer has a view of its own.
 * @returns {Sheet}
 */
export function sheetOf({ layer, row }, formulas, { topic, asking, small }) {
  const shown = asking ? formulas.filter(({ name }) => name === topic).map(withoutNumbers) : formulas;
  const place = shown.findIndex(({ name }) => name === topic);
  const { rule, sums } = shown[place];
  const [main] = sums;
  const lines = shown.map((formula) => linesOf(formula, main, asking ? "?" : undefined));
  const [name, what] = [nameOf(layer), say(`stack.formula.${topic}`)];
  const title = say("stack.brief", { name, what: main.axis ? say("stack.ofHeight", { what }) : what });
  return {
    key: JSON.stringify([lines, small]),
    title: name,
    note: say("stack.given", { shape: sidesText(row.given) }),
    length: lines.flat().length,
    lines: ({ length }) => folded(lines, place, length),
    brief: () => ({
      figures: group("stack-brief", text(title, "brief-title"), small && controls(briefOnwardButton)),
      working: main.working || rule,
    }),
  };
}
