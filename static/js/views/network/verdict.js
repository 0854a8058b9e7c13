// What the network makes of a digit, as both scenes show it.

import { argmax } from "../../core/arrays.js";
import { say } from "../../core/words.js";
import { bars, cellBox, grid, group, text } from "../../model/figures.js";
import { ribbonOf } from "./ribbon.js";

/** @import { Figure, Group } from "../../model/figures.js" */
/** @import { Verdict } from "./reading.js" */

const DIGITS = 10;

/** @param {number} share */
const shareText = (share) => `${Math.round(100 * share)}%`;

/**
 * Whether the outputs stand for the ten digits.
 * @param {Verdict} verdict
 */
export const readsDigits = ({ own, probabilities }) =>
  probabilities.length === DIGITS && (own?.model.reads_digits ?? true);

/**
 * Softmax would pick a digit for blank paper too, but that is no reading.
 * @param {Verdict} verdict
 */
export function verdictFacts({ probabilities, isBlank }) {
  const winner = argmax(probabilities);
  return isBlank ? { winner: "?", share: "?" } : { winner, share: `≈\u00a0${shareText(probabilities[winner])}` };
}

/** @param {Verdict} verdict */
export function questionOn(verdict) {
  const ask = say(readsDigits(verdict) ? "network.question" : "network.question.output");
  return verdict.isBlank ? undefined : { ask, answer: argmax(verdict.probabilities) };
}

/**
 * A bar for each output, or a band if there are too many for bars.
 * @template S
 * @param {Verdict} verdict
 * @param {boolean} asking
 * @param {{ current?: string, selected?: number, press?: (output: number) => Partial<S> }} [actions]
 * @returns {Figure<S>}
 */
export function shares(verdict, asking, { current, selected, press } = {}) {
  const [{ probabilities: values }, isHidden] = [verdict, verdict.isBlank || asking];
  const heading = { part: "softmax", title: say("network.softmax"), current };
  if (values.length <= DIGITS) {
    const note = readsDigits(verdict) ? say("network.alwaysPicks") : undefined;
    return bars({ ...heading, note, values, text: shareText, span: [0, 1], isHidden, selected, press });
  }
  const band = ribbonOf(isHidden ? values.map(() => 0) : values);
  const box = selected === undefined ? null : cellBox(selected, band[0].length);
  const note = say("network.outputs", { count: values.length });
  return group({ ...heading, kind: "shares-band", note }, grid({ values: band, name: heading.title, box, press }));
}

/**
 * @template S
 * @param {Verdict} verdict
 * @param {boolean} asking
 * @returns {Group<S>}
 */
export function prediction(verdict, asking) {
  const digit =
    verdict.isBlank || asking
      ? text("?", "digit unknown")
      : { ...text(String(argmax(verdict.probabilities)), "digit"), hook: "prediction" };
  const title = say(readsDigits(verdict) ? "network.prediction" : "network.prediction.output");
  return group({ kind: "prediction", part: "prediction", title }, digit);
}
