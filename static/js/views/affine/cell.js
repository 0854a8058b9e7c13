// What every Affine scene says about one output cell: its sum, its caption and its code.

import { flat, fold, shapeOf, sum } from "../../core/arrays.js";
import { close } from "../../core/numbers.js";
import { say } from "../../core/words.js";
import { SHOWN } from "../../model/sheets/dot-product.js";
import { variable } from "../../model/variables.js";

/** @import { AffineTrace, Graph, Source } from "../../core/wire.js" */
/** @import { Code, Matrix, Moment, Timeline } from "../../types.js" */

/**
 * A layer with its input and its results, in the notation `y = activation(x · W + b)`.
 * @typedef {object} Pass
 * @property {Matrix} x
 * @property {Matrix} w
 * @property {number[]} b
 * @property {Matrix} u
 * @property {Matrix} y
 * @property {Graph | null} curve
 * @property {Source} source
 */

/** Slow motion's lines of code. Multiplying takes two presses, the first of which lines up the pairs. */
const LINES = ["multiply", "multiply", "add the bias", "activate"];
export const PHASE = { pair: 0, multiply: 1, bias: 2, activate: 3 };

/**
 * @param {Pick<Pass, "x" | "w" | "b">} request
 * @param {AffineTrace} trace
 * @returns {Pass}
 */
export function passOf({ x, w, b }, { steps, y, curve, source }) {
  const sums = steps.map(({ u }) => u);
  return { x, w, b, u: fold(sums, b.length), y, curve, source };
}

/** @param {Pass} pass */
const lastPhase = ({ curve }) => (curve ? PHASE.activate : PHASE.bias);

/**
 * @param {Pass} pass
 * @returns {Timeline}
 */
export const cellByCell = (pass) => ({
  count: pass.x.length * pass.b.length,
  unit: "unit.cell",
  phases: lastPhase(pass) + 1,
});

/**
 * @param {Pass} pass
 * @param {Moment} at
 */
const isFinished = (pass, { slow, phase }) => !slow || phase === lastPhase(pass);

/**
 * How many cells of y have their results.
 * @param {Pass} pass
 * @param {Moment} at
 */
export const placedCells = (pass, at) => at.index + Number(isFinished(pass, at) && !at.asking);

/**
 * @param {Pass} pass
 * @param {number} example A row of x.
 * @param {number} output A column of W.
 */
export const cellFacts = ({ x, w, b, u, y }, example, output) => ({
  dot: sum(x[example].map((value, term) => value * w[term][output])),
  bias: b[output],
  u: u[example][output],
  y: y[example][output],
});

/** @typedef {ReturnType<typeof cellFacts>} CellFacts */

/**
 * @param {Pass} pass
 * @param {CellFacts} facts
 */
export const activationWords = ({ curve }, { u, y }) =>
  curve &&
  say(close(y, u) ? "activation.keeps" : "activation.turns", { y, activation: say(`activation.${curve.name}`) });

/**
 * What becomes of the dot product.
 * @param {Pass} pass
 * @param {CellFacts} facts
 */
export const afterDot = (pass, facts) => [facts.bias !== 0 && say("affine.bias", facts), activationWords(pass, facts)];

/**
 * Slow motion's caption, once the pairs are lined up.
 * @param {Pass} pass
 * @param {Moment} at
 * @param {CellFacts & { row: number, column: number }} facts
 */
export function phaseWords(pass, at, facts) {
  const words =
    at.phase === PHASE.activate ? activationWords(pass, facts) : say(`affine.phase.${LINES[at.phase]}`, facts);
  return [words, isFinished(pass, at) && say("affine.placed", facts)];
}

/**
 * The part of a dot product that does not depend on how a scene draws its row.
 * @param {Pass} pass
 * @param {number} example
 * @param {number} output
 * @param {Moment} at
 */
export const cellSum = (pass, example, output, at) => ({
  row: pass.x[example],
  matrix: pass.w,
  column: output,
  bias: pass.b,
  sums: pass.u[example],
  curve: pass.curve,
  y: pass.y[example][output],
  shown: isFinished(pass, at) ? SHOWN.all : [SHOWN.row, SHOWN.products, SHOWN.sum][at.phase],
});

/**
 * @param {Pass} pass
 * @param {Moment} at
 * @returns {Code}
 */
export function codeOf(pass, at) {
  const { x, w, u, y, curve, source } = pass;
  const hasRun = (/** @type {number} */ phase) => !at.asking && (!at.slow || at.phase >= phase);
  return {
    source,
    lit: at.slow ? [LINES[at.phase]] : linesOf(pass),
    values: () => ({
      multiply: `${variable("x", shapeOf(x))} @ ${variable("W", shapeOf(w))}`,
      "add the bias": variable("u", shapeOf(u), hasRun(PHASE.bias) && flat(u)),
      ...(curve && { activate: variable("y", shapeOf(y), hasRun(PHASE.activate) && flat(y)) }),
    }),
  };
}

/**
 * The line of code for each phase.
 * @param {Pass} pass
 */
export const linesOf = (pass) => LINES.slice(0, lastPhase(pass) + 1);
