// One step of a training run.

import { marked } from "../../core/numbers.js";
import { say } from "../../core/words.js";
import { requestFor } from "../../model/layer.js";
import { board } from "./board.js";
import { learntLayer, opened } from "./learnt.js";
import { progressAt } from "./progress.js";
import { caption, factsOf } from "./words.js";

/** @import { Frame, Moment } from "../../types.js" */
/** @import { State } from "./fields.js" */
/** @import { Trace } from "./index.js" */

/**
 * @param {State} state
 * @param {Trace} trace
 * @param {Moment} at
 * @returns {Frame<State>}
 */
export function describe(state, trace, at) {
  const progress = progressAt(trace.run, at.index);
  const facts = factsOf(state, trace, progress);
  return {
    board: board(state, trace.digits, progress, facts, at.asking),
    arrangements: ["wide", "narrow", "low", "flat"],
    onPhone: ["phone", "phone flat"],
    caption: caption(progress, facts),
    facts,
    notice: state.numbers ? say("train.ownDigits") : undefined,
    question: { ask: say("train.question", facts), answer: facts.right },
    code: {
      source: trace.digits.source,
      lit: ["forward", "backward", "update"],
      values: () => ({ forward: `loss ${marked(facts.loss, false)}` }),
    },
    layer() {
      const layer = learntLayer(state, progress.now);
      return { route: "conv", request: requestFor(layer, state.picture), filter: layer.filter };
    },
    opens: () => opened(state, progress.now),
  };
}
