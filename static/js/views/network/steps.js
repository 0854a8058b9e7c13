// Sheets for a cell that is made from one number, in a few steps: scaling, normalising and activating.

import { valueAt } from "../../core/arrays.js";
import { close } from "../../core/numbers.js";
import { say } from "../../core/words.js";
import { equals, factor, outcome, sign, total, word } from "../../model/sheets/cells.js";
import { FULL_INK } from "./reading.js";
import { titleOf } from "./words.js";

/** @import { Constants } from "../../core/wire.js" */
/** @import { Words } from "../../core/words.js" */
/** @import { Cell, Line, Sheet } from "../../types.js" */
/** @import { SheetMaker, Subject } from "./sheets.js" */

/** @typedef {[name: string, operation: keyof typeof OPERATIONS, operand: number]} Step */

export const RESULT = { kind: "result", result: true };
/** Dividing by a small number magnifies any rounding, so three decimals would not do. */
const FIGURES = 5;

/** @satisfies {Record<string, (a: number, b: number) => number>} */
const OPERATIONS = { "+": (a, b) => a + b, "−": (a, b) => a - b, "×": (a, b) => a * b, "÷": (a, b) => a / b };

/** @param {number} value */
const rounded = (value) => Number(value.toPrecision(FIGURES));

/** @param {number} value */
const figuresOf = (value) => String(rounded(value)).replaceAll("-", "−").replace("e+", "e");

/**
 * @param {Cell[]} cells
 * @returns {Line}
 */
export const term = (...cells) => ({ kind: "term", cells });

/**
 * The layer's activation, if it has one. A setting that is not the usual one is called α, and given in the note.
 * @param {Subject} subject
 */
export function bendOf({ layer: { curve, settings, slopes, isFlat }, map, cell }) {
  const alpha = slopes?.[isFlat ? cell : map] ?? (settings && "alpha" in settings ? settings.alpha : null);
  if (!curve || alpha === null) return { curve };
  const bent = slopes
    ? { name: "prelu", u: curve.u, y: curve.u.map((u) => (u > 0 ? u : alpha * u)) }
    : { ...curve, name: `${curve.name}.alpha` };
  return { curve: bent, note: `(α = ${figuresOf(alpha)})` };
}

/**
 * Each step takes the result of the one above.
 * @param {Subject} subject
 * @param {Words} title
 * @param {number} start
 * @param {Step[]} steps
 * @returns {Sheet}
 */
function inSteps(subject, title, start, steps) {
  const { unit, cell, value: y } = subject;
  const [{ curve, note }, u] = [bendOf(subject), valueAt(unit.u, cell)];
  const ending = curve ? { kind: "sum" } : RESULT;
  let [running, working] = [start, figuresOf(start)];
  const lines = steps.map(([name, operation, operand], place) => {
    const [given, isLast] = [running, place === steps.length - 1];
    running = isLast ? u : OPERATIONS[operation](given, operand);
    const result = outcome(running, isLast ? ending : { text: figuresOf(running) });
    const printed = Number(String(result.text).replaceAll("−", "-"));
    const other = operand < 0 ? `(${figuresOf(operand)})` : figuresOf(operand);
    working = `${/^[+−]$/.test(steps[place - 1]?.[1]) ? `(${working})` : working} ${operation} ${other}`;
    return term(
      word(say(`network.step.${name}`)),
      factor(given, { text: figuresOf(given) }),
      sign(operation),
      factor(operand, { text: figuresOf(operand) }),
      sign(close(OPERATIONS[operation](rounded(given), rounded(operand)), printed) ? "=" : "≈"),
      result,
    );
  });
  return {
    key: [
      "steps",
      subject.layer.name,
      ...lines.map(({ cells }) => cells.map(({ text }) => String(text).length)),
    ].join(),
    title,
    note,
    brief: () => ({ working: [working, "≈"] }),
    lines: () => (steps.length ? lines : [term(word(say("network.step.given")), total(u, ending))]),
    activation: curve ? { curve, u, y, veiled: false } : undefined,
  };
}

/** @type {SheetMaker} */
export function input(subject) {
  const { trace, map, cell, value } = subject;
  const { plane, top, own, pixels } = trace;
  if (own) {
    const { inverted, mean, deviation } = own.scaling;
    const pixel = valueAt(pixels[map], cell);
    /** @type {(Step | false)[]} */
    const steps = [
      inverted && ["invert", "−", pixel],
      own.scaling.top !== 1 && ["top", "÷", own.scaling.top],
      mean[map] !== 0 && ["mean", "−", mean[map]],
      deviation[map] !== 1 && ["deviation", "÷", deviation[map]],
    ];
    const taken = steps.filter((step) => step !== false);
    return inSteps(subject, say("network.input.own"), inverted ? FULL_INK : pixel, taken);
  }
  const pixel = valueAt(plane.values, cell);
  const division = term(
    factor(pixel, { room: 3 }),
    sign("÷"),
    factor(top, { kind: "" }),
    equals(value, pixel),
    outcome(value, { ...RESULT, room: 5 }),
  );
  const title = say(plane.top === null ? "network.input.scaled" : "network.input.sum");
  return { key: "input", title, lines: () => [division] };
}

/**
 * Batch normalisation, or a rescaling, which has no mean or variance.
 * @type {SheetMaker}
 */
export function scaling(subject) {
  const { layer, unit, map, cell } = subject;
  const { scale, shift, mean, variance } = /** @type {Constants} */ (layer.constants);
  const channel = layer.isFlat ? cell : map;
  /** @type {Step[]} */
  const steps = [
    ["scale", "×", scale[channel]],
    ["shift", "+", shift[channel]],
  ];
  if (mean && variance) steps.unshift(["mean", "−", mean[channel]], ["deviation", "÷", Math.sqrt(variance[channel])]);
  return inSteps(subject, say(`network.${layer.kind}.sum`), valueAt(unit.inputs[map - unit.first], cell), steps);
}

/**
 * A lone activation, or dropout, which does nothing once training is over.
 * @type {SheetMaker}
 */
export const passing = (subject) => inSteps(subject, titleOf(subject.layer), subject.value, []);
