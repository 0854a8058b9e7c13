// The arithmetic: for an output, for a picked cell, for a nudge and for a step downhill.

import { place, reachOf } from "../../core/arrays.js";
import { format } from "../../core/numbers.js";
import { say } from "../../core/words.js";
import { PADDING } from "../../model/geometry.js";
import { total, word } from "../../model/sheets/cells.js";
import { dotProduct, largestFirst } from "../../model/sheets/dot-product.js";
import { ledger } from "../../model/sheets/ledger.js";
import { DUE, gradientAfter, isFolded, stepsInto, termsOf, usesOf } from "./trace.js";

/** @import { Descent } from "../../core/wire.js" */
/** @import { Words } from "../../core/words.js" */
/** @import { Cell, Moment, Sheet } from "../../types.js" */
/** @import { Gradient, Trace } from "./trace.js" */

const SLOPE_DECIMALS = 3;

/**
 * The sum of `grad_w` that stands out, and that a question asks for: by default, the first that meets any input.
 * @param {Trace} trace
 * @param {Moment} at
 */
export function markedTerm(trace, { index, term }) {
  const { row } = termsOf(trace, index);
  return Math.min(term ?? Math.max(row.findIndex(Boolean), 0), row.length - 1);
}

/**
 * For a term that read a copy in the padding: the index of the pixel that gets its gradient.
 * @param {Trace} trace
 * @param {number} step
 * @param {number} term
 */
export function flowsTo(trace, step, term) {
  if (!isFolded(trace) || trace.input?.patterns[trace.reads[step][term]] !== PADDING) return undefined;
  return `→[${place(trace.grad_x.cells[step][term], trace.plane.values[0].length)}]`;
}

/**
 * @param {Trace} trace
 * @param {Moment} at
 */
export function outputLedger(trace, at) {
  const { index, phase } = at;
  const [grad, focus, { row, column }] = [trace.grad_u[index], markedTerm(trace, at), termsOf(trace, index)];
  /**
   * @param {Gradient} name
   * @param {(term: number) => { a: number, b?: number, isResult?: boolean, label?: Words }} factors
   */
  const additions = (name, factors) => {
    const { cells, totals } = trace[name];
    const soFar = gradientAfter(trace, name, index).flat();
    return cells[index].map((cell, term) => {
      const [before, after] = [soFar[cell], totals[index][term]];
      soFar[cell] = after; // a window may also hold a copy of this pixel
      return { before, ...factors(term), after, isLater: phase < DUE[name] };
    });
  };
  const weights = additions("grad_w", (term) => ({ a: row[term], b: grad, isResult: term === focus }));
  const sections = [
    { entries: [{ a: trace.grad_y.flat()[index], b: trace.slopes[index], after: grad }] },
    { title: "grad_w += rowᵀ · grad", entries: weights },
    { title: "grad_b += grad", entries: additions("grad_b", () => ({ a: grad })) },
    {
      title: "grad_x += grad · Wᵀ",
      entries: additions("grad_x", (term) => ({ label: flowsTo(trace, index, term), a: grad, b: column[term] })),
    },
  ];
  // Slow motion takes the sections in turn. The weights' holds the result, so a phone shows it anyway.
  const aside = at.slow ? sections[phase === DUE.grad_w ? 0 : phase] : undefined;
  return ledger({ title: say("backprop.slope"), sections, focus, aside }, at);
}

/**
 * @param {Trace} trace
 * @param {Descent} descent
 * @param {boolean} isBiasHeld
 * @param {Moment} at
 */
export function descentLedger({ w, b }, { before, rate, gradients }, isBiasHeld, at) {
  const focus = Math.max(gradients.slice(0, -b.length).findIndex(Boolean), 0);
  const entries = [...w.flat(), ...b].map((after, n) => ({
    before: before[n],
    a: -rate,
    b: gradients[n],
    after,
    isResult: n === focus,
  }));
  const sections = [
    { title: "w += −rate · grad_w", entries: entries.slice(0, -b.length) },
    ...(isBiasHeld ? [] : [{ title: "b += −rate · grad_b", entries: entries.slice(-b.length) }]),
  ];
  return ledger({ title: say("backprop.update"), sections, focus }, at);
}

