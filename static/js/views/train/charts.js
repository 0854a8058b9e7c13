// The two curves.

import { times } from "../../core/arrays.js";
import { LIMITS } from "../../core/limits.js";
import { format, percent } from "../../core/numbers.js";
import { say } from "../../core/words.js";
import { chart, group } from "../../model/figures.js";

/** @import { Axis, Figure } from "../../model/figures.js" */
/** @import { State } from "./fields.js" */
/** @import { Progress } from "./progress.js" */

const STEPS = LIMITS.TRAINING_STEPS;
/** Most is learnt in the first steps, so the axis starts short and grows with the run. */
const AXIS_ENDS = [STEPS / 8, STEPS / 4, STEPS / 2];
/** The loss of giving each of the ten digits the same chance. */
const GUESSING = Math.log(10);
/** Under a higher top, guessing would look like a loss of 0. */
const LINEAR_TOPS = [3, 6, 10];
const LOWEST_POWER = -4;
const MOST_GAPS = 3;

/** @param {number} step */
const axisEnd = (step) => AXIS_ENDS.find((end) => step <= end) ?? STEPS;

/** @param {number} step */
const stepAxis = (step) => ({ ticks: [0, axisEnd(step) / 2, axisEnd(step)] });

/** @param {number} loss */
const short = (loss) => (loss < 1e4 ? format(loss) : Number(loss.toPrecision(2)).toExponential().replace("+", ""));

/**
 * @param {number[]} losses
 * @returns {Axis}
 */
function lossAxis(losses) {
  const [least, most] = [Math.min(...losses), Math.max(...losses)];
  const top = LINEAR_TOPS.find((height) => most <= height);
  if (top) return { ticks: [0, top / 2, top], text: short };
  const low = Math.max(Math.floor(Math.log10(Math.min(least, 0.1))), LOWEST_POWER);
  const powers = Math.ceil(Math.log10(most)) - low;
  const stride = Math.ceil(powers / MOST_GAPS);
  const ticks = times(Math.ceil(powers / stride) + 1, (n) => Number(`1e${low + n * stride}`));
  return { ticks, text: short, isLogarithmic: true };
}

/**
 * @param {number[]} losses
 * @param {string} kind
 */
const curve = (losses, kind) => ({ points: losses.map((loss, n) => [n + 1, loss]), kind });

/** @param {Progress} progress */
export function lossChart({ step, losses, loopLosses }) {
  const y = lossAxis([...losses, ...(loopLosses ?? [])]);
  const loss = `≈ ${short(losses[step - 1])}`;
  return chart({
    part: "loss",
    title: say("train.loss"),
    note: y.isLogarithmic ? say("train.logScale", { loss }) : loss,
    x: stepAxis(step),
    y,
    lines: [
      { points: [0, axisEnd(step)].map((end) => [end, GUESSING]), kind: "guessing" },
      curve(losses, "first-series"),
      ...(loopLosses ? [curve(loopLosses, "second-series")] : []),
    ],
    marks: [{ x: axisEnd(step), y: GUESSING, text: say("train.guessing"), kind: "guessing" }],
  });
}

/**
 * @param {Progress} progress
 * @param {boolean} asking
 * @returns {Figure<State>}
 */
export function accuracyChart({ step, exams, exam }, asking) {
  const points = (asking ? exams.slice(0, -1) : exams).map((sat) => [sat.step, sat.accuracy]);
  return group(
    { part: "accuracy", title: say("train.accuracy"), note: asking ? "?" : percent(exam.accuracy) },
    group({ kind: "meter", variables: { share: asking ? 0 : exam.accuracy } }),
    chart({
      part: "exams",
      title: "",
      x: stepAxis(step),
      y: { ticks: [0, 0.5, 1], text: percent },
      lines: points.length ? [{ points, kind: "first-series" }] : [],
    }),
  );
}
