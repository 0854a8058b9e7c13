// The arithmetic of one share of a softmax, or of its logarithm.

import { argmax, range, sum } from "../../core/arrays.js";
import { format } from "../../core/numbers.js";
import { say } from "../../core/words.js";
import { outcome, sign, word } from "../../model/sheets/cells.js";
import { foldTerms } from "../../model/sheets/folding.js";
import { isLogSoftmax } from "./chain.js";
import { RESULT, term } from "./steps.js";

/** @import { Cell } from "../../types.js" */
/** @import { SheetMaker, Subject } from "./sheets.js" */

/**
 * Powers range from almost nothing to millions, so they are printed by significant figures.
 * @param {number} value
 */
function powerText(value) {
  const text = value < 0.01 ? value.toExponential(3) : value.toPrecision(value < 1 ? 4 : 6);
  return value ? text.replace("e+", "e").replace("-", "−") : "0";
}

/**
 * @param {number} value
 * @returns {Cell}
 */
const power = (value, kind = "") => ({ text: powerText(value), kind, room: 8 });

/**
 * The closing softmax comes worked out. One inside a model is worked out here.
 * @param {Subject} subject
 */
function powersOf({ trace, layer, unit: { inputs } }) {
  if (layer.role === "shares") return trace;
  const scores = inputs[0][0];
  const offset = scores[argmax(scores)];
  const powers = scores.map((score) => Math.exp(score - offset));
  return { scores, offset, powers, total: sum(powers) };
}

/** @type {SheetMaker} */
export function softmax(subject) {
  const { layer, cell: own, value } = subject;
  const { scores, offset, powers, total } = powersOf(subject);
  const isLog = isLogSoftmax(layer);
  const ranks = scores.with(own, Number.MAX_VALUE);
  const powerLine = (/** @type {number} */ output) => ({
    kind: `term ${output === own ? "pointed" : ""}`,
    cells: [
      word(String(output)),
      word("exp("),
      outcome(scores[output] - offset, { room: 6 }),
      sign(") ≈"),
      power(powers[output]),
    ],
  });
  const [above, below] = [powers[own], total].map(powerText);
  const difference = `${format(scores[own] - offset)} − ln(${below})`;
  const quotient = { text: `${above}\n${below}`, kind: "fraction", span: 3 };
  const ending = [
    { kind: "total", cells: [word(say("sum.sum"), 4), power(total, "sum")] },
    term(
      isLog ? word(difference, 3) : quotient,
      sign("≈"),
      outcome(value, { ...RESULT, text: format(value, value < 0.01 ? undefined : 4) }),
    ),
  ];
  return {
    key: `softmax ${layer.name} ${scores.length}`,
    title: say(isLog ? "network.logSoftmax.sum" : "network.softmax.sum"),
    note: offset ? say("network.softmax.offset") : undefined,
    brief: () => ({ working: `${isLog ? difference : `${above} ÷ ${below}`} ≈` }),
    length: scores.length,
    lines({ length }) {
      const entries = foldTerms(range(scores.length), length, own, ranks);
      const listed = entries.flatMap((entry) => ("term" in entry ? [entry.term] : [])).sort((a, b) => a - b);
      const folds = entries.flatMap((entry) => ("folded" in entry ? [entry] : []));
      const rest = folds.map(({ label, folded }) => term(word(label, 4), power(sum(folded.map((n) => powers[n])))));
      return [...listed.map(powerLine), ...rest, ...ending];
    },
  };
}
