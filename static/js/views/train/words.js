// What is said about a run. Each verdict is chosen by facts that it then states.

import { argmax, flat, reachOf } from "../../core/arrays.js";
import { LIMITS } from "../../core/limits.js";
import { duration, percent, tiny } from "../../core/numbers.js";
import { say } from "../../core/words.js";

/** @import { Words } from "../../core/words.js" */
/** @import { State } from "./fields.js" */
/** @import { Trace } from "./index.js" */
/** @import { Progress } from "./progress.js" */

/** Times the first loss. One batch differs from another by far less. */
const SOARING = 2;
const RECENT_STEPS = 10;
/** A run that reads fewer digits than this, after this many steps, is doing badly. */
const [FAIR_ACCURACY, FAIR_TRIAL] = [0.7, 100];
/** The filters start with weights of about 0.5. */
const BARELY_MOVED = 0.1;

/**
 * @param {State} state
 * @param {Trace} trace
 * @param {Progress} progress
 */
export function factsOf({ rate, filters }, { run, digits }, { step, losses, loopLosses = losses, exam }) {
  const count = digits.labels.length;
  const { im2col, loop } = run;
  return {
    step,
    rate,
    filters,
    loss: losses[step - 1],
    first: losses[0],
    peak: Math.max(...losses),
    peakStep: argmax(losses) + 1,
    tested: exam.step,
    accuracy: percent(exam.accuracy),
    right: count - exam.wrong.length,
    wrong: exam.wrong.length,
    count,
    gap: tiny(reachOf(loopLosses.map((loss, n) => loss - losses[n]))),
    timed: im2col.losses.length,
    loop: duration((loop ?? im2col).seconds),
    fast: duration(im2col.seconds),
  };
}

/**
 * Whether the filters are much as they began, so that larger steps would help.
 * @param {Progress} progress
 */
function isCrawling({ first, now }) {
  const start = flat(first.w);
  return reachOf(flat(now.w).map((weight, n) => weight - start[n])) < BARELY_MOVED;
}

/**
 * @param {Progress} progress
 * @param {ReturnType<typeof factsOf>} facts
 */
function verdict(progress, { step, filters, loss, first, peak }) {
  const { losses, loopLosses, exams, exam } = progress;
  if (progress.hasDiverged) return "diverged";
  if (step === 1) return "untrained";
  if (exam.silent === filters) return exams[0].silent === filters ? "neverAlive" : "dead";
  if (loss > SOARING * first) return loss === Math.max(...losses.slice(-RECENT_STEPS)) ? "overshoots" : "high";
  if (loopLosses) return "racing";
  const isFair = exam.accuracy >= FAIR_ACCURACY;
  if (isFair && step === LIMITS.TRAINING_STEPS) return "finished";
  if (peak > SOARING * first) return "recovers";
  if (isFair || step < FAIR_TRIAL) return "learning";
  return isCrawling(progress) ? "crawls" : "struggles";
}

/**
 * @param {Progress} progress
 * @param {ReturnType<typeof factsOf>} facts
 * @returns {Words}
 */
export function caption(progress, facts) {
  const [name, { silent }] = [verdict(progress, facts), progress.exam];
  const namesTheDead = silent > 0 && ["recovers", "struggles"].includes(name);
  return [say(`train.${name}`, facts), namesTheDead && say("train.silent", { count: silent, filters: facts.filters })];
}
