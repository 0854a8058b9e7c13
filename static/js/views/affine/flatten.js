// Two pictures unroll into rows. Equal weights cannot tell them apart.

import { post } from "../../core/api.js";
import { fold, matrix, range, same, sum, zeros } from "../../core/arrays.js";
import { fixedTensor } from "../../core/fields.js";
import { t } from "../../core/i18n.js";
import { format, tiny } from "../../core/numbers.js";
import { say } from "../../core/words.js";
import { dotProduct } from "../../model/sheets/dot-product.js";
import { showing } from "../../model/stepping.js";
import { button, choose, settingsOf } from "../../ui/controls/controls.js";
import { numbersButton } from "../../ui/numbers/button.js";
import { flattenArrays } from "./arrays.js";
import { cellByCell, cellFacts, cellSum, codeOf, linesOf, PHASE, passOf, phaseWords } from "./cell.js";
import { board, inkOf, inX, NAMES, PIXELS } from "./flatten-board.js";
import { Neurons } from "./neurons.js";
import { panelTargets, pickWords, productOf, tiesOf } from "./product.js";
import { requestOf } from "./slots.js";

/** @import { Frame, Moment, Motion, Scene } from "../../types.js" */
/** @import { Pass } from "./cell.js" */
/** @import { WithLayer } from "./slots.js" */

const OUTPUTS = 3;
/** Of the size of a sum's terms: what floating point may get wrong in it. */
const NOISE = 8 * Number.EPSILON;

const fields = {
  ax: fixedTensor(fold([255, 0, 0, 0, 0, 0, 0, 0, 0, 0, 255, 0], PIXELS)),
  aw: fixedTensor(matrix(PIXELS, OUTPUTS, () => 0.5)),
  ab: fixedTensor(zeros(OUTPUTS)),
};

/**
 * Whether a column of W tells B from A.
 * @param {Pass} pass
 * @param {number} column
 */
function verdict({ x, w, b, y }, column) {
  const [first, second] = y.map((outputs) => outputs[column]);
  const weights = w.map((line) => line[column]);
  const terms = [b[column], ...x.flatMap((pixels) => pixels.map((pixel, n) => pixel * weights[n]))];
  const gap = Math.abs(first - second);
  if (same(x[0], x[1])) return say("affine.twins");
  if (gap > NOISE * sum(terms.map(Math.abs))) {
    return format(first) === format(second) ? say("affine.barely", { gap: tiny(gap) }) : say("affine.apart", { first });
  }
  const isLevel = weights.every((weight) => weight && weight === weights[0]);
  const row = x[0].findIndex((pixel, n) => pixel !== x[1][n]) + 1;
  return isLevel ? say("affine.level", { row }) : say("affine.alike");
}

/**
 * @param {number} plane
 * @returns {Motion}
 */
const unrolled = (plane) => ({
  flights: range(PIXELS).map((cell) => ({
    from: { on: "picture", plane, cell },
    to: { on: "x", plane: 0, cell: plane * PIXELS + cell },
  })),
});

/**
 * @param {WithLayer} state
 * @param {Pass} pass
 * @param {Moment} at
 * @returns {Frame<WithLayer>}
 */
function describe(state, pass, at) {
  const product = productOf(pass, false, at.index);
  const { row, column } = product;
  const lit = tiesOf(product, inX(at.pointed));
  const [first, second] = pass.y.map((outputs) => outputs[column]);
  const facts = { ...cellFacts(pass, row, column), name: NAMES[row], row: row + 1, column: column + 1, first, second };
  const isUnrolling = at.phase === PHASE.pair;
  const slowly = isUnrolling ? [say("affine.phase.unroll", facts)] : phaseWords(pass, at, facts);
  const compared = row > 0 && at.phase === PHASE.bias && verdict(pass, column);
  const sheet = {
    ...cellSum(pass, row, column, at),
    rowTitle: say("affine.row", { number: row + 1, name: "x" }),
    rowLook: inkOf(pass),
    litTerm: lit.term,
    weightActions: panelTargets(product),
    withoutMatrix: true,
  };
  return {
    board: board(state, pass, at, lit),
    arrangements: ["usual", "wide"],
    caption: pickWords(product, inX(at.pick)) ?? [...(at.slow ? slowly : [say("affine.unrolled", facts)]), compared],
    facts,
    question: { ask: say("quiz.cell"), answer: facts.y },
    output: { maps: [pass.y], open: (_, cell) => showing(state, cell), current: [0, at.index] },
    sheet: dotProduct(sheet, at),
    code: { ...codeOf(pass, at), phases: linesOf(pass) },
    motion: () => ((at.slow ? isUnrolling : column === 0) ? unrolled(row) : {}),
    layer: () => ({ route: "affine", request: requestOf(state) }),
  };
}

/** @type {Scene<WithLayer, Pass>} */
export const flatten = {
  example: true,
  fields,
  needs: ({ ax, aw, ab }) => [ax, aw, ab],
  load: async (state, signal) => passOf(requestOf(state), await post("affine", requestOf(state), signal)),
  timeline: (_, pass) => cellByCell(pass),
  describe,
  arrays: flattenArrays,
  controls: () => [
    numbersButton(),
    button(t("affine.equalise"), () => choose(settingsOf(fields).aw, fields.aw.initial)),
  ],
  painters: { neurons: () => new Neurons() },
};
