// The arithmetic and the caption: for the patch being followed, or for one Affine score.

import { argmax } from "../../core/arrays.js";
import { sentences, t } from "../../core/i18n.js";
import { cellsOfWindow } from "../../core/layout.js";
import { percent } from "../../core/numbers.js";
import { dotProduct, largestFirst } from "../../ui/dot-product.js";

/** @import { Frame } from "../../types.js" */
/** @import { State, Trace } from "./move.js" */

export const INK = { paint: /** @type {const} */ ("ink"), reach: 16 };
const LIT = ["multiply", "add the bias"];

/** @param {State} state */
export const filterOf = ({ w, b, filter, activation }) => ({ w: w[filter][0], b: [b[filter]], activation });

/** @param {number[]} shift */
function movement([down, right]) {
  const parts = [
    right && t(right > 0 ? "shift.right" : "shift.left", { count: Math.abs(right) }),
    down && t(down > 0 ? "shift.down" : "shift.up", { count: Math.abs(down) }),
  ];
  return parts.filter(Boolean).join(t("shift.and"));
}

/** @param {State} state @param {Trace} trace @param {number} index @param {number} window */
function patchSum(state, { pictures, layout, u, maps, curve, sources }, index, window) {
  const [filter, pixels] = [filterOf(state), pictures[index].flat()];
  const request = { ...filter, x: [pictures[index]], w: [[filter.w]], stride: [state.jump, state.jump] };
  return {
    sheet: dotProduct({
      row: cellsOfWindow(layout, window).map((cell) => pixels[cell]),
      rowTitle: t("sum.window"),
      rowLook: INK,
      matrix: filter.w.flat().map((weight) => [weight]),
      column: 0,
      bias: filter.b,
      sums: [u[index].flat()[window]],
      curve,
      y: maps[index].flat()[window],
    }),
    code: { source: sources.conv, lit: LIT },
    layer: () => ({ route: "conv", request }),
  };
}

/** @param {Trace} trace @param {number} index @param {number} digit */
function scoreSum({ pictures, affine, scores, sources }, index, digit) {
  const row = pictures[index].flat();
  return {
    sheet: dotProduct({
      row,
      rowTitle: t("shift.row"),
      rowLook: INK,
      matrix: affine.w,
      column: digit,
      bias: affine.b,
      sums: scores[index],
      rank: largestFirst,
    }),
    code: { source: sources.affine, lit: LIT },
    layer: () => ({ route: "affine", request: { x: [row], ...affine } }),
  };
}

/** What became of the patch. @param {State} state @param {number[]} shift @param {boolean} isExact */
function fate({ pool, jump }, shift, isExact) {
  if (pool) return "shift.pools";
  if (isExact) return "shift.follows";
  return shift.some((pixels) => pixels % jump) ? "shift.between" : "shift.offEdge";
}

/** @param {State} state @param {Trace} trace @param {number} index
 * @param {{ then: number, now: number, isExact: boolean }} patch @returns {Frame} */
export function explanation(state, trace, index, { then, now, isExact }) {
  const shift = trace.shifts[index];
  const facts = {
    moved: movement(shift),
    y: trace.maps[index].flat()[now],
    before: trace.maps[0].flat()[then],
    winner: argmax(trace.scores[index]),
    first: argmax(trace.scores[0]),
    mapChange: percent(trace.change.maps[index]),
    poolChange: percent(trace.change.pooled[index]),
  };
  const verdict = t(facts.winner === facts.first ? "shift.holds" : "shift.flips", facts);
  return {
    caption: index ? sentences(t(fate(state, shift, isExact), facts), verdict) : t("shift.still", facts),
    facts,
    answer: facts.y,
    ...(state.score === null ? patchSum(state, trace, index, now) : scoreSum(trace, index, state.score)),
  };
}
