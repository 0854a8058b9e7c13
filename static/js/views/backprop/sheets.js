// The arithmetic and the caption: for a window, for a picked cell, or for a nudge.

import { reachOf, shapeOf } from "../../core/arrays.js";
import { sentences, t } from "../../core/i18n.js";
import { replay } from "../../core/layout.js";
import { format, signOf } from "../../core/numbers.js";
import { outcome, total, word } from "../../ui/cells.js";
import { dotProduct, largestFirst } from "../../ui/dot-product.js";
import { ledger } from "../../ui/ledger.js";

/** @import { Cell, Matrix, Sheet, Tally } from "../../types.js" */
/** @import { State, Trace } from "./index.js" */

const LOSS_DECIMALS = 6;

/** Every step that adds into a cell. @param {Tally} tally @param {number} cell */
export const usesOf = ({ cells }, cell) =>
  cells.map((targets, step) => ({ step, term: targets.indexOf(cell) })).filter(({ term }) => term >= 0);

/** @param {Tally} tally @param {number} steps @param {Matrix} like */
const after = (tally, steps, like) => replay(tally, steps, shapeOf(like)).flat();

/** @param {Trace} trace @param {number} index @param {number} phase */
function windowLedger(trace, index, phase) {
  const [grad, x, w] = [trace.grad_u[index], trace.x.flat(), trace.w.flat()];
  /** @param {Tally} tally @param {Matrix} like @param {number} due @param {(term: number) => { a: number, b?: number }} factors */
  const additions = (tally, like, due, factors) => {
    const before = after(tally, index, like);
    return tally.cells[index].map((cell, term) => ({
      before: before[cell],
      ...factors(term),
      after: tally.totals[index][term],
      isLater: phase < due,
    }));
  };
  const weights = additions(trace.grad_w, trace.w, 1, (term) => ({ a: x[trace.grad_x.cells[index][term]], b: grad }));
  return ledger({
    title: t("backprop.slope"),
    sections: [
      { entries: [{ a: trace.grad_y.flat()[index], b: trace.slopes[index], after: grad }] },
      { title: "grad_w += rowᵀ · grad", entries: weights.map((entry, term) => ({ ...entry, isResult: term === 0 })) },
      { title: "grad_b += grad", entries: additions(trace.grad_b, [trace.b], 2, () => ({ a: grad })) },
      {
        title: "grad_x += grad · Wᵀ",
        entries: additions(trace.grad_x, trace.x, 3, (term) => ({ a: grad, b: w[trace.grad_w.cells[index][term]] })),
      },
    ],
  });
}

/** @param {Trace} trace */
function descentLedger({ descent, w, b }) {
  if (!descent) return undefined;
  const { before, rate, gradients } = descent;
  const entries = [...w.flat(), ...b].map((after, n) => ({ before: before[n], a: -rate, b: gradients[n], after }));
  const sections = [
    { title: "w", entries: entries.slice(0, -b.length) },
    { title: "b", entries: entries.slice(-b.length) },
  ];
  return ledger({ title: t("backprop.update"), sections });
}

/** @param {Trace} trace @param {number} index */
function forwardSum(trace, index) {
  const [x, w] = [trace.x.flat(), trace.w.flat()];
  return dotProduct({
    row: trace.grad_x.cells[index].map((cell) => x[cell]),
    rowTitle: "row",
    rowLook: { paint: "ink", reach: Math.max(reachOf(x), 6) },
    matrix: trace.grad_w.cells[index].map((cell) => [w[cell]]),
    column: 0,
    bias: [trace.b[trace.grad_b.cells[index][0]]],
    sums: [trace.u[index]],
    curve: trace.curve,
    y: trace.y.flat()[index],
    withoutMatrix: true,
  });
}

/** One gradient so far, as a sum over the steps that added to it.
 * @param {Trace} trace @param {"grad_w" | "grad_x"} name @param {number} cell @param {number} index */
