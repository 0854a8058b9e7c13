// What the Affine scenes share: the arithmetic and the code of one output cell.

import { fold, reachOf, shapeOf } from "../../core/arrays.js";
import { t } from "../../core/i18n.js";
import { SHOWN } from "../../ui/dot-product.js";
import { pointedAt } from "../../ui/targets.js";
import { resultVariable, variable } from "../../ui/variables.js";

/** @import { Code, Curve, Matrix, Source } from "../../types.js" */
/** @import { State } from "../../core/state.js" */

/** @typedef {{ x: Matrix, w: Matrix, b: number[], activation?: string }} Request */
/** @typedef {{ y: Matrix, steps: { row: number, col: number, u: number }[], curve: Curve | null, source: Source }} Trace */

/** In slow motion the column turns first. The other phases are lines of the code. */
export const PHASES = ["turn", "multiply", "add the bias"];

/** @param {Trace} trace */
export const timelineOf = ({ steps }) => ({ count: steps.length, unit: "unit.cell", phases: PHASES.length });

/** @param {Trace} trace */
export const sumsOf = ({ steps, y }) =>
  fold(
    steps.map(({ u }) => u),
    y[0].length,
  );

/** @param {Request} request @param {Trace} trace @param {number} index @param {number} phase
 * @returns {import("../../ui/dot-product.js").DotProduct} */
export function cellSum({ x, w, b }, trace, index, phase) {
  const { row, col } = trace.steps[index];
  return {
    row: x[row],
    rowTitle: x.length > 1 ? t("affine.row", { number: row + 1 }) : t("affine.onlyRow"),
    rowLook: { paint: "ink", reach: reachOf(x) },
    matrix: w,
    column: col,
    bias: b,
    sums: sumsOf(trace)[row],
    curve: trace.curve,
    y: trace.y[row][col],
    shown: [SHOWN.row, SHOWN.products, SHOWN.all][phase],
  };
}

/** @param {State} state @param {Request} request @param {Source} source @param {number[]} sums @param {number} phase
 * @returns {Code} */
export const codeOf = (state, { x, w }, source, sums, phase) => ({
  source,
  phases: PHASES,
  lit: state.slow ? [PHASES[Math.max(phase, 1)]] : PHASES,
  values: () => ({
    multiply: `${variable("x", shapeOf(x))} @ ${variable("W", shapeOf(w))}`,
    "add the bias": resultVariable("u", [x.length, w[0].length], phase > 1 ? sums : undefined),
  }),
});

/** Which cells of x, W and y are tied to the one pointed at, as [row, column] tests.
 * @param {State} state @param {Request} request */
export function ties(state, { x, w }) {
  const { on, cell = 0 } = pointedAt(state) ?? {};
  const [inner, width] = [x[0].length, w[0].length];
  const [row, column] =
    on === "x" ? [Math.floor(cell / inner), cell % inner] : [Math.floor(cell / width), cell % width];
  /** @param {Matrix} grid @param {(row: number, column: number) => boolean} test */
  const where = (grid, test) =>
    grid.flatMap((line, r) => line.flatMap((_, c) => (test(r, c) ? [r * line.length + c] : [])));
  const y = x.map(() => w[0]);
  if (on === "x") return { w: where(w, (r) => r === column), y: where(y, (r) => r === row), term: column };
  if (on === "w") return { x: where(x, (_, c) => c === row), y: where(y, (_, c) => c === column), term: row };
  if (on === "y") return { x: where(x, (r) => r === row), w: where(w, (_, c) => c === column), y: [cell] };
  return {};
}

/** The caption for a picked input or weight. @param {State} state @param {Request} request */
export function pickCaption({ pick }, { x, w }) {
  if (pick?.on === "x") return t("affine.inputFeeds", { value: x.flat()[pick.cell], count: w[0].length });
  return pick?.on === "w" ? t("affine.weightFeeds", { value: w.flat()[pick.cell] }) : null;
}
