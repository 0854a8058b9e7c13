// Choosing the sheet and the caption for what the user is looking at.

import { LIMITS } from "../../core/limits.js";
import { close, format, signOf, tiny } from "../../core/numbers.js";
import { say } from "../../core/words.js";
import { pixelCaption } from "../../model/input-figures.js";
import { descentLedger, flowsTo, forwardSum, gradientSum, lossSum, nudgeSum, outputLedger } from "./sheets.js";
import { DUE } from "./trace.js";

/** @import { Target } from "../../core/state.js" */
/** @import { Descent } from "../../core/wire.js" */
/** @import { Facts, Words } from "../../core/words.js" */
/** @import { Moment, Sheet } from "../../types.js" */
/** @import { State } from "./fields.js" */
/** @import { Trace } from "./trace.js" */

/** @typedef {{ caption: Words, sheet?: Sheet, facts?: Facts }} Told By default, beside the present output's sheet. */

/**
 * @param {Trace} trace
 * @param {number} cell
 */
const factsOf = (trace, cell) => ({
  y: trace.y.flat()[cell],
  target: trace.target.flat()[cell],
  error: trace.grad_y.flat()[cell],
  slope: trace.slopes[cell],
  grad: trace.grad_u[cell],
  first: trace.grad_w.totals[cell][0],
  loss: trace.loss,
  was: trace.descent?.loss ?? trace.loss,
  rate: trace.descent?.rate ?? 0,
});

/**
 * @param {ReturnType<typeof factsOf>} facts
 * @param {Moment} at
 * @param {boolean} readsCopies
 * @returns {Words}
 */
function outputCaption(facts, { slow, phase }, readsCopies) {
  if (close(facts.error, 0)) return say("backprop.zero", facts);
  if (close(facts.slope, 0)) return say("backprop.blocked", facts);
  if (slow) return say(readsCopies && phase === DUE.grad_x ? "backprop.toCopied" : `backprop.phase.${phase}`, facts);
  const flow = readsCopies ? "backprop.toCopied" : facts.slope === 1 ? "backprop.flows" : "backprop.scaled";
  return [say(`backprop.${signOf(facts.error)}`, facts), say(flow, facts)];
}

/**
 * @param {Trace} trace
 * @param {number} weight
 * @returns {Told}
 */
function aboutNudge(trace, weight) {
  const { sheet, facts } = nudgeSum(trace, weight);
  const cause = trace.nudges.crosses[weight] ? "backprop.kink" : "backprop.estimate";
  const agrees = format(facts.measured) === format(facts.gradient);
  return { sheet, facts, caption: say(agrees ? "backprop.agrees" : cause, facts) };
}

/**
 * @param {State} state
 * @param {number} loss
 * @param {Descent} descent
 */
function descentCaption({ rate: given, hold_bias }, loss, { loss: was, rate, gradients }) {
  if (close(was, 0) && close(loss, 0)) return say("backprop.arrived");
  if (!gradients.some(Boolean)) return say(hold_bias ? "backprop.flat.held" : "backprop.flat", { loss });
  if (!rate)
    return given ? say("backprop.escaped", { rate: given, most: LIMITS.VALUE }) : say("backprop.stuck", { loss });
  if (format(was) !== format(loss)) {
    return say(loss > was ? "backprop.rose" : given ? "backprop.fell.set" : "backprop.fell", { rate, loss, was });
  }
  return loss < was
    ? say("backprop.crept", { rate, loss, drop: tiny(was - loss) })
    : say("backprop.level", { rate, loss });
}

/**
 * @param {State} state
 * @param {Trace} trace
 * @param {Moment} at
 * @returns {Told}
 */
function aboutLoss(state, trace, at) {
  const count = state.descents;
  const { loss, descent } = trace;
  if (!descent) return { caption: say("backprop.squares", { loss }), sheet: lossSum(trace, at) };
  return {
    caption: [descentCaption(state, loss, descent), count === LIMITS.DESCENTS && say("backprop.lastStep", { count })],
    sheet: descentLedger(trace, descent, state.hold_bias, at),
  };
}

/**
 * @param {State} state
 * @param {Trace} trace
 * @param {Moment} at
 * @param {Target} pick
 * @returns {Told | undefined}
 */
function aboutPick(state, trace, at, pick) {
  const { on, cell } = pick;
  if (on === "loss") return aboutLoss(state, trace, at);
  if (on === "y") return { caption: say("backprop.forward", factsOf(trace, cell)), sheet: forwardSum(trace, cell, at) };
  if (on === "x" && trace.input) return { caption: pixelCaption(trace.input, pick, "backprop.x.feeds") };
  if (on === "x" || on === "w" || on === "b") return { caption: say(`backprop.${on}.feeds`) };
  if (on !== "grad_w" && on !== "grad_b" && on !== "grad_x") return undefined;
  const summed = gradientSum(trace, on, cell, at);
  return summed
    ? { ...summed, caption: say(`backprop.${on}.sum`, summed.facts) }
    : { caption: say("backprop.untouched") };
}

/**
 * An open question is about the present output's sheet, so that stays whatever is picked.
 * @param {State} state
 * @param {Trace} trace
 * @param {Moment} at
 * @param {number | null} nudged
 * @returns {Required<Told>}
 */
export function explanation(state, trace, at, nudged) {
  const facts = factsOf(trace, at.index);
  const readsCopies = trace.reads[at.index].some((_, term) => flowsTo(trace, at.index, term));
  const pick = at.asking ? null : at.pick;
  const told = nudged === null ? pick && aboutPick(state, trace, at, pick) : aboutNudge(trace, nudged);
  return {
    caption: told?.caption ?? outputCaption(facts, at, readsCopies),
    sheet: told?.sheet ?? outputLedger(trace, at),
    facts: { ...facts, ...told?.facts },
  };
}
