// The arithmetic and the code: for a stamp, or for one cell of the output.

import { flat, shapeOf, transpose, valueAt } from "../../core/arrays.js";
import { operand } from "../../core/numbers.js";
import { say } from "../../core/words.js";
import { replay } from "../../model/geometry.js";
import { equalsText } from "../../model/sheets/brief.js";
import { dotProduct } from "../../model/sheets/dot-product.js";
import { ledger } from "../../model/sheets/ledger.js";
import { variable } from "../../model/variables.js";
import { numbersOf } from "./numbers.js";
import { isCropped, landedOn } from "./stamping.js";

/** @import { Code } from "../../types.js" */
/** @import { Shown } from "./describe.js" */

/**
 * What an output cell holds on the board: the stamps so far, and at the end the bias.
 * @param {Shown} shown
 * @param {number} cell
 */
export function cellSum({ trace, at, progress }, cell) {
  const landed = landedOn(trace, progress.stamp, cell);
  const hasBias = progress.isDone && !isCropped(trace, cell);
  const value = valueAt(progress.output, cell);
  if (!landed.length) {
    const entries = [{ before: hasBias ? 0 : undefined, a: value, after: value, isResult: true }];
    return ledger({ title: say(hasBias ? "transposed.onlyBias" : "transposed.noStamp"), sections: [{ entries }] }, at);
  }
  const sum = {
    row: trace.x.flatMap((channel) => landed.map(({ window }) => valueAt(channel, window))),
    rowTitle: say("transposed.reaching"),
    rowLook: trace.shading,
    title: say("transposed.cellSum"),
    note: "",
    matrix: trace.weights.flatMap((channel) => landed.map(({ weight }) => [valueAt(channel, weight)])),
    groups: trace.x.length > 1 ? trace.x.map((_, channel) => `x[${channel}]`) : undefined,
    column: 0,
    bias: hasBias ? [trace.bias] : undefined,
    sums: [value],
    withoutMatrix: true,
  };
  return dotProduct(sum, at);
}

/**
 * Each channel adds to what the one before it left.
 * @param {Shown} shown
 */
export function stampSums({ trace: { x, weights, tally, layout }, at, progress: { stamp } }) {
  const output = replay(tally, stamp, layout.padded);
  const sums = tally.cells[stamp].map((cell) => valueAt(output, cell));
  const sections = weights.map((own, channel) => {
    const [a, isLast] = [valueAt(x[channel], stamp), channel === x.length - 1];
    const entries = flat(own).map((b, term) => {
      const before = sums[term];
      sums[term] = isLast ? tally.totals[stamp][term] : before + a * b;
      const isPicked = at.pick?.on === "weight" && at.pick.plane === channel && at.pick.cell === term;
      return { before, a, b, after: sums[term], isResult: isLast && term === 0, kind: isPicked ? "pointed" : "" };
    });
    return { title: x.length > 1 ? `x[${channel}]` : undefined, entries };
  });
  const corner = sections.map(({ entries }) => entries[0]);
  const sofar = corner[0].before;
  const products = corner.map(({ a, b }) => `${operand(a).text}\u00a0×\u00a0${operand(b).text}`).join(" + ");
  const equals = equalsText(sofar, ...corner.flatMap(({ a, b }) => [a, b]));
  return {
    ...ledger({ title: say("transposed.stampSum"), sections }, at),
    brief: () => ({ working: say("transposed.corner", { sofar, products, equals }) }),
  };
}

/**
 * @param {Shown} shown
 * @returns {Code}
 */
export const codeOf = ({ state, trace: { x, y, maps, stamps, source }, progress }) => ({
  source,
  lit: progress.isDone ? ["add the bias"] : ["multiply", "add"],
  values() {
    const [W, rows] = [numbersOf(state).w, x].map((channels) => transpose(channels.map(flat)));
    return {
      "as matrix": variable("W", shapeOf(W), flat(W)),
      flatten: variable("rows", shapeOf(rows), flat(rows)),
      multiply: variable("stamps", [stamps.length, W.length]),
      add: variable("y", [1, maps.length, ...shapeOf(y)]),
    };
  },
});
