// One step of a transposed convolution: the board, the sums and the code.

import { isOneRow } from "../../model/geometry.js";
import { unusedNumbers } from "../../model/picture.js";
import { picking, showing } from "../../model/stepping.js";
import { board } from "./board.js";
import { demandOf, transposedRequest } from "./settings.js";
import { cellSum, codeOf, stampSums } from "./sheets.js";
import { progressOf, stampingOf } from "./stamping.js";
import { caption, factsOf, question } from "./words.js";

/** @import { Frame, Moment, Motion, Output } from "../../types.js" */
/** @import { Trace } from "./index.js" */
/** @import { Kind, State } from "./settings.js" */
/** @import { Progress, Stamping } from "./stamping.js" */

/** @typedef {{ kind: Kind, state: State, trace: Stamping, at: Moment, progress: Progress }} Shown */

/**
 * The stamp flies to its box.
 * @param {Shown} shown
 * @returns {Motion}
 */
function motion({ kind, trace, progress }) {
  const targets = kind === "stamps" && !progress.isDone ? trace.tally.cells[progress.stamp] : [];
  const flights = targets.map((cell, term) => ({
    from: { on: "stamp", plane: 0, cell: term },
    to: { on: "output", plane: 0, cell },
  }));
  return { flights };
}

/**
 * The board's grid also has the border that is cropped, and holds the output only at the last step.
 * @param {Shown} shown
 * @returns {Output<State>}
 */
function outputOf({ state, trace: { maps, filter, stamps, layout }, progress: { isDone, examined } }) {
  const asked = isDone && examined !== undefined ? layout.sources[examined] : -1;
  return {
    maps: maps.map(({ y }) => y),
    open: (map, cell) => ({
      tfilter: map,
      ...showing(state, stamps.length),
      ...picking({ on: "output", plane: 0, cell: layout.sources.indexOf(cell) }),
    }),
    current: asked < 0 ? undefined : [filter, asked],
    chains: true,
  };
}

/** @param {Trace} trace */
function arrangementsOf({ x, origin, layout }) {
  if (isOneRow(layout)) return { arrangements: ["one-row"], onPhone: ["phone one-row"] };
  if (x.length > 1) return { arrangements: ["usual", "terms-across"], onPhone: ["phone terms-across", "phone"] };
  return {
    arrangements: ["usual", ...(origin ? ["wrapped"] : []), "wide", "wide tight"],
    onPhone: ["phone", "phone low"],
  };
}

/**
 * @param {Kind} kind
 * @param {State} state
 * @param {Trace} whole
 * @param {Moment} moment
 * @returns {Frame<State>}
 */
export function describe(kind, state, whole, moment) {
  const trace = stampingOf(state, whole);
  // A picked weight keeps its term in view.
  const at = moment.pick?.on === "weight" ? { ...moment, term: moment.pick.cell } : moment;
  const progress = progressOf(trace, at);
  const shown = { kind, state, trace, at, progress };
  const facts = factsOf(shown);
  return {
    board: board(shown),
    ...arrangementsOf(trace),
    caption: caption(shown, facts),
    facts,
    notice: trace.origin && unusedNumbers(state, demandOf(state)),
    question: { ask: question(shown), answer: facts.y },
    output: outputOf(shown),
    sheet: progress.examined === undefined ? stampSums(shown) : cellSum(shown, progress.examined),
    code: codeOf(shown),
    motion: () => motion(shown),
    layer: () => ({ route: "conv-transpose", request: transposedRequest(state, trace.x), filter: trace.filter }),
  };
}
