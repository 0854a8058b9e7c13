// The arithmetic and the code: for a stamp, or for one cell of the output.

import { flat, shapeOf, valueAt } from "../../core/arrays.js";
import { say } from "../../core/words.js";
import { replay } from "../../model/geometry.js";
import { equalsText } from "../../model/sheets/brief.js";
import { dotProduct } from "../../model/sheets/dot-product.js";
import { ledger } from "../../model/sheets/ledger.js";
import { variable } from "../../model/variables.js";
import { isCropped, landedOn } from "./stamping.js";

/** @import { Code } from "../../types.js" */
/** @import { Shown } from "./describe.js" */

/**
 * What an output cell holds on the board: the stamps so far, and at the end the bias.
 * @param {Shown} shown
 * @param {number} cell
 */
export function cellSum({ state, trace, at, progress }, cell) {
  const landed = landedOn(trace, progress.stamp, cell);
  const hasBias = progress.isDone && !isCropped(trace, cell);
  const value = valueAt(progress.output, cell);
  if (!landed.length) {
    const entries = [{ before: hasBias ? 0 : undefined, a: value, after: value, isResult: true }];
    return ledger({ title: say(hasBias ? "transposed.onlyBias" : "transposed.noStamp"), sections: [{ entries }] }, at);
  }
  const sum = {
    row: landed.map(({ window }) => valueAt(trace.x, window)),
    rowTitle: say("transposed.reaching"),
    rowLook: trace.shading,
    title: say("transposed.cellSum"),
    note: "",
    matrix: landed.map(({ weight }) => [valueAt(state.tw, weight)]),
    column: 0,
    bias: hasBias ? [state.tb] : undefined,
    sums: [value],
    withoutMatrix: true,
  };
  return dotProduct(sum, at);
}

/** @param {Shown} shown */
export function stampSums({ state, trace: { x, tally, layout }, at, progress: { stamp } }) {
  const before = replay(tally, stamp, layout.padded);
  const entries = flat(state.tw).map((weight, term) => ({
    before: valueAt(before, tally.cells[stamp][term]),
    a: valueAt(x, stamp),
    b: weight,
    after: tally.totals[stamp][term],
    isResult: term === 0,
    kind: at.pick?.on === "weight" && at.pick.cell === term ? "pointed" : "",
  }));
  const [{ before: sofar, a: value, b: weight }] = entries;
  return {
    ...ledger({ title: say("transposed.stampSum"), sections: [{ entries }] }, at),
    brief: () => ({
      working: say("transposed.corner", { sofar, value, weight, equals: equalsText(sofar, value, weight) }),
    }),
  };
}

/**
 * @param {Shown} shown
 * @returns {Code}
 */
export const codeOf = ({ state, trace: { x, y, stamps, source }, progress }) => ({
  source,
  lit: progress.isDone ? ["add the bias"] : ["multiply", "add"],
  values: () => ({
    "as matrix": variable("W", [stamps[0].length, 1], flat(state.tw)),
    flatten: variable("rows", [stamps.length, 1], flat(x)),
    multiply: variable("stamps", shapeOf(stamps)),
    add: variable("y", [1, 1, ...shapeOf(y)]),
  }),
});