function gradientSum(trace, name, cell, index) {
  const [partners, values] = name === "grad_w" ? [trace.grad_x, trace.x.flat()] : [trace.grad_w, trace.w.flat()];
  const uses = usesOf(trace[name], cell).filter(({ step }) => step <= index);
  const last = uses.at(-1);
  const value = last ? trace[name].totals[last.step][last.term] : 0;
  const sheet =
    last &&
    dotProduct({
      row: uses.map(({ step, term }) => values[partners.cells[step][term]]),
      rowTitle: t(`backprop.${name}.met`),
      rowLook: name === "grad_w" ? { paint: "ink" } : {},
      title: t("backprop.timesGrad"),
      note: "",
      matrix: uses.map(({ step }) => [trace.grad_u[step]]),
      column: 0,
      sums: [value],
      withoutMatrix: true,
      rank: largestFirst,
    });
  return { sheet, facts: { value, count: uses.length } };
}

/** @param {Trace} trace @param {number} weight @returns {{ sheet: Sheet, facts: { measured: number, gradient: number } }} */
function nudgeSum(trace, weight) {
  const { size, losses, slopes } = trace.nudges;
  const [lower, higher] = losses[weight];
  const facts = { measured: slopes[weight], gradient: after(trace.grad_w, trace.u.length, trace.w)[weight] };
  /** @param {string} label @param {Cell} cell */
  const line = (label, cell, kind = "term") => ({ kind, cells: [word(label), cell] });
  /** The loss hardly moves, so it needs more decimals than other numbers. @param {number} loss */
  const fine = (loss) => outcome(loss, { text: `≈ ${format(loss, LOSS_DECIMALS)}`, kind: "" });
  const lines = [
    line(`w + ${size}`, fine(higher)),
    line(`w − ${size}`, fine(lower)),
    line(t("backprop.difference"), fine(higher - lower), "total"),
    line(t("backprop.measured", { twice: 2 * size }), total(facts.measured, { kind: "result", result: true })),
    line("grad_w", total(facts.gradient, { kind: "result" })),
  ];
  return { facts, sheet: { key: "nudge", title: t("backprop.nudged"), lines: () => lines } };
}

/** @param {State} state @param {Trace} trace @param {number} index @param {number} phase @param {number | null} nudged */
export function explanation(state, trace, index, phase, nudged) {
  const { on = "", cell = 0 } = state.pick ?? {};
  const { descent } = trace;
  const facts = {
    y: trace.y.flat()[index],
    target: trace.target.flat()[index],
    error: trace.grad_y.flat()[index],
    slope: trace.slopes[index],
    grad: trace.grad_u[index],
    first: trace.grad_w.totals[index][0],
    loss: trace.loss,
    was: descent?.loss ?? trace.loss,
    rate: descent?.rate ?? 0,
  };
  const usual = { facts, answer: facts.first, question: "backprop.question", sheet: windowLedger(trace, index, phase) };
  /** @param {string} key @param {{ sheet?: Sheet, facts?: object }} [worked] */
  const instead = (key, worked) => {
    const all = { ...facts, ...worked?.facts };
    return { facts: all, caption: t(key, all), sheet: worked?.sheet ?? usual.sheet };
  };

  if (nudged !== null) {
    const worked = nudgeSum(trace, nudged);
    const { measured, gradient } = worked.facts;
    return instead(
      Math.abs(measured - gradient) <= 1e-3 * (1 + Math.abs(gradient)) ? "backprop.agrees" : "backprop.kink",
      worked,
    );
  }
  if (on === "loss") return instead(facts.rate ? "backprop.fell" : "backprop.flat", { sheet: descentLedger(trace) });
  if (on === "y") return instead("backprop.forward", { sheet: forwardSum(trace, index) });
  if (on === "grad_w" || on === "grad_x") return instead(`backprop.${on}.sum`, gradientSum(trace, on, cell, index));
  if (on === "w" || on === "x") return instead(`backprop.${on}.feeds`);
  if (state.slow && facts.grad) return { ...usual, caption: t(`backprop.phase.${phase}`, facts) };
  if (facts.error && !facts.slope) return { ...usual, caption: t("backprop.blocked", facts) };
  const flow = facts.error !== 0 && t(facts.slope === 1 ? "backprop.flows" : "backprop.scaled", facts);
  return { ...usual, caption: sentences(t(`backprop.${signOf(facts.error)}`, facts), flow) };
}
