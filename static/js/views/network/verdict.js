// What the network makes of a digit, as both scenes show it.

import { argmax } from "../../core/arrays.js";
import { say } from "../../core/words.js";
import { group, text } from "../../model/figures.js";

/** @import { BarsLook } from "../../model/figures.js" */
/** @import { Verdict } from "./reading.js" */

/** @param {number} share */
const shareText = (share) => `${Math.round(100 * share)}%`;

/**
 * Softmax would pick a digit for blank paper too, but that is no reading.
 * @param {Verdict} verdict
 */
export const verdictFacts = ({ probabilities, isBlank }) =>
  isBlank
    ? { winner: "?", share: "?" }
    : { winner: argmax(probabilities), share: `≈\u00a0${shareText(Math.max(...probabilities))}` };

/** @param {Verdict} verdict */
export const questionOn = ({ probabilities, isBlank }) =>
  isBlank ? undefined : { ask: say("network.question"), answer: argmax(probabilities) };

/**
 * @template S
 * @param {Verdict} verdict
 * @param {boolean} asking
 * @returns {BarsLook<S>}
 */
export const sharesLook = ({ probabilities, isBlank }, asking) => ({
  part: "softmax",
  title: say("network.softmax"),
  note: say("network.alwaysPicks"),
  values: probabilities,
  text: shareText,
  span: [0, 1],
  isHidden: isBlank || asking,
});

/**
 * @template S
 * @param {Verdict} verdict
 * @param {boolean} asking
 * @returns {import("../../model/figures.js").Group<S>}
 */
export function prediction(verdict, asking) {
  const digit =
    verdict.isBlank || asking
      ? text("?", "digit unknown")
      : { ...text(String(argmax(verdict.probabilities)), "digit"), hook: "prediction" };
  return group({ kind: "prediction", part: "prediction", title: say("network.prediction") }, digit);
}
