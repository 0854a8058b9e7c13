// One cell of a matrix product, or why there is none.

import { place, shapeOf, transpose } from "../../core/arrays.js";
import { shapeText } from "../../core/numbers.js";
import { say } from "../../core/words.js";
import { grid, group, text } from "../../model/figures.js";
import { dotProduct, largestFirst } from "../../model/sheets/dot-product.js";
import { showing } from "../../model/stepping.js";
import { afterDot, cellFacts, cellSum, codeOf, linesOf, PHASE, phaseWords, placedCells } from "./cell.js";
import { isLong } from "./long-board.js";
import { brokenEquation, cellsAcross, equation, factorShading, resultSize, strips } from "./matrices-board.js";
import { panelTargets, pickWords, productOf, stepOfCell, tiesOf, turned } from "./product.js";
import { requestOf } from "./slots.js";

/** @import { GridFigure } from "../../model/figures.js" */
/** @import { Frame, Moment } from "../../types.js" */
/** @import { Pass } from "./cell.js" */
/** @import { State } from "./matrices.js" */
/** @import { Lit, Product } from "./product.js" */
/** @import { WithLayer } from "./slots.js" */

/** An equation of up to this many cells across is legible in one line on a phone. */
const FEW_ACROSS = 9;

/**
 * The names and shapes that are on the board.
 * @param {Product} product
 */
function shapeFacts({ left, right }) {
  const [[a, inner], [other, d]] = [shapeOf(left.values), shapeOf(right.values)];
  const shapes = { [left.on]: shapeText(a, inner), [right.on]: shapeText(other, d) };
  return { a, left: inner, right: other, d, first: left.name, second: right.name, ...shapes };
}

/**
 * There is nothing to work out, so the two factors have the whole desk.
 * @param {State} state
 * @returns {Frame<WithLayer>}
 */
export function describeMismatch(state) {
  const product = productOf(requestOf(state), state.columns, 0);
  const facts = shapeFacts(product);
  const rule = text(say("affine.rule.broken", facts), "rule", "rule");
  return {
    board: group("board middled compact mismatch", brokenEquation(product), strips(product, null), rule),
    caption: say("affine.mismatch", facts),
    facts,
  };
}

/**
 * @param {State} state
 * @param {Pass} pass
 * @param {Moment} at
 * @param {Product} product
 * @param {Lit} lit
 * @returns {GridFigure<WithLayer>}
 */
function resultGrid(state, pass, at, product, lit) {
  const { isTurned, row, column } = product;
  return grid({
    values: turned(isTurned, pass.y),
    title: isTurned ? "o" : "y",
    kind: "output",
    ...resultSize(product, pass.y),
    lit: lit.y,
    box: { row, column },
    pending: (cell) => stepOfCell(product, cell) >= placedCells(pass, at),
    outputMap: 0,
    on: "y",
    press: (cell) => showing(state, stepOfCell(product, cell)),
  });
}

/**
 * @param {Pass} pass
 * @param {Moment} at
 * @param {Product} product
 * @param {Lit} lit
 */
function sheetOf(pass, at, product, lit) {
  const { isTurned, left, row, lying, standing } = product;
  const [example, output] = place(at.index, pass.b.length);
  const sum = {
    ...cellSum(pass, example, output, at),
    rowTitle: say("affine.row", { number: row + 1, name: left.name }),
    rowLook: factorShading(left),
    litTerm: lit.term,
    weightActions: panelTargets(product),
    rank: isLong(product) ? largestFirst : undefined,
  };
  if (!isTurned) return dotProduct(sum, at);
  const rowOfW = { row: lying, matrix: transpose([standing]), column: 0, withoutMatrix: true };
  const names = { title: "o = W i + b", note: `(1×${lying.length})(${lying.length}×1)` };
  return dotProduct({ ...sum, ...rowOfW, ...names, bias: [pass.b[output]], sums: [pass.u[example][output]] }, at);
}

/**
 * @param {State} state
 * @param {Pass} pass
 * @param {Moment} at
 * @param {boolean} showsRule
 * @returns {Frame<WithLayer>}
 */
export function describeProduct(state, pass, at, showsRule) {
  const product = productOf(pass, state.columns, at.index);
  const lit = tiesOf(product, at.pointed);
  const [example, output] = place(at.index, pass.b.length);
  const cell = { row: product.row + 1, column: product.column + 1 };
  const facts = { ...shapeFacts(product), ...cell, ...cellFacts(pass, example, output) };
  const isTurning = at.phase === PHASE.pair;
  const slowly = isTurning ? say("affine.phase.turn", facts) : phaseWords(pass, at, facts);
  const atOnce = [say("affine.cell", facts), ...afterDot(pass, facts)];
  return {
    board: group(
      isLong(product) ? "board middled compact long" : "board middled compact",
      equation(product, lit, resultGrid(state, pass, at, product, lit)),
      strips(product, !isTurning && !at.asking),
      showsRule && text(say("affine.rule", facts), "rule", "rule"),
    ),
    arrangements: ["usual", "two-lines", "wide"],
    onPhone: cellsAcross(product) > FEW_ACROSS ? ["phone", "phone two-lines"] : ["phone"],
    caption: pickWords(product, at.pick) ?? (at.slow ? slowly : atOnce),
    facts,
    question: { ask: say("quiz.cell"), answer: facts.y },
    output: {
      maps: [turned(product.isTurned, pass.y)],
      open: (_, cell) => showing(state, stepOfCell(product, cell)),
      current: [0, product.row * product.right.values[0].length + product.column],
    },
    sheet: sheetOf(pass, at, product, lit),
    code: { ...codeOf(pass, at), phases: linesOf(pass), note: state.columns ? say("affine.codeInRows") : undefined },
    motion: () => (isTurning || !at.slow ? { turn: { strip: "turned", from: product.right.on } } : {}),
    layer: () => ({ route: "affine", request: { ...requestOf(state), activation: state.act }, columns: state.columns }),
  };
}
