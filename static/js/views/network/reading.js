// Asking the network about a digit, and showing what it says.

import { constant, post } from "../../core/api.js";
import { argmax, fold } from "../../core/arrays.js";
import { t } from "../../core/i18n.js";

/** @import { Curve, Layout, Matrix, Source } from "../../types.js" */
/** @import { Bars } from "../../ui/bars.js" */

export const DIGIT_GRID = { size: 28, top: 255, mode: "digit" };

/**
 * @typedef {object} Stage The input, or what one layer makes of the stage before.
 * @property {string} kind
 * @property {Matrix[]} maps A flat output is one map of one row.
 * @property {Matrix[]} [u]
 * @property {Curve} [curve]
 * @property {Layout} [layout]
 * @property {any} [w] Filters, or the Affine layer's matrix.
 * @property {number[]} [b]
 * @property {Source} [source]
 */
/**
 * @typedef {object} Reading
 * @property {Matrix} digit
 * @property {boolean} isBlank
 * @property {Stage[]} stages
 * @property {number[]} probabilities
 * @property {number[]} powers exp of each score.
 * @property {number} total
 */

const KINDS = ["input", "conv", "pool", "conv", "pool", "flatten", "affine"];

/** The pad asks ahead, so that the scene finds its answer waiting. @type {WeakMap<Matrix, Reading>} */
const answered = new WeakMap();

/** @param {Matrix} digit @param {AbortSignal} [signal] @returns {Promise<Reading>} */
export async function read(digit, signal) {
  const known = answered.get(digit);
  if (known) return known;
  const [structure, reply] = await Promise.all([
    constant("network/structure"),
    post("network", { x: [digit], layers: true }, signal),
  ]);
  const stages = KINDS.map((kind, n) => {
    const { y, ...rest } = reply.layers[n];
    return { kind, maps: Array.isArray(y[0]) ? y : [fold(y, y.length)], ...rest, ...structure.layers[n - 1] };
  });
  stages.push({ kind: "softmax", maps: [[reply.probabilities]], source: structure.softmax });
  const reading = { ...reply, digit, stages, isBlank: !digit.flat().some(Boolean) };
  answered.set(digit, reading);
  return reading;
}

/** @param {number} share */
const shareText = (share) => `${Math.round(100 * share)}%`;

/** @param {Reading} reading */
export const verdictOf = ({ probabilities }) => ({
  winner: argmax(probabilities),
  share: `≈\u00a0${shareText(Math.max(...probabilities))}`,
});

/** @param {Bars} bars @param {Reading} reading @param {boolean} isHidden @param {number} [selected] */
export const showProbabilities = (bars, { probabilities, isBlank }, isHidden, selected) =>
  bars.show({
    title: t("network.softmax"),
    note: t("network.alwaysPicks"),
    values: probabilities,
    text: shareText,
    span: [0, 1],
    known: isBlank || isHidden ? 0 : undefined,
    selected,
  });
