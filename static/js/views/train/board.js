// The curves, the filters and the digits that the network still gets wrong.

import { reachOf, shapeOf, times } from "../../core/arrays.js";
import { shapeText } from "../../core/numbers.js";
import { say } from "../../core/words.js";
import { grid, group, text } from "../../model/figures.js";
import { SMALL_DIGIT } from "../../model/picture.js";
import { accuracyChart, lossChart } from "./charts.js";
import { chosenFilter, roundedWeights } from "./learnt.js";

/** @import { ExamDigits } from "../../core/wire.js" */
/** @import { Facts } from "../../core/words.js" */
/** @import { Figure, Group } from "../../model/figures.js" */
/** @import { State } from "./fields.js" */
/** @import { Progress } from "./progress.js" */

const MISTAKES_SHOWN = 12;

/** @param {number} filter */
const nameOf = (filter) => say("filterNumber", { number: filter + 1 });

/**
 * @param {State} state
 * @param {Progress} progress
 * @returns {Figure<State>}
 */
function filters(state, { now: { w } }) {
  const [reach, chosen, [count, rows, columns]] = [reachOf(w), chosenFilter(state), shapeOf(w)];
  const across = Math.max(4, Math.ceil(Math.sqrt(count * 1.3)) - Number(count <= 16));
  /** @type {Figure<State>[]} */
  const tiles = w.map((values, filter) =>
    grid({
      values,
      name: nameOf(filter),
      kind: "thumbnail",
      reach,
      scale: 1.15 / across,
      box: filter === chosen ? { row: 0, column: 0, rows, columns } : null,
      press: () => ({ chosen: filter }),
    }),
  );
  const cells = { scale: 1.3, aspect: 0.42, least: 1.3 };
  return group(
    "learnt",
    group(
      { part: "filters", title: say("filters"), note: shapeText(count, rows, columns) },
      group({ kind: "tiles", variables: { across } }, ...tiles),
    ),
    grid({ values: roundedWeights(w[chosen]), part: "chosen", title: nameOf(chosen), note: "≈", reach, ...cells }),
  );
}

/**
 * Vacant tiles keep their room, so that the board stays still.
 * @param {ExamDigits} digits
 * @param {Progress} progress
 * @param {boolean} asking
 * @returns {Figure<State>}
 */
function mistakes({ x, labels }, { exam: { wrong, guesses } }, asking) {
  /** @type {Figure<State>[]} */
  const tiles = times(MISTAKES_SHOWN, (n) => {
    const isVacant = asking || n >= wrong.length;
    return grid({
      values: x[isVacant ? 0 : wrong[n]],
      note: isVacant ? "\u00a0" : `${labels[wrong[n]]} → ${guesses[n]}`,
      kind: isVacant ? "thumbnail vacant" : "thumbnail",
      paint: "ink",
      reach: SMALL_DIGIT.top,
      scale: 0.17,
    });
  });
  const note = asking ? "?" : `${wrong.length} / ${labels.length}`;
  return group({ part: "mistakes", title: say("train.mistakes"), note }, group("tiles mistakes", ...tiles));
}

/**
 * @param {State} state
 * @param {ExamDigits} digits
 * @param {Progress} progress
 * @param {Facts} facts
 * @param {boolean} asking
 * @returns {Group<State>}
 */
export const board = (state, digits, progress, facts, asking) =>
  group(
    "train",
    group("curves", lossChart(progress), accuracyChart(progress, asking)),
    filters(state, progress),
    mistakes(digits, progress, asking),
    state.race && text(say("train.times", facts), "rule", "race"),
  );
