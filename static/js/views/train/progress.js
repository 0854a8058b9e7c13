// A run as it stood at one step.

/** @import { Exam, Snapshot } from "../../core/wire.js" */
/** @import { Run } from "./run.js" */

/**
 * @typedef {object} Progress
 * @property {number} step From 1.
 * @property {number[]} losses
 * @property {number[] | undefined} loopLosses In a race.
 * @property {Snapshot} first
 * @property {Snapshot} now
 * @property {(Exam & { step: number })[]} exams
 * @property {Exam & { step: number }} exam The latest.
 * @property {boolean} hasDiverged At this very step.
 */

/**
 * While the next stretch is on its way, the player may be ahead of the run.
 * @param {Run} run
 * @param {number} index
 * @returns {Progress}
 */
export function progressAt({ im2col, loop }, index) {
  const snapshots = im2col.snapshots.slice(0, index + 1);
  const step = snapshots.length;
  const exams = snapshots.flatMap(({ exam }, n) => (exam ? [{ ...exam, step: n + 1 }] : []));
  return {
    step,
    losses: im2col.losses.slice(0, step),
    loopLosses: loop?.losses.slice(0, step),
    first: snapshots[0],
    now: snapshots[step - 1],
    exams,
    exam: exams[exams.length - 1],
    hasDiverged: im2col.diverged && step === im2col.losses.length,
  };
}
