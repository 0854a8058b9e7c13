// The arithmetic, the caption and the code: for a stamp, or for one cell of the output.

import { place, reachOf, shapeOf } from "../../core/arrays.js";
import { t } from "../../core/i18n.js";
import { readersOf, replay, unpadded } from "../../core/layout.js";
import { shapeText } from "../../core/numbers.js";
import { dotProduct } from "../../ui/dot-product.js";
import { ledger } from "../../ui/ledger.js";
import { pickedIn } from "../../ui/targets.js";
import { variable } from "../../ui/variables.js";

/** @import { Frame } from "../../types.js" */
/** @import { Trace } from "./index.js" */
/** @import { Kind, State } from "./settings.js" */

/** An output cell's own sum: every stamp that covers it, and the bias.
 * @param {State} state @param {Trace} trace @param {number} cell */
function cellSum(state, { x, y, layout, tally }, cell) {
  const stamps = readersOf(layout, cell);
  const [row, column] = place(cell, layout.padded[1]);
  const kept = y[row - layout.before[0]]?.[column - layout.before[1]];
  const value = kept ?? replay(tally, tally.cells.length, layout.padded)[row][column];
  const [inputs, weights] = [x.flat(), state.tw.flat()];
  const sheet = stamps.length
    ? dotProduct({
        row: stamps.map(({ window }) => inputs[window]),
        rowTitle: t("transposed.reaching"),
        rowLook: { paint: "ink", reach: 2 * reachOf(x) },
        title: t("transposed.cellSum"),
        note: "",
        matrix: stamps.map(({ weight }) => [weights[weight]]),
        column: 0,
        bias: kept === undefined ? undefined : [state.tb],
        sums: [value],
        withoutMatrix: true,
      })
    : ledger({
        title: t("transposed.onlyBias"),
        sections: [{ entries: [{ before: 0, a: value, after: value, isResult: true }] }],
      });
  return { sheet, value, count: stamps.length, isCropped: kept === undefined };
}

/** @param {State} state @param {Trace} trace @param {number} index */
function stampLedger(state, { x, tally, layout }, index) {
  const before = replay(tally, index, layout.padded).flat();
  const entries = state.tw.flat().map((weight, term, all) => ({
    before: before[tally.cells[index][term]],
    a: x.flat()[index],
    b: weight,
    after: tally.totals[index][term],
    isResult: term === 0,
    kind: all.length > 1 && term === pickedIn(state, "weight") ? "pointed" : "",
  }));
  return ledger({ title: t("transposed.stampSum"), sections: [{ entries }] });
}

/** What the finished output shows. @param {Kind} kind @param {State} state @param {Trace} trace */
function ending(kind, state, { picture, y, layout }) {
  if (picture) {
    const missing = picture.length - y.length;
    return missing > 0 ? "transposed.short" : missing < 0 ? "transposed.long" : "transposed.restored";
  }
  if (kind !== "checker" || state.tdilation > 1) return "transposed.done";
  return shapeOf(state.tw).some((size) => size % state.tstride) && layout.corners.length > 1
    ? "transposed.uneven"
    : "transposed.even";
}

/** @param {Kind} kind @param {Trace} trace @param {number} stamp */
function landing(kind, { tally, layout }, stamp) {
  if (kind === "product") return "transposed.row";
  const overlaps = tally.cells[stamp].some((cell) => readersOf(layout, cell).some(({ window }) => window < stamp));
  return overlaps ? "transposed.overlaps" : "transposed.lands";
}

/** @param {State} state @param {Trace} trace */
export function sizeFormula({ tw, tstride, tpad, tdilation, extra }, { x, y }) {
  const span = tdilation > 1 ? `(${tdilation}·${tw.length - 1} + 1)` : tw.length;
  return `Oh = (${x.length} − 1)·${tstride} + ${span} − 2·${tpad} + ${extra} = ${y.length}`;
}

/** @param {Kind} kind @param {State} state @param {Trace} trace @param {number} index
 * @param {number | undefined} examined An output cell to work out instead of the stamp. @returns {Frame} */
export function explanation(kind, state, trace, index, examined) {
  const { x, y, layout, stamps, picture = y } = trace;
  const [isDone, stamp] = [index === stamps.length, Math.min(index, stamps.length - 1)];
  const worked = examined === undefined ? null : cellSum(state, trace, examined);
  const covers = unpadded(layout, layout.cover).flat();
  const facts = {
    value: x.flat()[stamp],
    number: index + 1,
    y: worked?.value ?? trace.tally.totals[stamp][0],
    count: worked?.count ?? 0,
    shape: shapeText(...shapeOf(y)),
    wanted: shapeText(...shapeOf(picture)),
    needed: picture.length - y.length + state.extra,
    least: covers.reduce((a, b) => Math.min(a, b)),
    most: reachOf(covers),
    size: state.tw.length,
    stride: state.tstride,
    bias: state.tb,
  };
  const picked = { output: worked?.isCropped ? "transposed.cropped" : "transposed.cell", weight: "transposed.weight" }[
    state.pick?.on ?? ""
  ];
  return {
    caption: t(picked ?? (isDone ? ending(kind, state, trace) : landing(kind, trace, stamp)), facts),
    facts,
    answer: facts.y,
    question: worked ? undefined : "transposed.question",
    sheet: worked?.sheet ?? stampLedger(state, trace, stamp),
    code: {
      source: trace.source,
      lit: isDone ? ["add the bias"] : ["multiply", "add"],
      values: () => ({
        "as matrix": variable("W", [stamps[0].length, 1], state.tw.flat()),
        flatten: variable("rows", [stamps.length, 1], x.flat()),
        multiply: variable("stamps", shapeOf(stamps)),
        add: variable("y", [1, 1, ...shapeOf(y)]),
      }),
    },
  };
}