/**
 * @param {Trace} trace
 * @param {number} cell
 * @param {Moment} at
 */
export function forwardSum(trace, cell, at) {
  const { row, column } = termsOf(trace, cell);
  const model = {
    row,
    rowTitle: "row",
    rowLook: trace.shading,
    matrix: column.map((weight) => [weight]),
    column: 0,
    bias: [trace.b[trace.grad_b.cells[cell][0]]],
    sums: [trace.u[cell]],
    curve: trace.curve,
    y: trace.y.flat()[cell],
    withoutMatrix: true,
  };
  return dotProduct(model, at);
}

/**
 * A long sum of products, of which the largest stay in view.
 * @param {{ row: number[], rowTitle: Words, title: Words, factors: number[], value: number }} model
 * @param {Moment} at
 */
function longSum({ factors, value, ...model }, at) {
  const [matrix, rowLook] = [factors.map((factor) => [factor]), { reach: 1.5 * reachOf(model.row) }];
  const working = { matrix, column: 0, sums: [value], withoutMatrix: true, rank: largestFirst };
  return dotProduct({ ...model, ...working, rowLook, note: "" }, at);
}

/**
 * @param {Trace} trace
 * @param {Moment} at
 */
export function lossSum({ grad_y, loss }, at) {
  const row = grad_y.flat();
  const factors = row.map((error) => error / 2);
  return longSum({ row, rowTitle: "grad_y", title: say("backprop.timesHalf"), factors, value: loss }, at);
}

/**
 * One cell of a gradient so far, as a sum over the outputs that added to it.
 * @param {Trace} trace
 * @param {Gradient} name
 * @param {number} cell
 * @param {Moment} at
 */
export function gradientSum(trace, name, cell, at) {
  const steps = stepsInto(name, at);
  const uses = usesOf(trace[name], cell).filter(({ step }) => step < steps);
  if (!uses.length) return null;
  const [x, w] = [trace.x.flat(), trace.w.flat()];
  const row = uses.map(
    ({ step, term }) =>
      ({ grad_w: x[trace.reads[step][term]], grad_b: 1, grad_x: w[trace.grad_w.cells[step][term]] })[name],
  );
  const value = gradientAfter(trace, name, steps).flat()[cell];
  const titles = { rowTitle: say(`backprop.${name}.met`), title: say("backprop.timesGrad") };
  const factors = uses.map(({ step }) => trace.grad_u[step]);
  return {
    sheet: longSum({ row, ...titles, factors, value }, at),
    facts: { value, count: new Set(uses.map(({ step }) => step)).size },
  };
}

/**
 * @param {Trace} trace
 * @param {number} weight
 */
export function nudgeSum(trace, weight) {
  const { size, losses, slopes } = trace.nudges;
  const [lower, higher] = losses[weight];
  const gradient = gradientAfter(trace, "grad_w", trace.u.length).flat()[weight];
  // The smaller the nudge, the more decimals of the loss a calculator needs to find the slope.
  const decimals = SLOPE_DECIMALS - Math.round(Math.log10(size));
  const fine = (/** @type {number} */ loss) => ({ text: `≈\u00a0${format(loss, decimals)}` });
  /**
   * @param {Words} label
   * @param {Cell} cell
   */
  const line = (label, cell, kind = "term") => ({ kind, cells: [word(label), cell] });
  const lines = [
    line(`w + ${format(size)}`, fine(higher)),
    line(`w − ${format(size)}`, fine(lower)),
    line(say("backprop.difference"), fine(higher - lower), "total"),
    line(say("backprop.measured", { twice: 2 * size }), total(slopes[weight], { kind: "result", result: true })),
    line("grad_w", total(gradient, { kind: "result" })),
  ];
  const working = [`(${format(higher, decimals)} − ${format(lower, decimals)})`, `÷ ${format(2 * size)}`, "≈"];
  /** @type {Sheet} */
  const sheet = { key: "nudge", title: say("backprop.nudged"), brief: () => ({ working }), lines: () => lines };
  return { sheet, facts: { size, measured: slopes[weight], gradient } };
}
